import type { Entry } from './entries';
import { LEADING } from './layout';
import type { Link } from './links';
import { hashTimes, numberOf, reaches } from './words';

/**
 * A word that is no reveal, placed on the chain by the reveal that hashes to it: a tip, for a contract that counts
 * from 0 or from 1, or a later link that stands beside its own number or the next.
 */
function placeBy(reveal: Link | undefined, entry: Entry): Link | undefined {
  if (!reveal) return undefined;
  const beside = entry.words.slice(0, LEADING).flatMap((word) => [numberOf(word), numberOf(word) - 1]);
  for (const sequence of [-1, 0, ...beside]) {
    const value = hashTimes(reveal.value, reveal.sequence - sequence);
    if (value && entry.words.includes(value)) return { value, sequence, entry };
  }
  return undefined;
}

/** The links among `records`. One that only the request's own answer places left the dealer a choice of steps. */
export function placeRecords(records: Entry[], reveals: Link[], answer: Link | undefined): Link[] {
  const others = reveals.filter((link) => link.sequence !== answer?.sequence);
  return records.flatMap((record) => {
    const placed = placeBy(others[0], record) ?? placeBy(others.at(-1), record);
    const own = !placed && answer && placeBy(answer, record);
    return own ? { ...own, ambiguous: answer.sequence - own.sequence > 1 || undefined } : (placed ?? []);
  });
}

/** With no other link known, the one random word that the contract gave for this dealer beforehand is its tip. */
export function soleTip(records: Entry[], answer: Link): Link[] {
  const [value, another] = new Set(records.flatMap(({ hashes }) => hashes));
  const [entry] = records;
  // In fewer steps than the sequence number, it is the tip of a chain that was begun part-way.
  return entry && value && !another && !reaches(answer.value, value, answer.sequence)
    ? [{ value, sequence: -1, entry }]
    : [];
}
