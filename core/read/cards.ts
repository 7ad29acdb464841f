import { JOKER, RANKS, SUITS } from '../model/cards';
import { firstRankOf, firstSuitOf, NUMBERINGS, type Numbering } from '../model/numbering';
import { remembered } from './recent';

/** A card whose rank or suit may be a number, which only the whole list can explain. */
type Parts = readonly [rank: string | number, suit: string | number];

const RANK_WORDS = 'ace two three four five six seven eight nine ten jack queen king'.split(' ');
const RANK = `10|[2-9atjqk]|0?\\d|1[1-4]|deuce|${RANK_WORDS.join('|')}`;
const SUIT = 'clubs?|diamonds?|hearts?|spades?|[cdhs♣♦♥♠♧♢♡♤]';
const GAP = '(?:[ _:-]?of[ _:-]?|[ _:-]*)';
const RANK_FIRST = new RegExp(`^(${RANK})${GAP}(${SUIT})$`);
const SUIT_FIRST = new RegExp(`^(${SUIT})${GAP}(${RANK})$`);
const ONLY_RANK = new RegExp(`^(?:${RANK})$`);
const ONLY_SUIT = new RegExp(`^(?:${SUIT})$`);
const JOKER_NAME = /^(?:(?:red|black|big|little)[ _-]?)?(?:joker|jkr?|🃏)(?:[ _-]?(?:\d|red|black))?$/;
const LONGEST_NAME = 40;

function rankOf(text: string): string | number {
  if (/^\d/.test(text)) return Number(text);
  if (text === 't') return 10;
  return RANKS[RANK_WORDS.indexOf(text === 'deuce' ? 'two' : text)] ?? text.toUpperCase();
}

function suitOf(text: string): string {
  return SUITS['♣♦♥♠♧♢♡♤'.indexOf(text) % 4] ?? text.charAt(0).toUpperCase();
}

const tidy = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number'
    ? String(value)
        .replace(/\ufe0e|\ufe0f/g, '')
        .trim()
        .toLowerCase()
    : '';

/** Unicode's playing cards run spades, hearts, diamonds, clubs, with a knight between jack and queen. */
function partsOfGlyph(text: string): Parts | undefined {
  const code = (text.codePointAt(0) ?? 0) - 0x1f0a0;
  const [rank, suit] = ['-A23456789TJ-QK-'[code % 16], 'SHDC'[code >> 4]];
  return text.length === 2 && rank && rank !== '-' && suit ? [rank === 'T' ? 10 : rank, suit] : undefined;
}

function partsOfText(value: string): Parts | undefined {
  if (value.length > LONGEST_NAME) return undefined;
  const text = tidy(value).replace(/^(?:the |card[ _:-]*)/, '');
  if (JOKER_NAME.test(text)) return [JOKER, ''];
  const [, rank, suit] = RANK_FIRST.exec(text) ?? SUIT_FIRST.exec(text)?.reverse().toSpliced(0, 0, '') ?? [];
  if (!rank || !suit) return partsOfGlyph(text);
  // In a two-letter code, 0 stands for the ten.
  return [rank === '0' && text.length === 2 ? 10 : rankOf(rank), suitOf(suit)];
}

const partsOfName = remembered((text): Parts | null => partsOfText(text) ?? null);

function partsOfObject(value: object): Parts | undefined {
  const entries = Object.entries(value);
  if (entries.length > 12) return undefined;
  const card = Object.fromEntries(entries.map(([key, item]) => [key.toLowerCase().replace(/^card_?(?=.)/, ''), item]));
  const rank = tidy(card.rank ?? card.r ?? card.value ?? card.face ?? card.number ?? card.v);
  const suit = tidy(card.suit ?? card.s);
  if (JOKER_NAME.test(rank) || JOKER_NAME.test(suit) || card.joker === true || card.isjoker === true)
    return [JOKER, ''];
  if (ONLY_RANK.test(rank)) {
    if (ONLY_SUIT.test(suit)) return [rankOf(rank), suitOf(suit)];
    if (/^[0-4]$/.test(suit)) return [rankOf(rank), Number(suit)];
  }
  const name = card.code ?? card.card ?? card.name ?? card.label ?? card.id;
  if (typeof name === 'string') return partsOfText(name);
  // Keys in another language: one value names a rank and another a suit.
  const texts = entries.map(([, item]) => tidy(item));
  const [ranks, suits] = [texts.filter((text) => ONLY_RANK.test(text)), texts.filter((text) => ONLY_SUIT.test(text))];
  return texts.length === 2 && ranks[0] && suits[0] ? [rankOf(ranks[0]), suitOf(suits[0])] : undefined;
}

