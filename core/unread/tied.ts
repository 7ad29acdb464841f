import type { PageMessage } from '../model/recent-page';
import { toHash } from '../model/values';
import { labelOf } from '../read/general/labels';
import { looksRandom } from '../read/general/scalars';
import { keyOf } from '../read/traffic/fields';
import { commitmentsOf } from '../schemes/commitments';

/** E-mail, wallet and network addresses, links, dates, telephone numbers and signed tokens. */
export const PRIVATE_TEXT = /@|:\/\/|^\/|^eyJ|^Bearer |^\d{4}-\d\d-\d\d|^0x[\da-f]{40}$|^\d+(?:\.\d+){3}$|^\+\d/i;
const MOST_HASHED = 5000;

/** A pushed message with a name in it may be about another player. */
export const mayBeStrangers = ({ request, statements, fields }: PageMessage): boolean =>
  statements.some(({ foreign }) => foreign) ||
  ((request?.intent ?? 'query') === 'query' && fields.some(({ where }) => labelOf(keyOf(where)).field === 'person'));

/**
 * The strings that the site hashed first and showed later, and those hashes, each with the tick of its reveal. A token that comes beside its own digest, or
 * that the page sends, is no such string. `known`: hashes and seeds of stored games.
 */
export function tiedByHashing(
  messages: readonly PageMessage[],
  known: readonly string[],
): { hashes: Map<string | undefined, number>; seeds: Set<string> } {
  const textsOf = ({ fields }: PageMessage): string[] => fields.map(({ value }) => String(value));
  const sent = new Set(messages.filter(({ direction }) => direction === 'sent').flatMap(textsOf));
  const received = messages.filter((message) => message.direction !== 'sent' && !mayBeStrangers(message));
  const [shown, tried] = [new Set(known.map(toHash)), new Set<string>()];
  const [hashes, seeds] = [new Map<string | undefined, number>(), new Set<string>()];
  const lists = [
    ...received.map((message) => ({ texts: textsOf(message), tick: message.tick })),
    { texts: known, tick: Infinity },
  ];
  for (const { texts, tick } of lists) {
    for (const text of texts) {
      if (
        tried.has(text) ||
        tried.size > MOST_HASHED ||
        sent.has(text) ||
        !looksRandom(text) ||
        PRIVATE_TEXT.test(text)
      )
        continue;
      tried.add(text);
      const hash = commitmentsOf(text).find((each) => shown.has(each));
      if (hash !== undefined) hashes.set(hash, tick);
      if (hash !== undefined) seeds.add(text);
    }
    for (const text of texts) shown.add(toHash(text));
  }
  return { hashes, seeds };
}

/**
 * Whether a field has held the hash of the game in play: one that the very next reveal opened, and that it had not replaced.
 * The fields for the previous and the next pair hold hashes that are opened too. Each text has its place in the order.
 */
export function wasInPlay(
  texts: readonly (readonly [text: string, first: number])[],
  revealed: ReadonlyMap<string | undefined, number>,
  reveals: readonly number[],
): boolean {
  return texts.some(([text, first], at) => {
    const end = revealed.get(toHash(text)) ?? -1;
    return first < end && end <= (texts[at + 1]?.[1] ?? end) && !reveals.some((other) => first < other && other < end);
  });
}
