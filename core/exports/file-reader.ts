import type { FileSeries } from '../assemble/files/file-series';
import type { TextReader } from '../decode/files/receiver';
import { asCandidates } from '../learn/imported-recipes';
import { InputError, type InputKind, type InputProblem } from '../model/input-problem';
import { isFound } from '../model/recipe';
import type { RecordedExchange } from '../model/recording';
import { statementReader } from '../read/files';
import type { Sink } from '../read/files/sink';
import { agreementOf } from './agreement';
import type { RuleFinder } from './pooling';
import { isProof, readProof } from './proof';
import { damagedSeedCheck } from './seed-damage';

/** Reading a file stops after this many problems. */
const MAX_PROBLEMS = 100;

export interface FileReader extends TextReader {
  /** The rest of the file cannot be read, and a problem says why. */
  readonly stopped: boolean;
  /** Ends a file that could not be read to its end. */
  fail(problem: InputProblem): void;
}

/** Reads one file, given in pieces, into `input`. All that is wrong with it ends in `input.problems`. */
export function openFile(input: FileSeries, file?: string, finder?: RuleFinder, afterPiece?: () => void): FileReader {
  let problems = 0;
  let found = false;
  let stopped = false;
  /** The file's first characters, without spaces. */
  let start = '';
  const checkSeeds = damagedSeedCheck(input.recipes);

  function note(kind: InputKind): void {
    found = true;
    if (input.kind === 'unknown' || input.kind === 'recipe' || input.kind === 'text') input.kind = kind;
  }

  function report(problem: InputProblem): void {
    if (++problems <= MAX_PROBLEMS) input.problems.push({ ...problem, file });
    else if (!stopped) input.problems.push({ code: 'too-many-problems', file, limit: MAX_PROBLEMS });
    stopped ||= problems > MAX_PROBLEMS;
  }

  function attempt(line: number | undefined, read: () => void): boolean {
    if (stopped) return false;
    try {
      read();
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report({ line, ...error.problem });
      return false;
    }
  }

  const sink: Sink = {
    recipes: input.recipes,
    report,
    attempt,
    add(kind, statement, line, operator): void {
      note(kind);
      checkSeeds(statement, operator);
      input.add(statement, file, line, operator);
    },
    takeProof(value): boolean {
      if (isProof(value)) readProof(value, sink);
      return isProof(value);
    },
    addProof(series, audit): void {
      note('proof');
      input.proofs.push({ series, audit, file });
    },
    addRecording() {
      note('recording');
      const exchanges: RecordedExchange[] = [];
      input.recordings.push({ file, exchanges });
      return (exchange) => exchanges.push(exchange);
    },
    chooseOutcome: (columns) => finder?.chooseOutcome(columns, input.recipes),
    agreementOf: (said) => agreementOf(said, input.recipes, input.scheme),
    chosenScheme: () => input.scheme,
    noteText: (note) => input.notes.push({ ...note, file }),
    passOver(): void {
      note('export');
      input.passedOver++;
    },
    addRecipe(recipe): void {
      note('recipe');
      input.recipes.unshift(...(isFound(recipe) ? asCandidates(recipe) : [recipe]));
    },
    addUnlabelled(strings, line, otherwise): void {
      note(otherwise ? 'text' : input.kind);
      input.addUnlabelled({ file, line, strings, otherwise });
    },
  };

  const reader = statementReader(sink);
  return {
    get stopped(): boolean {
      return stopped;
    },
    fail: report,
    push(text): void {
      if (start.length < 3) start += text.replace(/\s/g, '').slice(0, 3);
      if (!attempt(undefined, () => reader.push(text))) stopped = true;
      afterPiece?.();
    },
    end(): void {
      attempt(undefined, () => reader.end());
      if (found || problems > 0) return;
      if (start === '[]') input.emptyLists.push(file);
      else report({ code: 'empty' });
    },
  };
}
