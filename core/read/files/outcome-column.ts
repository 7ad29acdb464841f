import { InputError } from '../../model/input-problem';
import type { StatedRound } from '../../model/reading';
import type { Outcome } from '../../model/values';
import { readMessage } from '../general';
import { cuesOf, wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { namesMoney } from '../traffic/fields';
import { fieldOf, namesCards, parameterOf } from './columns';
import type { Row } from './row';
import { countOf, seedOf } from './row-fields';
import { outcomeOf } from './row-outcome';
import type { ColumnSample, Sink } from './sink';
import { outcomeFromText } from './text-values';
import { isResult } from './unread';

/** The lines that are held back to choose on. */
const MOST_LINES = 96;
const MOST_COLUMNS = 6;
const NOT_A_RESULT = /\b(?:u?u?id|time|timestamp|date|at|currency)$/;

/** A line with a server seed, and no result under any name that we know. */
interface Line {
  row: Row;
  /** Its other values, by their names. */
  values: Record<string, unknown>;
  line: number;
  /** Reads it as a round with these tellings of its result, or with none as it stands. */
  read(tellings: unknown[]): void;
}

function asOutcome(value: unknown): Outcome | undefined {
  try {
    const read = typeof value === 'string' ? outcomeFromText(value, undefined) : value;
    return isResult(value) ? outcomeOf(read, undefined, undefined) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function samplesOf(lines: readonly Line[], name: string): ColumnSample[] {
  return lines.flatMap(({ row, values }): ColumnSample[] => {
    try {
      const [serverSeed = '', clientSeed = ''] = [
        seedOf('serverSeed', row.serverSeed),
        seedOf('clientSeed', row.clientSeed),
      ];
      const outcome = asOutcome(values[name]);
      return outcome === undefined ? [] : [{ serverSeed, clientSeed, nonce: countOf('nonce', row.nonce), outcome }];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

/** Results vary from line to line, and do not climb as ids and times do. */
function mayBeResults(samples: readonly ColumnSample[]): boolean {
  const numbers = samples.map(({ outcome }) => Number(outcome));
  const climbs = (sign: number): boolean =>
    numbers.slice(1).every((next, at) => sign * (next - (numbers[at] ?? 0)) >= 0);
  if (samples.length < 6) return samples.length > 0;
  return new Set(samples.map(({ outcome }) => String(outcome))).size > 1 && !climbs(1) && !climbs(-1);
}

const isCards = ({ outcome, cards }: StatedRound): boolean => Array.isArray(outcome) || cards !== undefined;

function isPlausibleName(name: string): boolean {
  const { field } = labelOf(name);
  const isOther = field !== undefined && field !== 'number' && field !== 'value' && field !== 'round';
  return !isOther && !fieldOf(name) && !parameterOf(name) && !cuesOf(name).private && !NOT_A_RESULT.test(wordsOf(name));
}

/** Whether a record is a line of that kind, with no cards and nothing nested in it. */
export function lacksResult(record: Record<string, unknown>): boolean {
  const isFlat = (value: unknown): boolean =>
    Array.isArray(value) ? value.every((item) => typeof item !== 'object') : typeof value !== 'object' || !value;
  let [hasSeed, hasOther] = [false, false];
  for (const name in record) {
    const field = fieldOf(name);
    if (field === 'outcome' ? isResult(record[name]) : namesCards(name) || !isFlat(record[name])) return false;
    hasSeed ||= field === 'serverSeed';
    hasOther ||= isPlausibleName(name);
  }
  return hasSeed && hasOther;
}

/** Holds back a file's first such lines, and lets hashing say which of their other values is the result. */
export class OutcomeColumn {
  #held: Line[] = [];
  /** The result's name, then those of the columns that mostly tell the same. Empty if there is none. */
  #names: string[] | undefined;

  constructor(private readonly sink: Sink) {}

  add(line: Line): void {
    this.#held.push(line);
    if (this.#names || this.#held.length >= MOST_LINES) this.flush();
  }

  flush(): void {
    if (this.#held.length === 0) return;
    const lines = this.#held.splice(0);
    this.#names ??= this.#choose(lines);
    for (const { values, line, read } of lines) {
      const tellings = (this.#names ?? []).map((name) => values[name]).filter(isResult);
      this.sink.attempt(line, () => read(tellings));
    }
  }

  #choose(all: readonly Line[]): string[] {
    // To choose one of `hand1` and `hand2` would leave the other unchecked.
    if (all.some(({ values }) => readMessage(values).statements.some(({ rounds }) => rounds?.some(isCards)))) return [];
    const alike = all.filter(({ row }) => row.game === all[0]?.row.game);
    const lines = alike.length > 1 ? alike : all;
    const columns = Object.keys(lines[0]?.values ?? {})
      .filter(isPlausibleName)
      .map((name) => [name, samplesOf(lines, name)] as const)
      .filter(([, samples]) => mayBeResults(samples))
      .sort(([a], [b]) => Number(namesMoney(a)) - Number(namesMoney(b)));
    const chosen = columns.length > 0 ? this.sink.chooseOutcome(new Map(columns.slice(0, MOST_COLUMNS))) : undefined;
    if (chosen === undefined) return [];
    // A column of what the seeds give, beside one of what was played, must not hide a difference between the two.
    // The side that a player called agrees with half of a coin's tosses, so it takes more than that.
    const tellsTheSame = (name: string): boolean =>
      lines.filter(({ values }) => String(values[name]) === String(values[chosen])).length * 4 >= lines.length * 3;
    return [chosen, ...columns.map(([name]) => name).filter((name) => name !== chosen && tellsTheSame(name))];
  }
}
