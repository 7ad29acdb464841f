import type { Arrangement, Draft, Quantity, Shoe as ShoeRecipe } from '../../model/recipe';
import type { Params } from '../../model/values';
import type { Draws } from '../../schemes/parts/draws';
import { Shoe } from '../../schemes/parts/shoe';
import type { Pausing } from './matcher';
import { ByReading, type Reading } from './readings';
import type { SharedDigests } from './shared-digests';
import type { Rated } from './sources';

/** How a shoe hands out its items, whatever they are. */
export type Picking = Pick<ShoeRecipe, 'pick' | 'fromBack'>;

/** Those that draw for an item only when it is taken, and so cost little to refute. */
export const ONE_AT_A_TIME: Rated<Picking> = [
  [{ pick: 'shuffle-up' }, 0],
  [{ pick: 'take-out' }, 0],
  [{ pick: 'swap-last' }, 0],
  [{ pick: 'redraw' }, 0],
  [{ pick: 'next-free' }, 2],
];
/** Those that draw for every item before the first is known. */
export const ALL_AT_ONCE: Rated<Picking> = [
  [{ pick: 'shuffle-down' }, 0],
  [{ pick: 'sort' }, 2],
  [{ pick: 'swap-any-up' }, 2],
  [{ pick: 'shuffle-forward' }, 3],
  [{ pick: 'shuffle-forward-all' }, 3],
  [{ pick: 'swap-any-down' }, 3],
];
/** The same as above, dealt from the back. `shuffle-down` from the back is `swap-last`. */
export const FROM_THE_BACK: Rated<Picking> = [
  [{ pick: 'shuffle-up', fromBack: true }, 3],
  [{ pick: 'sort', fromBack: true }, 3],
  [{ pick: 'swap-any-up', fromBack: true }, 4],
];
/** It is `redraw` or `swap-last` by the count, so it goes before them: either alone would fail at another count. */
export const BY_COUNT: Rated<Picking> = [[{ pick: 'python-sample' }, 0]];
export const WITH_REPEATS: Rated<Picking> = [[{ pick: 'independent' }, 0]];

/** One way from a source's digests to a run of indices into the unshuffled items. */
export class Shuffle {
  /** Set by {@link Shuffles.each}. */
  digests!: SharedDigests;
  readonly draws: Draws;
  private shoe: Shoe | undefined;

  constructor(
    private readonly size: Quantity,
    private readonly reading: Reading,
    readonly picking: Picking,
    readonly rarity: number,
  ) {
    this.draws = reading.draws;
  }

  /** Starts on a sample. Shuffles share their draws, so finish with one before starting another. */
  begin(sample: number): void {
    this.draws.beginWith(this.digests.of(sample), 0);
    this.digests.spend('trial', 1);
  }

  /** A full shoe, whose `next` gives an index and draws no more than it has to. Void once `draws.failed`. */
  refill(count: number, params?: Params): Shoe | undefined {
    this.shoe ??= new Shoe({ items: { size: this.size }, ...this.picking }, this.draws);
    this.draws.beginRow();
    if (!this.shoe.refill(params) || this.draws.failed) return undefined;
    this.shoe.expect(count);
    this.digests.spend('item', this.shoe.putsBack ? 0 : this.shoe.pool.length);
    return this.shoe;
  }

  /** The first indices of a sample, in the order in which they are dealt. */
  indices(sample: number, count: number): number[] | undefined {
    this.begin(sample);
    const shoe = this.refill(count);
    const indices: number[] = [];
    while (shoe && indices.length < count && !this.draws.failed) indices.push(shoe.next() as number);
    return shoe && !this.draws.failed ? indices : undefined;
  }

  /** The rule, for an arrangement that has this one's `picking` in it. */
  draft(arrangement: Arrangement): Draft {
    return { ...this.digests.source, ...this.reading.mixing, arrangement };
  }
}

/** Whether a pick can be made of such draws, and is not then the same as with some other reading. */
function goesWith({ pick }: Picking, { mixing, draws }: Reading, size: Quantity, hasRows: boolean): boolean {
  const { block, draw } = mixing;
  if (block === 'per-row' && !hasRows) return false;
  const countsUp =
    !pick.startsWith('shuffle-down') && pick !== 'swap-last' && pick !== 'swap-any-down' && pick !== 'shuffle-forward';
  if (pick === 'python-sample') return draw === 'high-bits';
  if ((block === 'per-place' || block === 'group-at-place') && (countsUp || hasRows)) return false;
  if (pick === 'sort') return draw === 'scale';
  return typeof size !== 'number' || draws.number.span >= size;
}

/** Every way to pick among so many items, for one source after another. */
export class Shuffles {
  private readonly shuffles: ByReading<Shuffle[]>;

  constructor(size: Quantity, pickings: Rated<Picking>, hasRows = false) {
    this.shuffles = new ByReading((readings) =>
      readings
        .flatMap((reading) =>
          pickings
            .filter(([picking]) => goesWith(picking, reading, size, hasRows))
            .map(([picking, rarity]) => new Shuffle(size, reading, picking, reading.rarity + rarity)),
        )
        .sort((a, b) => a.rarity - b.rarity),
    );
  }

  /** Visits the ways up to that rarity. A shuffle speaks of these digests only during its visit. */
  *each(digests: SharedDigests, allowance: number, visit: (shuffle: Shuffle, rarity: number) => void): Pausing {
    for (const [own, shuffles, rarity] of this.shuffles.upTo(digests, allowance)) {
      for (const shuffle of shuffles) {
        if (rarity + shuffle.rarity > allowance) break;
        shuffle.digests = own;
        const { reads } = shuffle.draws;
        visit(shuffle, rarity + shuffle.rarity);
        own.spend('read', shuffle.draws.reads - reads);
        if (digests.takesPause()) yield;
      }
    }
  }
}
