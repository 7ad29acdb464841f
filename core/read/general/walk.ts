import { parseJson } from '../../decode/body';
import { FAIRNESS_WORDS, MAX_DEPTH, MAX_VALUES } from '../../model/message-limits';
import { narrowed } from '../../model/numbering';
import { numberingsOf, splitList } from '../cards';
import { readDeck, readResizedDeck } from '../decks';
import type { Pass, Scope } from './context';
import { cuesOf, joinCues } from './cues';
import { type Draft, merge, namesSeries } from './draft';
import { labelOf } from './labels';
import { readObject } from './object';
import { isTable, joinSeats, readZone } from './zones';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Keys such as `data` only wrap their content, so what was said above them still applies. */
const WRAPPER = /^(?:data|payload|result|params|body|message|msg|d|response|variables|input|args|state|)$/i;

/** Keys for the whole of a game, which say nothing of the zones in it. */
const STATE = /state|table$|view|snapshot|game|round|result/i;

export const parentIn = ({ key }: Scope): string => (STATE.test(key) ? '' : key);

export function enter(scope: Scope, key: string): Scope {
  const cues = cuesOf(key);
  if (WRAPPER.test(key) && !labelOf(scope.key).cues.fair) {
    return { ...scope, key: labelOf(key).field === 'result' ? key : scope.key, depth: scope.depth + 1 };
  }
  return {
    ...scope,
    key,
    parent: parentIn(scope),
    cues: joinCues(scope.cues, cues),
    near: cues,
    depth: scope.depth + 1,
  };
}

/** Adds a message type, such as a socket.io event's name. */
export function withType(scope: Scope, type: string): Scope {
  const cues = cuesOf(type);
  return { ...scope, type, cues: joinCues(scope.cues, cues), near: joinCues(scope.near, cues) };
}

function readCardList(items: readonly unknown[], scope: Scope, pass: Pass): Draft | undefined {
  if (pass.context?.direction === 'sent') return undefined;
  const { field } = labelOf(scope.key || scope.type);
  const deck = !scope.cues.pile && readDeck(items, field === 'deck' || field === 'cards');
  // In play this may be a deck with its top cards dealt. A file gives the whole.
  const whole = deck || (!pass.context && !scope.cues.pile && field === 'deck' && readResizedDeck(items));
  if (whole) return { deck: whole };
  return items.some((item) => Array.isArray(item) && readDeck(item, false)) ? undefined : readZone(items, scope, pass);
}

const isRound = (draft: Draft | undefined): boolean =>
  draft !== undefined &&
  (namesSeries(draft) ||
    (draft.nonce ??
      draft.nonceText ??
      draft.hand ??
      draft.roundId ??
      draft.deck ??
      draft.outcome ??
      draft.draw ??
      draft.rounds ??
      draft.items) !== undefined);

const hasSeveralHumans = (people: readonly unknown[]): boolean =>
  people.slice(0, 12).filter((person) => person && !/bot"?:true|"(?:bot|ai|cpu)\b/i.test(JSON.stringify(person)))
    .length > 1;

/** One row of a list that a page shows as it stands: `{label, value}`. */
function pairOf(item: unknown): [string, unknown] | undefined {
  const name = isRecord(item) && (item.label ?? item.key ?? item.name);
  return isRecord(item) && typeof name === 'string' && typeof item.value === 'string' ? [name, item.value] : undefined;
}

function readList(items: readonly unknown[], scope: Scope, pass: Pass): Draft | undefined {
  // `['drawn', {card: 'AS'}]` and `[{type: 'drawn', card: 'AS'}]` are messages that hold a card.
  const isMessages = items.some(
    (item) =>
      isRecord(item) &&
      'card' in item &&
      (scope.depth === 0 || Object.keys(item).some((key) => labelOf(key).field === 'type')),
  );
  const cards = isMessages ? undefined : readCardList(items, scope, pass);
  if (cards?.deck ?? cards?.zones) pass.numberings = narrowed(pass.numberings, numberingsOf(items.flat()));
  if (cards) return cards;
  const rows = items.slice(0, 50).map(pairOf);
  if (rows.length && rows.every((row) => row !== undefined)) return walk(Object.fromEntries(rows), scope, pass);
  const [name, content] = [items[0], items.slice(1).find((item) => typeof item === 'object') ?? items[1]];
  if (scope.depth === 0 && typeof name === 'string' && items.length <= 3 && name.length < 60) {
    return walk({ data: content }, withType({ ...scope, depth: 1 }, name), pass);
  }
  // A list of hashes or seeds is under a plural key, and each item is a value of that kind.
  const key = scope.key.replace(/(?<=hash)es$|s$/i, '');
  const inner = { ...scope, depth: scope.depth + 1, listed: scope.listed || items.length > 1 };
  const all = items.map((item) =>
    typeof item === 'number' ? undefined : walk(typeof item === 'string' ? { [key]: item } : item, inner, pass),
  );
  const children = all.filter((child) => child !== undefined);
  if (scope.near.people && !pass.overflow)
    return { ...joinSeats(all, items, scope), shared: hasSeveralHumans(items) || undefined };
  if (
    isTable(scope, pass) &&
    (scope.depth > 0 || items.length > 1) &&
    children.some(({ zones }) => zones) &&
    !children.some(isRound)
  )
    return joinSeats(all, items, scope);
  if (items.length === 1 || children.length === 0) return children[0];
  return { items: children };
}

/** A string that holds JSON or a list of cards, as that value. */
export function unwrapText(key: string, text: string): unknown {
  if (/^\s*[[{]/.test(text)) return parseJson(text);
  const { field } = labelOf(key);
  const listed = field === 'deck' || field === 'cards' || field === 'hand' || /^(?:\S{1,3}[ ,;|] ?){23}/.test(text);
  return listed && text.length < 10_000 && /[ ,;|]/.test(text) && !/^\d+ ?(?:of|\/) ?\d+$/.test(text)
    ? splitList(text)
    : undefined;
}

function mayHoldFacts(value: object): boolean {
  try {
    return FAIRNESS_WORDS.test(JSON.stringify(value));
  } catch {
    return true;
  }
}

export function walk(value: unknown, scope: Scope, pass: Pass): Draft | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  // A file was chosen by the user and may be as long as it likes.
  if (scope.depth > MAX_DEPTH || (pass.context && ++pass.values > MAX_VALUES)) {
    pass.overflow ||= mayHoldFacts(value);
    return undefined;
  }
  // Players may be keyed by id or by seat.
  const isSeats =
    isRecord(value) && scope.near.people && Object.values(value).length > 1 && Object.values(value).every(isRecord);
  if (isRecord(value) && !isSeats) return readObject(value, scope, pass);
  const draft = readList(
    isSeats ? Object.entries(value).map(([seatKey, seat]) => ({ seatKey, ...(seat as object) })) : (value as unknown[]),
    scope,
    pass,
  );
  if (!draft?.items || scope.depth > 0) return draft;
  const root: Draft = {};
  merge(root, draft, false);
  return root;
}
