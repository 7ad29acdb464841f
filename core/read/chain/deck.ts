import type { ChainRequest } from '../../model/chain-request';
import type { Entry } from './entries';
import { numberOf } from './words';

const DECK_SIZE = 52;

/** A whole deck as a fixed array, or a deck or a hand after its length, in words or packed into bytes. */
export function cardsIn({ words }: Entry): number[] | undefined {
  const numbers = words.map(numberOf);
  const runs = numbers.flatMap((count, at) => {
    if (!(count > 1 && count <= DECK_SIZE && numbers.slice(0, at).some((offset) => offset > 0 && offset % 32 === 0)))
      return [];
    const bytes =
      words
        .slice(at + 1, at + 3)
        .join('')
        .match(/../g) ?? [];
    const items = numbers.slice(at + 1).some(Number.isNaN)
      ? bytes.map((byte) => Number.parseInt(byte, 16))
      : numbers.slice(at + 1);
    return items.length >= count ? [items.slice(0, count)] : [];
  });
  // Indexed fields come first, so of two windows that both look like a deck the later is the deck.
  const windows = numbers.slice(DECK_SIZE - 1).map((_, at) => numbers.slice(at, at + DECK_SIZE));
  const isDeal = (ids: number[]): boolean => ids.every((id) => id < DECK_SIZE) && new Set(ids).size === ids.length;
  return windows.reverse().find(isDeal) ?? runs.find(isDeal);
}

/**
 * The cards that the reveal's transaction logged, or else a whole deck that the page read for this sequence number.
 * `marks` are the words that tie an entry to the request.
 */
export function resultOf(reveal: Entry, entries: Entry[], marks: string[], sure: boolean): ChainRequest['result'] {
  const isMarked = ({ words }: Entry): boolean => words.slice(0, 4).some((word) => marks.includes(word));
  const logged = entries.filter((entry) => entry.transaction === reveal.transaction && cardsIn(entry));
  const alone = new Set(logged.map((entry) => cardsIn(entry)?.slice(0, 2).join())).size === 1;
  const entry =
    logged.find(isMarked) ??
    (alone ? logged[0] : undefined) ??
    entries.findLast(
      (call) => !call.transaction && call.at > reveal.at && isMarked(call) && cardsIn(call)?.length === DECK_SIZE,
    );
  const outcome = entry && cardsIn(entry);
  if (!outcome) return undefined;
  const hand = outcome.length < DECK_SIZE || undefined;
  const certain = sure && !hand && (entry === reveal || (alone && isMarked(entry)));
  return { outcome, hand, doubt: !certain || undefined };
}
