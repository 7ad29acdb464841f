import { sha512 } from '@noble/hashes/sha2.js';
import type { Group, Mixing } from '../../model/mixing';
import type { Arrangement } from '../../model/recipe';
import { readWords } from '../../schemes/parts/bytes';
import { type DigitGroup, SKIP } from '../../schemes/parts/digit-group';
import { type FirstDigests, Reader } from './reader';

/** A way from one digest to one result that has outlived the first rounds. */
export interface Finalist {
  group: Group;
  draw: Mixing['draw'];
  arrangement: Arrangement;
  rarity: number;
  /** What it gives for a round's number, and what each round had, in the same unit. */
  gives(number: DigitGroup, index: number): number;
  wanted: readonly number[];
}

const MOST_KEPT = 12;
/** Of the finalists that fit best, only so many are compared with each other. */
const MOST_COMPARED = 96;
const PROBES = 384;
const MOST_LUCKY = 2;

let probes: Int32Array[] | undefined;

/** Made-up digests. Sisters part at the ends of a range, so two in three begin with a run of zeros or of ones. */
function probesOf(digestDigits: number): Int32Array[] {
  probes ??= Array.from({ length: PROBES }, (_, index) => {
    const words = new Int32Array(16);
    readWords(sha512(Uint8Array.of(index >> 8, index)), words);
    const [first = 0, run] = [words[0], 4 + ((index >> 2) % 20)];
    if (index % 3 > 0) words[0] = index % 3 === 1 ? first >>> run : ~(first >>> run);
    return words;
  });
  return probes.map((words) => words.subarray(0, digestDigits / 8));
}

/** The rounds that it does not give, and how many of those it would have drawn again. */
function failuresOf({ gives, wanted }: Finalist, reader: Reader): { failures: number[]; redrawn: number } {
  const given = wanted.map((_, index) => gives(reader.at(index), index));
  const failures = wanted.flatMap((result, index) => (given[index] === result ? [] : [index]));
  return { failures, redrawn: failures.filter((index) => given[index] === SKIP || reader.skipped[index]).length };
}

/**
 * If just the rounds with the highest numbers fail, the site may skip those: the same way with the roundest limit that
 * parts them, and with the lowest and the highest. One such round shows it only under a very round limit. Among few
 * possible results, a round or two above a very round limit may have held by luck.
 */
function withLimits(finalist: Finalist, reader: Reader, failures: readonly number[]): Finalist[] {
  const { group, wanted } = finalist;
  if (failures.length === 0 || group.modulo || reader.at(0).span > 2 ** 52) return [];
  const valuesOf = (failing: boolean): number[] =>
    wanted.flatMap((_, index) => (failures.includes(index) === failing ? reader.at(index).value : []));
  const [held, failed] = [Math.max(...valuesOf(false)), Math.min(...valuesOf(true))];
  for (let digits = 1; digits <= (failures.length > 1 ? 16 : 2) && held < failed; digits++) {
    const unit = 10 ** Math.max(0, String(failed).length - digits);
    const below = failed - (failed % unit);
    if (below > held)
      return [below, held + 1, failed].map((limit) => ({ ...finalist, group: { ...group, below: limit } }));
  }
  const below = failed - (failed % 10 ** (String(failed).length - 1));
  const lucky = valuesOf(false).filter((value) => value >= below).length;
  return lucky > 0 && lucky <= MOST_LUCKY ? [{ ...finalist, group: { ...group, below } }] : [];
}

/**
 * The finalists worth the judge's arithmetic, likeliest first: those that fail fewest rounds, one for each way of
 * behaving. Of too many, those stay that part from the likeliest most often, since they keep an honest site unaccused.
 */
export function bestOf(finalists: readonly Finalist[], digests: FirstDigests, digestDigits: number): Finalist[] {
  const readers = new Map<Group, Reader>();
  const readerOf = (group: Group, given: FirstDigests): Reader =>
    readers.get(group) ?? (readers.set(group, new Reader(group, digestDigits).begin(given)).get(group) as Reader);
  const tested = finalists
    .toSorted((a, b) => a.rarity - b.rarity)
    .map((finalist) => ({ finalist, ...failuresOf(finalist, readerOf(finalist.group, digests)) }));
  const fewest = tested.reduce((least, { failures }) => Math.min(least, failures.length), Number.POSITIVE_INFINITY);
  const best = tested.filter(({ failures, redrawn }) => failures.length - redrawn <= fewest).slice(0, MOST_COMPARED);
  const limited = best
    .slice(0, MOST_KEPT)
    .flatMap(({ finalist, failures }) => withLimits(finalist, readerOf(finalist.group, digests), failures));

  readers.clear();
  const madeUp = probesOf(digestDigits);
  const behaviours = new Map<string, { finalist: Finalist; results: number[] }>();
  for (const { finalist } of best) {
    const reader = readerOf(finalist.group, (index) => madeUp[index]);
    const results = madeUp.map((_, index) => finalist.gives(reader.at(index), 0));
    // Skipping, and scaling from few digits, show too seldom for the probes.
    const { span } = reader.at(0);
    const key = `${results} ${finalist.draw === 'reject'} ${finalist.draw === 'scale' && span < 2 ** 28 && span}`;
    if (!behaviours.has(key)) behaviours.set(key, { finalist, results });
  }
  const distinct = [...behaviours.values()];
  const [likeliest] = distinct;
  const parting = distinct.map(({ finalist, results }, order) => ({
    finalist,
    order,
    times: results.filter((result, index) => result !== likeliest?.results[index]).length,
  }));
  const [usual, rest] = [parting.slice(0, MOST_KEPT / 2), parting.slice(MOST_KEPT / 2)];
  const others = rest.sort((a, b) => b.times - a.times).slice(0, MOST_KEPT / 2);
  const [first, ...rivals] = [...usual, ...others.sort((a, b) => a.order - b.order)].map(({ finalist }) => finalist);
  return first ? [first, ...limited.slice(0, 3), ...rivals] : [];
}
