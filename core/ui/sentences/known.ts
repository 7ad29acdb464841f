import { type Known, type Layout, type Rule, SETTLING_BITS, type Subject, type Telling } from '../../model/knowledge';
import { isFound } from '../../model/recipe';
import { describeHashing } from './hashing';
import { showInvisible } from './invisible';
import { schemeName } from './scheme-names';
import { counted, quote, sentences, some } from './words';

const SHAPES: ReadonlyMap<string, (size: number) => string> = new Map([
  ['number', (size: number) => counted(size, 'possible result')],
  ['list', (size: number) => `${counted(size, 'card or number', 'cards or numbers')} to a result`],
  ['hand', (size: number) => `${counted(size, 'card')} dealt`],
]);

/** "rummy with 10 cards dealt". */
function games({ game, label, shape }: Subject): string {
  const [, form = '', size] = /^(\w+) (\d+)$/.exec(shape) ?? [];
  const sized = SHAPES.get(form)?.(Number(size));
  const name = game === undefined ? 'this site’s games' : showInvisible(game);
  return sentences(name, label !== undefined && label !== game && `(${quote(label)})`, sized && `with ${sized}`);
}

export const ruleName = ({ scheme, variant }: Rule): string =>
  schemeName(scheme) + (variant === undefined ? '' : ` as ${quote(variant)}`);

const TELLINGS: Readonly<Record<Telling, string>> = {
  'vague-field': 'A field without a clear name holds the result.',
  'second-field': 'A second field repeats the result, and must agree.',
  screen: 'The screen shows the result, and must agree.',
};

function describeRule({ subject, rules, tellings, contested }: Known<'rule'>): string {
  const names = some([...new Set(rules.map(ruleName))], 3);
  const variants = rules.length > 1 && rules.every(({ scheme }) => isFound({ id: scheme }));
  return sentences(
    rules.length === 1 || variants
      ? `In ${games(subject)}, results follow ${names}.`
      : `In ${games(subject)}, ${counted(rules.length, 'rule')} fit every result so far: ${names}.`,
    variants && `${counted(rules.length - 1, 'close variant fits', 'close variants fit')} as well.`,
    ...tellings.map((telling) => TELLINGS[telling]),
    contested && 'Some games followed another rule.',
  );
}

const WAYS: Readonly<Record<Layout['way'], (piles: number) => string>> = {
  round: (seats) => `one at a time to ${counted(seats, 'seat')}`,
  block: (seats) => (seats === 1 ? 'in one block' : `a whole hand at a time to ${counted(seats, 'seat')}`),
  packets: (seats) => `a few at a time to ${counted(seats, 'seat')}`,
  rows: (piles) => `row by row into ${counted(piles, 'pile')}`,
  columns: (piles) => `pile by pile into ${counted(piles, 'pile')}`,
  own: () => 'out of the same places each time',
};

const STOCKS: Readonly<Record<Layout['stock'], string>> = {
  onward: 'Later cards come from where the deal stopped.',
  'far-end': 'Later cards come from the other end.',
  'by-place': 'Each card of the hand has its own replacement in the stock.',
};

export const describeWay = ({ way, piles, fromBack }: Pick<Layout, 'way' | 'piles' | 'fromBack'>): string =>
  `cards go ${WAYS[way](piles.length)}, from the ${fromBack ? 'bottom' : 'top'} of the deck`;

function describeLayout({ subject, layout }: Known<'layout'>): string {
  const { stock, zones } = layout;
  return sentences(
    `In ${games(subject)}, ${describeWay(layout)}.`,
    // Until a card has been drawn, the order of the stock is only a default.
    Object.values(zones).some(({ draws }) => draws > 0) && STOCKS[stock],
  );
}

function describeTopic(known: Known): string {
  switch (known.topic) {
    case 'commitment':
      return `Seeds open their commitments by ${describeHashing(known.hashing)}.`;
    case 'first-nonce':
      return known.nonces.length === 1
        ? `The first round has nonce ${known.nonces[0]}.`
        : `Games have begun at different nonces (${some(known.nonces.map(String), 5)}), so none is taken as the first.`;
    case 'rule':
      return describeRule(known);
    case 'layout':
      return describeLayout(known);
  }
}

export function describeKnown(known: Known): string {
  return sentences(describeTopic(known), known.bits < SETTLING_BITS && 'More games must agree before this is settled.');
}
