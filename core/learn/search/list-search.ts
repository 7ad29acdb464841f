import type { Arrangement, Draft, Quantity } from '../../model/recipe';
import { MAX_OUTCOME_ITEMS } from '../../model/values';
import { numberOf, resolve } from '../../schemes/parts/values';
import { type ItemSet, itemSetsFor } from './item-sets';
import { areSorted, fewOf, holdsForMost, type ListRound, mostRepeats, sharedParams } from './list-rounds';
import { ListTrial, type Order, type Writing } from './list-trial';
import type { Pausing } from './matcher';
import { ownOrder } from './own-order';
import type { SharedDigests } from './shared-digests';
import {
  ALL_AT_ONCE,
  BY_COUNT,
  FROM_THE_BACK,
  ONE_AT_A_TIME,
  type Picking,
  type Shuffle,
  Shuffles,
  WITH_REPEATS,
} from './shuffles';
import type { Rated } from './sources';

export interface ListFit {
  draft: Draft & { arrangement: Arrangement<'list'> };
  rarity: number;
  misses: number;
}

/** Draws with repeats are tried unless rounds without any would be rarer than once in 2^this series. */
const SLACK_BITS = 12;
/** The order of drawing counts only once the rounds have kept it this far beyond chance. */
const ORDER_BITS = 12;
/** A longer run of cards is never sorted. */
const LONGEST_HAND = 13;
const SMALL_SET = 30;
/** It gives half of the decks that `shuffle-down` gives, so it is only ever wanted beside that. */
const STOPS_EARLY: Rated<Picking> = [[{ pick: 'shuffle-down-short' }, 9]];
/** On fewer rounds, it could explain away one deck whose first two cards were swapped. */
const ROUNDS_TO_STOP_EARLY = 12;

/** log2 of `from` × (`from` − 1) × …, with so many factors. */
function log2Falling(from: number, factors: number): number {
  let bits = 0;
  for (let factor = 0; factor < Math.min(from, factors); factor++) bits += Math.log2(from - factor);
  return bits;
}

const sizeIn = ({ size }: ItemSet, { params }: ListRound): number => resolve(size, params, MAX_OUTCOME_ITEMS) ?? 2;
const sumOver = (rounds: readonly ListRound[], bits: (round: ListRound) => number): number =>
  rounds.reduce((sum, round) => sum + round.rows.length * bits(round), 0);

/** A parameter gives the count if it changes with it, or is named for it. Any other may agree by chance. */
function countFor(rounds: readonly ListRound[]): Quantity | 'endless' {
  const varies = new Set(rounds.map(({ count }) => count)).size > 2;
  const param = sharedParams(rounds).find(
    (name) =>
      (varies || /mine|bomb/i.test(name)) &&
      holdsForMost(rounds, ({ params, count }) => numberOf(params?.[name]) === count),
  );
  return param ? { param } : 'endless';
}

/** The search among one set of items. */
class SetSearch {
  readonly roundBits: number;
  tried = 0;
  /** Each round has all of the items. */
  private readonly isWhole: boolean;
  private readonly shuffles: Shuffles;
  private readonly trial: ListTrial;

  constructor(
    readonly set: ItemSet,
    private readonly rounds: readonly ListRound[],
    private readonly hasRows: boolean,
  ) {
    const repeating = rounds.filter((round) => mostRepeats(round) > set.copies).length;
    const takesOut = repeating <= fewOf(rounds.length);
    const withRepeats = (round: ListRound): number => round.count * Math.log2(sizeIn(set, round) / set.copies);
    const without = (round: ListRound): number => log2Falling(sizeIn(set, round), round.count);
    const couldHide = sumOver(rounds, (round) => withRepeats(round) - without(round)) < SLACK_BITS;
    this.isWhole = takesOut && !couldHide && holdsForMost(rounds, (round) => round.count === sizeIn(set, round));
    const mayRepeat = !this.isWhole && (repeating > 0 || couldHide);
    const isSorted = !this.isWhole && areSorted(rounds);
    const bitsOf = (round: ListRound): number =>
      Math.min(withRepeats(round), takesOut ? without(round) : Infinity) -
      (isSorted ? log2Falling(round.count, round.count) : 0);
    this.roundBits = Math.max(1, sumOver(rounds, bitsOf) / rounds.length);
    this.shuffles = new Shuffles(
      set.size,
      [
        ...(takesOut ? this.pickings() : []),
        ...(takesOut && rounds.length >= ROUNDS_TO_STOP_EARLY ? STOPS_EARLY : []),
        ...(mayRepeat ? WITH_REPEATS : []),
      ],
      hasRows,
    );
    const writings = this.orders(isSorted).flatMap((order) => set.lineups.map((lineup) => ({ lineup, order })));
    this.trial = new ListTrial(rounds, writings, this.roundBits);
  }

  within(digests: SharedDigests, allowance: number, fits: ListFit[]): Pausing {
    const { set, rounds, trial } = this;
    return this.shuffles.each(digests, allowance - set.rarity, (shuffle, rarity) => {
      this.tried += trial.breadth || 1;
      const labels = set.unordered && ownOrder(shuffle, rounds, set.unordered.length);
      const lineup = labels && { items: { names: labels.map(String) }, labels, rarity: 0 };
      const own = lineup && new ListTrial(rounds, [{ lineup, order: 'as-drawn' }], this.roundBits);
      if (set.unordered && !own) return;
      (own ?? trial).run(shuffle, (writing, misses) => {
        const rare = set.rarity + rarity + writing.lineup.rarity;
        fits.push({ draft: this.draftOf(shuffle, writing), rarity: rare, misses });
      });
    });
  }

