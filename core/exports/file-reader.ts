import type { Gatherer } from '../assemble/files/file-series';
import { anyFormatReader } from '../decode/files/detect';
import { InputError, type InputProblem } from '../model/input-problem';
import { MAX_PROBLEMS } from '../read/files/limits';
import type { Head, InputKind, Sink, TextReader } from '../read/files/sink';
import { refuseIfFailing, type Suspicion, suspectSeed } from './seed-damage';

export interface FileReader extends TextReader {
  /** The rest of the file cannot be read, and a problem says why. */
  readonly stopped: boolean;
  /** Ends a file that could not be read to its end. */
  fail(problem: InputProblem): void;
}

/** Reads one file, given in pieces, into a gatherer. All that is wrong with it ends in the gatherer's problems. */
export function openFile(gatherer: Gatherer, file?: string, afterPiece?: () => void): FileReader {
  let problems = 0;
  let found = false;
  let stopped = false;
  let judged: { head: Head; suspicion: Suspicion | undefined } | undefined;

  function note(kind: InputKind): void {
    found = true;
    if (gatherer.kind === 'unknown' || gatherer.kind === 'recipe' || gatherer.kind === 'text') gatherer.kind = kind;
  }

  function report(problem: InputProblem): void {
    if (++problems <= MAX_PROBLEMS) gatherer.problems.push({ ...problem, file });
    else if (!stopped) gatherer.problems.push({ code: 'too-many-problems', file, limit: MAX_PROBLEMS });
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
    recipes: gatherer.recipes,
    report,
    attempt,
    add(kind, head, round, line): void {
      note(kind);
      if (judged?.head !== head) judged = { head, suspicion: suspectSeed(head) };
      if (judged.suspicion) refuseIfFailing(judged.suspicion, head, round, gatherer.recipes);
      gatherer.add(head, round, file, line);
    },
    addProof(series, audit): void {
      note('proof');
      gatherer.proofs.push({ series, audit, file });
    },
    addRecipe(recipe): void {
      note('recipe');
      gatherer.recipes.unshift(recipe);
    },
    addSeed(seed, line): void {
      found = true;
      gatherer.addBare({ file, line, seeds: [seed] });
    },
    addPair(pair, line): void {
      note('text');
      gatherer.addBare({ file, line, pair, seeds: [pair.serverSeed, pair.commitment].flatMap((seed) => seed ?? []) });
    },
  };

  const reader = anyFormatReader(sink);
  return {
    get stopped(): boolean {
      return stopped;
    },
    fail: report,
    push(text): void {
      if (!attempt(undefined, () => reader.push(text))) stopped = true;
      afterPiece?.();
    },
    end(): void {
      attempt(undefined, () => reader.end());
      if (!found && problems === 0) report({ code: 'empty' });
    },
  };
}
