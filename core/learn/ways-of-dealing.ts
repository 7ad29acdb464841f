import type { Layout } from '../model/knowledge';

export type Way = Pick<Layout, 'way' | 'piles'>;

const MOST_SEATS = 10;
/** The piles of Klondike, FreeCell and Spider. */
const TABLEAUX = [
  [1, 2, 3, 4, 5, 6, 7],
  [7, 7, 7, 7, 6, 6, 6, 6],
  [6, 6, 6, 6, 5, 5, 5, 5, 5, 5],
];
/** Packets of unequal size, by the size of the hand: Euchre's three and two, and so on. */
const PACKETS: Readonly<Record<number, number[][]>> = {
  5: [[2, 3]],
  7: [
    [3, 2, 2],
    [2, 3, 2],
  ],
  10: [[3, 4, 3]],
  13: [
    [4, 4, 5],
    [5, 4, 4],
    [4, 5, 4],
  ],
};

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Deals in passes round the piles. Each pass says how many cards each pile gets. */
function deal(way: Way['way'], passes: readonly number[][], burnt = 0): Way {
  const piles = (passes[0] ?? []).map((): number[] => []);
  let place = burnt;
  for (const pass of passes)
    for (const [pile, cards] of pass.entries()) piles[pile]?.push(...range(cards).map(() => place++));
  return { way, piles };
}

function tableauWays(heights: number[]): Way[] {
  const inRows = (of: number[]): number[][] =>
    range(Math.max(...of)).map((row) => of.map((height) => Number(row < height)));
  const [down, up] = [heights.map((height) => height - 1), heights.map(() => 1)];
  return [
    deal('rows', inRows(heights)),
    deal('columns', [heights]),
    deal('rows', [...inRows(down), up]),
    deal('columns', [down, up]),
  ];
}

function seatWays(cards: number, seats: number): Way[] {
  const each = (packets: number[]): number[][] => packets.map((packet) => range(seats).map(() => packet));
  const even = (size: number): number[] =>
    range(Math.ceil(cards / size)).map((pass) => Math.min(size, cards - pass * size));
  const packets = [...[2, 3, 4, 5].filter((size) => size < cards).map(even), ...(PACKETS[cards] ?? [])];
  const alternating =
    cards === 5
      ? [3, 2].map((first) =>
          [first, 5 - first].map((size) => range(seats).map((seat) => (seat % 2 ? 5 - size : size))),
        )
      : [];
  // Casinos burn a card before they deal two.
  const burns = cards === 2 ? [0, 1] : [0];
  return [
    ...burns.map((burnt) => deal('block', each([cards]), burnt)),
    ...(seats > 1 ? burns.map((burnt) => deal('round', each(even(1)), burnt)) : []),
    ...(seats > 1 && seats <= 6 ? [...packets.map(each), ...alternating].map((passes) => deal('packets', passes)) : []),
  ];
}

const made = new Map<string, Way[]>();

/** The usual ways to deal an opening of so many cards, in hands of `hand`, from a deck of that size. Likeliest first. */
export function usualWays(cards: number, hand: number, deckSize: number): Way[] {
  const key = `${cards} ${hand} ${deckSize}`;
  const total = (heights: number[]): number => heights.reduce((sum, height) => sum + height);
  const ways =
    made.get(key) ??
    [
      ...TABLEAUX.filter((heights) => heights.length === cards || total(heights) === cards).flatMap(tableauWays),
      ...range(MOST_SEATS).flatMap((others) => seatWays(hand, others + 1)),
    ].filter(({ piles }) => piles.flat().every((place) => place < deckSize));
  if (made.size < 200) made.set(key, ways);
  return ways;
}
