import type { Entry } from './entries';
import type { Link } from './links';
import { hashTimes, keccak, numberOf } from './words';

/** Where a contract with unpublished events logs a reveal and its sequence number. */
export interface Layout {
  kind: string;
  value: number;
  sequence: number;
}

/** How many of a contract's latest entries are searched, and how many words of each. */
const RECENT = 12;
export const LEADING = 8;

/** How far to hash on the mere chance that a stranger's log is a reveal. */
const NEAR = 16;

export const linkOf = (entry: Entry, { value, sequence }: Layout): Link => ({
  value: entry.words[value] ?? '',
  sequence: numberOf(entry.words[sequence]),
  entry,
});

/** Every way to read a log as a reveal. */
function layoutsOf({ kind, words, hashes }: Entry): Layout[] {
  const leading = words.slice(0, LEADING);
  const numbers = leading.flatMap((word, place) => (numberOf(word) >= 0 ? place : []));
  return leading.flatMap((word, value) =>
    hashes.includes(word) ? numbers.map((sequence) => ({ kind, value, sequence })) : [],
  );
}

/** Whether some entry holds the combined seed of these three, with the number as 8 bytes or as 32. */
export function isCombined(user: string, { value, sequence }: Link, entries: Entry[]): boolean {
  return [16, 64].some((digits) => {
    const seed = keccak(user + value + sequence.toString(16).padStart(digits, '0'));
    return entries.some(({ words }) => words.includes(seed));
  });
}

/**
 * Finds the layout by hashing, trying the strongest evidence first. `logs` may be reveals; `records` may hold a tip.
 * `lastResorts` recognise a reveal that hashes to nothing known.
 */
export function findLayout(
  logs: Entry[],
  records: Entry[],
  mayAnswer: (link: Link) => boolean,
  lastResorts: ((link: Link) => unknown)[],
): Layout | undefined {
  const recent = logs.slice(-RECENT);
  const walk = (link: Link, steps: number): string | undefined =>
    steps <= NEAR || mayAnswer(link) ? hashTimes(link.value, steps) : undefined;
  const tests: ((link: Link, layout: Layout) => unknown)[] = [
    (link, layout) =>
      recent.some((other) => {
        const earlier = linkOf(other, layout);
        return other.kind === layout.kind && walk(link, link.sequence - earlier.sequence) === earlier.value;
      }),
    (link) => {
      const tips = [1, 0].map((extra) => walk(link, link.sequence + extra));
      return records.some(({ kind, hashes }) => kind !== link.entry.kind && hashes.some((word) => tips.includes(word)));
    },
    ...lastResorts,
  ];
  for (const test of tests) {
    for (const entry of recent) {
      const layout = layoutsOf(entry).find((candidate) => test(linkOf(entry, candidate), candidate));
      if (layout) return layout;
    }
  }
  return undefined;
}
