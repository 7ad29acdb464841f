import type { Head } from '../model/ledger';
import type { StatedRound } from '../model/reading';
import { sha256Text } from '../schemes/commitments';
import { keepLatest, LIMITS } from './limits';

/** A list this long does not come up twice by chance. */
const UNIQUE_ITEMS = 12;

export interface Fingerprints {
  whole: string;
  id?: string;
  cards?: string;
}

const digest = (value: unknown): string => sha256Text(JSON.stringify(value)).slice(0, 14);

export function fingerprintsOf(round: StatedRound): Fingerprints {
  const { id, nonce, hand, outcome, open, partial, clientSeed } = round;
  // A hand is the same hand after the player has sorted it.
  const cards = partial && Array.isArray(outcome) ? outcome.toSorted() : outcome;
  const unique = Array.isArray(outcome) && (outcome.length >= UNIQUE_ITEMS || partial) && round.scheme === undefined;
  return {
    whole: digest([id, nonce, hand, cards, open, clientSeed]),
    id: id === undefined ? undefined : digest(id),
    cards: unique ? digest(cards) : undefined,
  };
}

/** A feed may tell of a bet before its own reply comes, and the reply must still count as news. */
export const asAccount = (prints: Fingerprints): Fingerprints => ({ ...prints, whole: `${prints.whole}'` });

export const hasSeen = (head: Head, print: string | undefined): boolean =>
  print !== undefined && head.recent.includes(print);

export function remember(head: Head, prints: Fingerprints): void {
  for (const print of Object.values(prints)) {
    if (print !== undefined && !hasSeen(head, print)) keepLatest(head.recent, print, LIMITS.fingerprints);
  }
}
