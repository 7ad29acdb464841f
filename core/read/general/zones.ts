import { JOKER, STANDARD_DECK } from '../../model/cards';
import type { Zone, ZoneRole } from '../../model/cards-seen';
import { narrowed } from '../../model/numbering';
import { numberingsOf, readCard, readCards } from '../cards';
import { remembered } from '../recent';
import type { Pass, Scope } from './context';
import { wordsOf } from './cues';
import type { Draft } from './draft';

/** Tried in this order on a key's words. `ignored`: cards that the page worked out, or that are only on offer. */
const ROLES: readonly [ZoneRole | 'ignored', RegExp][] = [
  [
    'ignored',
    /legal|playable|valid|allowed|selected|expected|computed|example|unshuffled|sorted deck|best|winning|hint|suggest/,
  ],
  ['stock', /stock|draw pile|\bdeck\b|shoe|remaining|kitty|undealt/],
  [
    'theirs',
    /opponent|rival|\bothers?\b|\bbots?\b|\bcpu\b|\bai\b|dealer|banker|house|partner|showdown|trick|meld|\bcrib\b|foundation|cells?\b|play(?:ed)?\b|discard|thrown|pegging|\btop\b|pass|received|captured|burn/,
  ],
  ['drawn', /dr[ae]w|\bhit\b|board|community|flop|\bturn card|river|waste|starter|\bcut\b|new cards?/],
  [
    'own',
    /\bhand\b|\bmy\b|\byour?\b|\bmine$|\bmine cards?\b|\bme\b|\bown\b|hero|\bhole\b|^player(?: cards)?$|dealt|tableau|columns|cascades|^piles$/,
  ],
];
/** A key that says only "these are cards". The message's name must say which. */
const PLAIN_KEY = /^(?:cards?|data|value|)$/;
const TURNED_CARD = /^(?:(?:start(?:ing)?|first|current) )?card$/;
const STOCK_COUNT =
  /^(?:(?:stock|deck|draw pile|shoe|talon)(?: cards)? (?:count|size|left|remaining|length)|(?:cards? )?(?:left|remaining)(?: cards)?(?: in (?:deck|stock))?|cards in (?:deck|stock)|stock|draw pile)$/;
