import { parseJson } from '../../decode/body';
import { FAIRNESS_WORDS, MAX_DEPTH, MAX_VALUES } from '../../model/message-limits';
import { readCard, splitList } from '../cards';
import { readDeck, readHand, readResizedDeck } from '../decks';
import type { Pass, Scope } from './context';
import { cuesOf, joinCues } from './cues';
import { type Draft, merge } from './draft';
import { labelOf } from './labels';
import { readObject } from './object';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Keys such as `data` only wrap their content, so what was said above them still applies. */
const WRAPPER = /^(?:data|payload|result|params|body|message|msg|d|response|variables|input|args|state|)$/i;

export function enter(scope: Scope, key: string): Scope {
  const cues = cuesOf(key);
  if (WRAPPER.test(key) && !labelOf(scope.key).cues.fair) {
    return { ...scope, key: labelOf(key).field === 'result' ? key : scope.key, depth: scope.depth + 1 };
  }
  return { ...scope, key, cues: joinCues(scope.cues, cues), near: cues, depth: scope.depth + 1 };
}

/** Adds a message type, such as a socket.io event's name. */
export function withType(scope: Scope, type: string): Scope {
  const cues = cuesOf(type);
  return { ...scope, type, cues: joinCues(scope.cues, cues), near: joinCues(scope.near, cues) };
}

function readCardList(items: readonly unknown[], scope: Scope, pass: Pass): Draft | undefined {
  const { cues } = scope;
  if (cuesOf(scope.key).pile || (cues.pile && !cues.move)) return undefined;
  const { field } = labelOf(scope.key || scope.type);
  const deck = !cues.pile && readDeck(items, field === 'deck' || field === 'cards');
  if (deck) return { deck };
  // In play this may be a deck with its top cards dealt. A file gives the whole.
  const resized = !pass.context && !cues.pile && field === 'deck' && readResizedDeck(items);
  if (resized) return { deck: resized };
  const own = (field === 'cards' || field === 'hand') && !cues.theirs && !cues.over;
  // After a move, `cards` are those played, and a hand matters only to one who follows the game.
  const ownCards = own && (!cues.move || (pass.context && /hand/i.test(scope.key))) ? readHand(items) : undefined;
  if (ownCards && cues.move) pass.moved = true;
  return ownCards && { ownCards };
}

/** Of the players at a table, only the one whose cards can be seen is the user. */
function readPeople(children: readonly Draft[], people: readonly unknown[]): Draft {
  const hands = children.filter((child) => child.ownCards);
  const humans = people.filter((person) => person && !/bot"?:true|"(?:bot|ai|cpu)\b/i.test(JSON.stringify(person)));
  return { ownCards: hands.length === 1 ? hands[0]?.ownCards : undefined, shared: humans.length > 1 || undefined };
}

/** One row of a list that a page shows as it stands: `{label, value}`. */
function pairOf(item: unknown): [string, unknown] | undefined {
  const name = isRecord(item) && (item.label ?? item.key ?? item.name);
  return isRecord(item) && typeof name === 'string' && typeof item.value === 'string' ? [name, item.value] : undefined;
}

function readList(items: readonly unknown[], scope: Scope, pass: Pass): Draft | undefined {
  const cards = readCardList(items, scope, pass);
  if (cards || readCard(items[0])) return cards;
  const rows = items.slice(0, 50).map(pairOf);
  if (rows.length && rows.every((row) => row !== undefined)) return walk(Object.fromEntries(rows), scope, pass);
  const [name, content] = items;
  if (scope.depth === 0 && typeof name === 'string' && items.length <= 3 && name.length < 60) {
    return walk({ data: content }, withType({ ...scope, depth: 1 }, name), pass);
  }
  // A list of hashes or seeds is under a plural key, and each item is a value of that kind.
  const key = scope.key.replace(/(?<=hash)es$|s$/i, '');
  const inner = { ...scope, depth: scope.depth + 1, listed: scope.listed || items.length > 1 };
  const children: Draft[] = [];
  for (const item of items) {
    if (typeof item === 'number') continue;
    const child = walk(typeof item === 'string' ? { [key]: item } : item, inner, pass);
    if (child) children.push(child);
  }
  if (scope.near.people && !pass.overflow) return readPeople(children, items.slice(0, 12));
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
  if (isRecord(value)) return readObject(value, scope, pass);
  const draft = readList(value as unknown[], scope, pass);
  if (!draft?.items || scope.depth > 0) return draft;
  const root: Draft = {};
  merge(root, draft, false);
  return root;
}
