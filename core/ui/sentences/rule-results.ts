import type { Mixing } from '../../model/mixing';
import { type Arrangement, type Items, rankOrderOf, type Shoe } from '../../model/recipe';
import { showInvisible } from './invisible';
import { drawInWords } from './rule-draws';
import { allSaid, quantityInWords } from './rule-words';
import { capitalise, counted, number, sentences, some } from './words';

type Drawing = Pick<Mixing, 'draw' | 'group'>;

const MOST_NAMES = 16;
const listed = (names: readonly string[]): string => some(names.map(showInvisible), MOST_NAMES);
const UNCUT = 'The site gives further decimals, which are not compared.';
const cutTo = (decimals: number): string => (decimals === 0 ? 'a whole number' : counted(decimals, 'decimal place'));

function numberSteps(arrangement: Arrangement<'number'>, { draw, group }: Drawing): string[] {
  const { kind, range, usualRanges, from = 0, decimals = 0, names, shares, uncut, ...rest } = arrangement;
  allSaid(rest);
  const drawing = `${capitalise(drawInWords(draw, quantityInWords(range), group))}.`;
  const runs = names?.map((name, at) => `${number(shares?.[at] ?? 1)} are ${name}`) ?? [];
  if (shares) return [drawing, `Of those numbers, from the lowest on: ${listed(runs)}.`];
  if (names) return [drawing, `Counted from 0, that picks one of: ${listed(names)}.`];
  const adding = from > 0 && `Add ${number(from)}.`;
  return [sentences(drawing, adding, decimals > 0 && `Divide by ${number(10 ** decimals)}.`, uncut && UNCUT)];
}

function bustInWords({ when, shows, ...rest }: NonNullable<Arrangement<'curve'>['bust']>, inverse?: boolean): string {
  allSaid(rest);
  const loss = `the round is lost at once, and shows ${shows}.`;
  if ('under' in when) return `If ${inverse ? '1 − u' : 'x'} is below ${when.under}, ${loss}`;
  const subject = { digest: 'the whole hash', group: 'the number read' }[when.of];
  return `If ${subject} is divisible by ${number(when.every)}, ${loss}`;
}

function curveSteps(curve: Arrangement<'curve'>): string[] {
  const {
    kind,
    payout,
    slope,
    inverse,
    offset,
    decimals = 2,
    rounded,
    uncut,
    inSteps,
    least = 1,
    most,
    bust,
    ...rest
  } = curve;
  allSaid(rest);
  const [x, divisor] = inverse ? ['(1 − u)', 'u'] : ['x', '(1 − x)'];
  const dividend = slope ? `(${payout} − ${slope} × ${x})` : payout;
  const result = sentences(
    `The result is ${dividend} / ${divisor}, ${rounded ? 'rounded' : 'cut'} to ${cutTo(decimals)}.`,
    `It is at least ${least}${most ? ` and at most ${number(most)}` : ''}.`,
    uncut && UNCUT,
    inSteps && `It is written times ${number(10 ** decimals)}, without its point.`,
  );
  return bust ? [bustInWords(bust, inverse), result] : [result];
}

function multiplierSteps(arrangement: Arrangement<'multiplier'>, { draw, group }: Drawing): string[] {
  const { kind, payout, range, offset = 1, decimals = 2, most, orOneLess, ...rest } = arrangement;
  allSaid(rest);
  return [
    `${capitalise(drawInWords(draw, number(range), group))}. That is d.`,
    sentences(
      `The result is ${payout} × ${number(range)} / ${offset ? `(d + ${offset})` : 'd'}, cut to ${cutTo(decimals)}.`,
      `It is at least 1${most ? ` and at most ${number(most)}` : ''}.`,
      orOneLess && 'Where the division is exact, it may be one step lower.',
    ),
  ];
}

function bustSteps({ kind, significantDigits, ...rest }: Arrangement<'bust'>): string[] {
  allSaid(rest);
  const rounding = significantDigits !== undefined && `Round x to ${counted(significantDigits, 'significant digit')}.`;
  return [sentences(rounding, 'The result is 0.99 / (1 − x), cut to 2 decimal places. It is at least 1.')];
}

function sumSteps({ kind, range, count, from = 0, rows, fromTop, ...rest }: Arrangement<'sum'>): string[] {
  allSaid(rest);
  return [
    sentences(
      `Draw a number below ${range}${fromTop ? `, take it from ${range - 1}` : ''}${from > 0 ? ` and add ${number(from)}` : ''}.`,
      `The result is the total of as many of these as ${quantityInWords(count)}.`,
      rows !== undefined && `There are ${number(rows)} such totals.`,
    ),
  ];
}

const SUITS: Readonly<Record<string, string>> = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

function itemsInWords(items: Items): string {
  if ('size' in items) {
    const { size, from = 0, ...rest } = items;
    allSaid(rest);
    if (typeof size === 'number') return `the numbers ${number(from)} to ${number(from + size - 1)}`;
    return `the numbers from ${number(from)} on, as many as ${quantityInWords(size)}`;
  }
  if ('names' in items) {
    const { names, ...rest } = items;
    allSaid(rest);
    return `${counted(names.length, 'item')} in this order: ${listed(names)}`;
  }
  const { deck, suits, ranks, ...rest } = items;
  allSaid(rest);
  const order = [...suits].map((suit) => SUITS[suit]).join(', ');
  const run = rankOrderOf(items).replaceAll('-', ' ');
  switch (deck) {
    case 'by-suit':
      return `a deck of 52 by suit (${order}), each from ${run}`;
    case 'by-rank':
      return `a deck of 52 by rank from ${run}, each in the order ${order}`;
  }
}