  private pickings(): Rated<Picking> {
    const { set, isWhole } = this;
    // The more items, the more it costs to refute a shuffle of them all, and the later it comes.
    const size = sizeIn(set, this.rounds[0] as ListRound);
    const delay = set.unordered ? 0 : Number(size > SMALL_SET) + Number(size > 4 * SMALL_SET);
    const delayed = (pickings: Rated<Picking>): Rated<Picking> =>
      pickings.map(([picking, rarity]) => [picking, rarity + delay]);
    // All of the items from the back are the same written in reverse, which comes free and is refuted by its first draw.
    if (isWhole && !set.unordered)
      return [...ONE_AT_A_TIME, ...delayed(ALL_AT_ONCE.filter(([{ pick }]) => pick !== 'shuffle-down'))];
    const partly: Rated<Picking> = isWhole ? [] : [[{ pick: 'swap-any-first' }, 3]];
    return [...(isWhole ? [] : BY_COUNT), ...ONE_AT_A_TIME, ...delayed([...ALL_AT_ONCE, ...FROM_THE_BACK]), ...partly];
  }

  private orders(isSorted: boolean): Order[] {
    if (this.isWhole) return ['as-drawn', 'reversed'];
    if (isSorted) return ['any'];
    const isLongDeal = this.set.lineups.length > 100 && this.rounds.some(({ count }) => count > LONGEST_HAND);
    return isLongDeal ? ['as-drawn', 'reversed'] : ['as-drawn', 'reversed', 'any'];
  }

  private draftOf(shuffle: Shuffle, { lineup, order }: Writing): ListFit['draft'] {
    const { set, isWhole } = this;
    const { picking } = shuffle;
    const turned: Picking = picking.pick === 'swap-last' ? { pick: 'shuffle-down' } : { ...picking, fromBack: true };
    const arrangement: Arrangement<'list'> = {
      kind: 'list',
      items: lineup.items,
      copies: set.copies > 1 ? set.copies : undefined,
      ...(isWhole && order === 'reversed' ? turned : picking),
      count: isWhole ? undefined : countFor(this.rounds),
      rows: this.hasRows ? 'endless' : undefined,
      anyOrder: order === 'any' || undefined,
      reversed: (!isWhole && order === 'reversed') || undefined,
    };
    // An order that was read off the rounds was one of all the possible ones.
    const searchBits = set.unordered && Math.ceil(log2Falling(set.unordered.length, set.unordered.length));
    return { ...shuffle.draft(arrangement), arrangement, searchBits };
  }
}

/** Tries the ways from a source's digests to some lists of one kind. */
export class ListSearch {
  private readonly searches: SetSearch[];

  constructor(
    private readonly rounds: readonly ListRound[],
    hasRows: boolean,
  ) {
    this.searches = itemSetsFor(rounds).map((set) => new SetSearch(set, rounds, hasRows));
  }

  /** Undefined where the rounds' items are of no kind that is known. */
  get likeliest(): { set: ItemSet; roundBits: number } | undefined {
    return this.searches[0];
  }

  get tried(): number {
    return this.searches.reduce((sum, { tried }) => sum + tried, 0);
  }

  /** The rules up to that rarity that fail the fewest rounds. */
  *within(digests: SharedDigests, allowance: number): Pausing<ListFit[]> {
    const fits: ListFit[] = [];
    for (const search of this.searches) {
      if (search.set.rarity > allowance) break;
      yield* search.within(digests, allowance, fits);
    }
    if (fits.length === 0) return fits;
    const usual = fewestMisses(fits.filter(({ draft }) => !draft.searchBits));
    const best = fewestMisses(this.withTheirOrder(fits));
    // An order of the site's own explains nothing that a usual one does.
    return usual[0] && usual[0].misses <= (best[0]?.misses ?? 0) ? best.filter(({ draft }) => !draft.searchBits) : best;
  }

  /** A rule for any order would pass two items that were swapped, so it goes once the site is seen to keep the order. */
  private withTheirOrder(fits: readonly ListFit[]): ListFit[] {
    const [ordered, unordered] = [undefined, true].map((anyOrder) =>
      fewestMisses(fits.filter(({ draft }) => draft.arrangement.anyOrder === anyOrder)),
    ) as [ListFit[], ListFit[]];
    if (!ordered[0] || !unordered[0]) return [...fits];
    const disordered = ordered[0].misses - unordered[0].misses;
    const bits = sumOver(this.rounds, ({ count }) => log2Falling(count, count));
    return disordered <= fewOf(this.rounds.length) && bits >= ORDER_BITS ? ordered : unordered;
  }
}

function fewestMisses(fits: readonly ListFit[]): ListFit[] {
  const fewest = Math.min(...fits.map(({ misses }) => misses));
  return fits.filter(({ misses }) => misses === fewest).sort((a, b) => a.rarity - b.rarity);
}