const BACK = /^(?:|[x?*#_-]{1,3}|back|b|(?:card.?)?back|hidden|unknown|face.?down|down|closed|null|none|empty|-1|🂠)$/i;
/** `handCounts: [5, 5, 5, 5]` are no cards. */
const COUNTS = /count|size|score|point|value|total|length|won|num\b|held|ind(?:ex|ices)|history|result/;
const OWN_SEAT =
  /^(?:(?:my|your|own|player|hero|human) (?:seat|index|position)(?: index)?|you|me|(?:my|your|self) id)$/;
/** From this many piles up, a list is a tableau and not the seats of a table. */
const TABLEAU_PILES = 7;
const MAX_PILES = 64;

const wordsIn = remembered(wordsOf);
const roleIn = remembered(
  (name): ZoneRole | 'ignored' | null => ROLES.find(([, pattern]) => pattern.test(wordsOf(name)))?.[0] ?? null,
);
/** Keys that hold a number may be ids, which differ from game to game. */
const nameFrom = (...parts: string[]): string =>
  parts
    .map((part) => (/\d\d|@/.test(part) ? '*' : part.slice(0, 60)))
    .filter(Boolean)
    .join('/') || 'cards';

/** A zone is named by its key, and where that says little, by the key above or the message: `draw/card`. */
function describe({ key, parent, type }: Scope, pass: Pass, isSingle: boolean): Omit<Zone, 'piles'> | undefined {
  const verb = type || (pass.context?.verb ?? '');
  const [own, above, said] = [roleIn(key), roleIn(parent), roleIn(verb)];
  if (own === 'ignored' || above === 'ignored') return undefined;
  if (above === 'theirs' || (above && !own)) return { name: nameFrom(parent, key), role: above };
  if (own) return { name: nameFrom(key), role: own };
  // A patch names its place: `{op: 'add', path: '/hand/10', value: 'AH'}`.
  if (verb.startsWith('/') && said !== 'ignored')
    return {
      name: nameFrom(verb.replace(/\/[\d-]+/g, '')),
      role: said === 'own' && isSingle ? 'drawn' : (said ?? undefined),
    };
  const isMove = !parent && PLAIN_KEY.test(wordsIn(key)) && (said === 'drawn' || said === 'theirs');
  return isMove || isSingle
    ? { name: nameFrom(verb, parent, key), role: isMove ? (said as ZoneRole) : undefined }
    : { name: nameFrom(parent, key) };
}

function isBack(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return BACK.test(String(value ?? ''));
  return Object.entries(value).every(
    ([key, each]) =>
      typeof each === 'boolean' || /^id$/i.test(key) || (typeof each !== 'object' && isBack(each)) || each === null,
  );
}

/** Numbers are cards only where the key says so: any list of small numbers would do for some. */
function byIndex(value: unknown): unknown {
  return typeof value === 'number' && value >= 0
    ? value === STANDARD_DECK.length
      ? JOKER
      : (STANDARD_DECK[value] ?? value)
    : value;
}

/** The face-up cards of a list. Undefined where it holds none, or mostly other things. */
function readPile(
  items: readonly unknown[],
  indexed: boolean,
  isPart: boolean,
): { cards: string[]; unread: boolean } | undefined {
  const values = (indexed ? items.map(byIndex) : items).filter((item) => !isBack(item));
  const all = readCards(values, isPart);
  if (all) return { cards: all, unread: false };
  const readable = values
    .slice(0, values.slice(0, 3).some((value) => readCard(value)) ? 432 : 0)
    .filter((value) => readCard(value));
  const cards = readable.length * 2 >= values.length || values.length === 1 ? readCards(readable, isPart) : undefined;
  return cards && { cards, unread: true };
}

/** A list of cards, or of piles of them. */
export function readZone(items: readonly unknown[], scope: Scope, pass: Pass): Draft | undefined {
  const zone = describe(scope, pass, false);
  if (!zone) return readCard(items[0]) ? {} : undefined;
  const spelling = COUNTS.test(wordsIn(scope.key)) ? 'names' : pass.context?.cards;
  const indexed = spelling
    ? spelling === 'indices' && (zone.role !== undefined || /cards$/i.test(scope.key))
    : zone.role === 'own' || /cards$|^(?:dealer|banker)(?:_?hand)?$/i.test(scope.key);
  const nested = items.length <= MAX_PILES && items.length > 0 && items.every(Array.isArray);
  const piles = (nested ? (items as unknown[][]) : [items]).map((pile) =>
    readPile(pile, indexed, pass.context !== undefined),
  );
  const count = piles.reduce((sum, pile) => sum + (pile?.cards.length ?? 0), 0);
  const left =
    zone.role === 'stock' && !nested && !/kitty/i.test(scope.key) && items.length > 0 && items.every(isBack)
      ? items.length
      : undefined;
  const isFlat = (item: unknown): boolean => Object.values(item ?? {}).every((each) => typeof each !== 'object');
  if (
    count === 0 &&
    scope.key &&
    zone.role === 'drawn' &&
    pass.context?.cards &&
    !nested &&
    items.every(isFlat) &&
    !items.every(isBack)
  )
    return { unread: true };
  if (piles.includes(undefined) || count === 0) return left === undefined ? undefined : { left };
  if (indexed && items.flat().some((item) => typeof item === 'number' && item >= 0)) pass.indexed = true;
  const unread = piles.some((pile) => pile?.unread) || undefined;
  const all = piles.map((pile) => pile?.cards ?? []);
  if (!nested || all.length >= TABLEAU_PILES || zone.role === 'theirs')
    return { zones: [{ ...zone, piles: all }], unread };
  const seats = all.map((cards): Draft => ({ zones: cards.length > 0 ? [{ ...zone, piles: [cards] }] : [] }));
  return isTable(scope, pass) ? { ...joinSeats(seats, [], scope), unread } : { items: seats };
}

/** One card, or the stock's count, under a key. */
export function readLoneCard(value: unknown, scope: Scope, pass: Pass): Draft | undefined {
  if (pass.context?.direction !== 'received') return undefined;
  const words = wordsIn(scope.key);
  const saysCard = /card$|^(?:drawn|starter|flipped|discarded|played)$/.test(words);
  if (typeof value === 'number' && !saysCard) {
    const isCount =
      STOCK_COUNT.test(words) || (roleIn(scope.parent) === 'stock' && /^(?:count|size|length)$/.test(words));
    return isCount && Number.isInteger(value) && value >= 0 && value <= 432 ? { left: value } : undefined;
  }
  // `{seat: 1, card: 'AS'}` and `{type: 'draw', card: 'AS'}` hold a card and are none.
  const holdsCard = typeof value === 'object' && value !== null && 'card' in value;
  // Hi-lo never sends a list, by which to know that it writes cards as numbers.
  const indexed = pass.context.cards ? pass.context.cards === 'indices' : TURNED_CARD.test(words);
  const card = holdsCard ? undefined : readCard(indexed ? byIndex(value) : value, true);
  const zone = card || saysCard ? describe(scope, pass, true) : undefined;
  if (!card)
    return zone &&
      zone.role !== 'theirs' &&
      pass.context.cards &&
      !holdsCard &&
      typeof value !== 'boolean' &&
      !isBack(value)
      ? { unread: true }
      : undefined;
  if (zone && typeof value === 'number') pass.indexed = true;
  if (zone) pass.numberings = narrowed(pass.numberings, numberingsOf([value]));
  return zone ? { zones: [{ ...zone, piles: [[card]] }] } : {};
}

/** Whether a list of hands is of one table at one moment. In a file or a history, they are one deal after another. */
export const isTable = ({ cues, near }: Scope, { context }: Pass): boolean =>
  near.people === true || (context?.direction === 'received' && !cues.past);

/** The number or id of the player's seat, where an object gives it beside the seats. */
export function ownSeatIn(entries: readonly (readonly [string, unknown, ...unknown[]])[]): Scope['ownSeat'] {
  return entries.find(
    ([key, value]) => typeof value !== 'object' && typeof value !== 'boolean' && OWN_SEAT.test(wordsIn(key)),
  )?.[1] as Scope['ownSeat'];
}

function isOwnSeat(item: unknown, at: number, { ownSeat }: Scope): boolean {
  const entries = Object.entries(item ?? {});
  if (entries.some(([key, value]) => value === true && /^(?:is )?(?:you|me|self|human|hero|local)$/.test(wordsIn(key))))
    return true;
  if (typeof ownSeat === 'string') return entries.some(([, value]) => value === ownSeat);
  return (
    ownSeat ===
    (entries.find(([key, value]) => typeof value === 'number' && /^(?:seat|position)/i.test(key))?.[1] ?? at)
  );
}

/** Joins what the items of a list show: the cards of a trick, the piles of a tableau, or each seat's hand. */
export function joinSeats(children: readonly (Draft | undefined)[], items: readonly unknown[], scope: Scope): Draft {
  const zones = new Map<string, Zone>();
  const isTableau =
    children.length >= TABLEAU_PILES &&
    children.length <= MAX_PILES &&
    !scope.near.people &&
    roleIn(scope.key) !== 'theirs';
  const isHand = ({ piles, role }: Zone): boolean =>
    (role === 'own' || role === undefined) && (piles.flat().length > 1 || scope.near.people === true);
  const holders = children.flatMap((child, at) => (child?.zones?.some(isHand) ? [at] : []));
  const named = children.findIndex((_, at) => isOwnSeat(items[at], at, scope));
  // Of the seats at a table, the one whose cards can be seen is the player's.
  const own = named >= 0 ? named : holders.length === 1 ? holders[0] : undefined;
  for (const [at, child] of children.entries()) {
    for (const zone of child?.zones ?? []) {
      const isSeat = !isTableau && (isHand(zone) || zone.piles.flat().length > 1);
      const name = isSeat ? `${at}/${zone.name}` : zone.name;
      const role = isSeat && isHand(zone) ? (own === undefined ? undefined : own === at ? 'own' : 'theirs') : zone.role;
      const held = zones.get(name) ?? {
        name,
        role,
        piles: isTableau && zone.role === 'own' ? children.map(() => []) : [[]],
      };
      zones.set(name, held);
      (held.piles[at] ?? held.piles[0])?.push(...zone.piles.flat());
    }
  }
  return {
    zones: zones.size > 0 ? [...zones.values()] : undefined,
    unread: children.some((child) => child?.unread) || undefined,
    left: children.findLast((child) => child?.left !== undefined)?.left,
  };
}
