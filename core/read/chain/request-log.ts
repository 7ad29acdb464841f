import { type Entry, ofSameContract, type Watched } from './entries';
import type { Link } from './links';
import { isRandom, MAX_STEPS, numberOf } from './words';

/** The user value is the word that the page sent and the log repeats, else one that only either has. */
export function userValues(request: Entry, { sending }: Watched): string[] {
  const logged = request.hashes;
  const repeated = logged.filter((word) => sending?.text.includes(word));
  if (repeated.length > 0 || sending?.bundled) return repeated;
  return logged.length > 0 ? logged : (sending?.words.filter(isRandom) ?? []);
}

/** Any address in the log but the player's and the game's may be the dealer's. Leaves out other dealers' entries. */
export function dealerOf(request: Entry, entries: Entry[], parties: string[]): { names: string[]; ofDealer: Entry[] } {
  const namesIn = ({ names }: Entry): string[] => names.filter((name) => !parties.includes(name));
  const names = namesIn(request);
  const mayBeTheirs = (named: string[]): boolean =>
    !named[0] || !names[0] || named.some((name) => names.includes(name));
  return { names, ofDealer: entries.filter((entry) => ofSameContract(entry, request) && mayBeTheirs(namesIn(entry))) };
}

/** The numbers in the log that could be its sequence number: unused, unlike other requests', and near the last. */
export function sequenceNumbers(request: Entry, ofDealer: Entry[], reveals: Link[]): number[] {
  const past = reveals.filter(({ entry }) => entry.block < request.block).map(({ sequence }) => sequence);
  const latest = Math.max(...past);
  const distance = (number: number): number => (past.length > 0 ? Math.abs(number - latest) : 0);
  const twins = ofDealer.filter(
    ({ kind, transaction }) => kind === request.kind && transaction !== request.transaction,
  );
  const numbers = request.words
    .filter((word, place) => !twins.some(({ words }) => words[place] === word))
    .map(numberOf)
    .filter((number) => number >= 0 && !past.includes(number) && distance(number) <= MAX_STEPS);
  return [...new Set(numbers)].sort((a, b) => distance(a) - distance(b));
}
