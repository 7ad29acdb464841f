import type { Item } from '../../schemes/parts/game';
import type { ListRound } from './list-rounds';
import type { Shuffle } from './shuffles';

/** An order is worked out from all the rounds once some of them agree with each other this far. */
const PROMISING_BITS = 20;

/** Tells of each of a round's items which index the shuffle gives for it, until `visit` says to stop. */
function pairUp(shuffle: Shuffle, round: ListRound, visit: (index: number, item: Item) => boolean): boolean {
  shuffle.begin(round.index);
  for (const row of round.rows) {
    const shoe = shuffle.refill(row.length, round.params);
    for (const item of row) {
      const index = shoe?.next();
      if (index === undefined || shuffle.draws.failed || !visit(index as number, item)) return false;
    }
  }
  return true;
}

/** Whether, from that round on, an index that comes again has the same item again. */
function agreesFrom(start: number, shuffle: Shuffle, rounds: readonly ListRound[], size: number): boolean {
  const items: Item[] = [];
  const wanted = PROMISING_BITS / Math.log2(size);
  let repeats = 0;
  const agrees = (index: number, item: Item): boolean => {
    if (items[index] !== undefined) return items[index] === item && ++repeats < wanted;
    items[index] = item;
    return true;
  };
  for (let step = 0; step < rounds.length; step++)
    if (!pairUp(shuffle, rounds[(start + step) % rounds.length] as ListRound, agrees)) break;
  return repeats >= wanted;
}

/** The order in which the items must lie for this shuffle to give most of the rounds, if there is one. */
export function ownOrder(shuffle: Shuffle, rounds: readonly ListRound[], size: number): Item[] | undefined {
  // Whichever round is rigged, one of these starts two honest ones.
  const starts = rounds.length < 3 ? [0] : rounds.length === 3 ? [0, 1, 2] : [0, rounds.length >> 1];
  if (!starts.some((start) => agreesFrom(start, shuffle, rounds, size))) return undefined;
  const votes = Array.from({ length: size }, () => new Map<Item, number>());
  for (const round of rounds)
    pairUp(shuffle, round, (index, item) => Boolean(votes[index]?.set(item, (votes[index].get(item) ?? 0) + 1)));
  const order = votes.flatMap((each) => [...each].sort((a, b) => b[1] - a[1])[0]?.[0] ?? []);
  return new Set(order).size === size ? order : undefined;
}