const rotation = (hash: string): string =>
  `Take the ${hash} of that hash’s hex text, once more for each copy. Label the item at each place with it, rotated left by as many characters, and sort by label.`;

const PICKS: Readonly<Record<Shoe['pick'], string>> = {
  independent: 'For each item, draw a place among all of them. Nothing is taken out, so an item may come again.',
  'take-out': 'For each item, draw a place among those that are left, and take that one out.',
  'shuffle-down':
    'Shuffle from the back (Fisher–Yates): from the last place down, swap each item with one drawn from it and those before it.',
  'shuffle-up':
    'Shuffle from the front (Fisher–Yates): from the first place up, swap each item with one drawn from it and those after it.',
  'swap-last':
    'For each item, draw a place among those that are left. Take that one, and move the last into its place.',
  redraw: 'For each item, draw a place among all of them, and draw again while it is one that was taken.',
  'next-free': 'For each item, draw a place among all of them. If that one was taken, go on to the next that is free.',
  'shuffle-down-short':
    'Shuffle from the back (Fisher–Yates), but stop a step early, so that the first two places are never swapped last.',
  'shuffle-forward': 'Shuffle: from the second place up, swap each item with one drawn from it and those before it.',
  'shuffle-forward-all': 'Shuffle: from the first place up, swap each item with one drawn from it and those before it.',
  'swap-any-up': 'Shuffle: from the first place up, swap each item with one drawn from all of them.',
  'swap-any-down': 'Shuffle: from the last place down, swap each item with one drawn from all of them.',
  'swap-any-first': 'From the first place up, swap as many items as are needed, each with one drawn from all of them.',
  'python-sample':
    'Take the items as Python’s random.sample does. For a few among many, draw among all of them, and again on a repeat. Otherwise draw among those that are left, and move the last into the gap.',
  sort: 'Give each item in turn one of those numbers, and sort the items by them, lowest first.',
  'rotate-sha256': rotation('SHA-256'),
  'rotate-sha512': rotation('SHA-512'),
};

type Dealt = Extract<Arrangement, Pick<Shoe, 'pick'>>;

function dealInWords(arrangement: Dealt): string | false {
  switch (arrangement.kind) {
    case 'list': {
      const { kind, items, copies, pick, fromBack, count, rows, anyOrder, reversed, seats, ...rest } = arrangement;
      allSaid(rest);
      let taking = 'The result is all of them, in that order.';
      if (count === 'endless') taking = 'Take as many as the round needs.';
      else if (typeof count === 'number') taking = `The result is the first ${number(count)}.`;
      else if (count) taking = `The result is the first of them, as many as ${quantityInWords(count)}.`;
      return sentences(
        taking,
        reversed && 'They are written last first.',
        anyOrder && 'Their order does not matter.',
        rows === 'endless' && 'Do this afresh for each row.',
        rows !== undefined &&
          rows !== 'endless' &&
          `Do this afresh for each row, of which there are ${quantityInWords(rows)}.`,
        seats && `They are dealt as hands of ${seats.replace('-', ' ')}.`,
      );
    }
    case 'baccarat':
    case 'video-poker': {
      const { kind, items, copies, pick, fromBack, ...rest } = arrangement;
      allSaid(rest);
      return kind === 'baccarat'
        ? 'Deal to the player and the banker in turn, with third cards by the rules of baccarat.'
        : 'Deal five cards, and replace the discards from left to right with the next ones.';
    }
    case 'blackjack': {
      const { kind, items, copies, pick, fromBack, secondHandFirst, decidesOnSplit21, dealerDrawsAfterBust, ...rest } =
        arrangement;
      allSaid(rest);
      return sentences(
        'Deal to the player and the dealer in turn, then as the player’s actions ask.',
        secondHandFirst && 'After a split, the second hand plays first.',
        decidesOnSplit21 && 'A split hand of 21 still takes an action.',
        dealerDrawsAfterBust && 'The dealer draws even when the player is bust.',
      );
    }
  }
}

function shoeSteps(arrangement: Dealt): string[] {
  const { items, copies = 1, pick, fromBack } = arrangement;
  const repeated = copies > 1 && `Lay ${copies} such sets one after another.`;
  return [
    sentences(`Start with ${itemsInWords(items)}.`, repeated),
    sentences(PICKS[pick], fromBack && 'Then reverse their order.', dealInWords(arrangement)),
  ];
}

/** How the numbers that were read become the result. */
export function resultSteps(arrangement: Arrangement, drawing: Drawing): string[] {
  switch (arrangement.kind) {
    case 'number':
      return numberSteps(arrangement, drawing);
    case 'curve':
      return curveSteps(arrangement);
    case 'multiplier':
      return multiplierSteps(arrangement, drawing);
    case 'bust':
      return bustSteps(arrangement);
    case 'sum':
      return sumSteps(arrangement);
    case 'list':
    case 'baccarat':
    case 'video-poker':
    case 'blackjack':
      return shoeSteps(arrangement);
  }
}