function partsOf(value: unknown): Parts | undefined {
  if (typeof value === 'string') return value.length > LONGEST_NAME ? undefined : (partsOfName(value) ?? undefined);
  return typeof value === 'object' && value !== null ? partsOfObject(value) : undefined;
}

/**
 * The cards as `AS`, `10H` and `JK`, or undefined unless every item is one. Numeric ranks count from the ace as 1 (or
 * 14) and numeric suits from clubs as 0, unless the list holds a rank 0 or a suit 4.
 * `isPart`: other lists show more of the same deck, and may lack those. Then a rank 0 is taken for a king and a suit 4
 * for clubs, so that a card reads the same in every hand, and hashing finds the deck's order, or a whole deck
 * gives the cards their names.
 */
export function readCards(values: readonly unknown[], isPart = false): string[] | undefined {
  const list: Parts[] = [];
  for (const value of values) {
    const parts = partsOf(value);
    if (!parts) return undefined;
    list.push(parts);
  }
  const firstRank = !isPart && list.some(([rank]) => rank === 0) ? 0 : 1;
  const firstSuit = !isPart && list.some(([, suit]) => suit === 4) ? 1 : 0;
  const cards: string[] = [];
  for (const [rank, suit] of list) {
    const rankName = typeof rank === 'number' ? RANKS.at(rank === 14 ? 0 : rank - firstRank) : rank;
    const suitName = typeof suit === 'number' ? SUITS.at((suit - firstSuit) % 4) : suit;
    if (rankName === undefined || suitName === undefined) return undefined;
    cards.push(rankName + suitName);
  }
  return cards;
}

const hasNumber = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).some((item) => typeof item === 'number');

/** The numberings that cards such as `{rank: 0, suit: 4}` allow. Undefined where none is written so. */
export function numberingsOf(values: readonly unknown[]): Numbering[] | undefined {
  const list = values.flatMap((value) => (hasNumber(value) ? [partsOf(value) ?? [JOKER, '']] : []));
  const cards = list.filter(([rank]) => rank !== JOKER);
  // A name fits only the usual numbering, and so does the ace as 14.
  const fits = (part: string | number | undefined, first: number, count: number, isUsual: boolean): boolean =>
    typeof part === 'number' && part !== 14 ? part >= first && part < first + count : isUsual;
  const possible = NUMBERINGS.filter((numbering) => {
    const [firstRank, firstSuit] = [firstRankOf(numbering), firstSuitOf(numbering)];
    return cards.every(
      ([rank, suit]) =>
        fits(rank, firstRank, RANKS.length, firstRank === 1) && fits(suit, firstSuit, SUITS.length, firstSuit === 0),
    );
  });
  return cards.length > 0 && possible.length > 0 ? possible : undefined;
}

export function readCard(value: unknown, isPart = false): string | undefined {
  return readCards([value], isPart)?.[0];
}

/** The items of a list written as text: `AS KD`, `Ace of Spades, Two of Clubs`, `[0, 5, 3]`. */
export function splitList(text: string): string[] {
  return text
    .replace(/["'[\]]/g, '')
    .split(/[,;|\n]/.test(text) ? /[,;|\n]/ : /\s+/)
    .flatMap((item) => (readCard(item) ? item : item.split(/\s+/)))
    .filter(Boolean);
}
