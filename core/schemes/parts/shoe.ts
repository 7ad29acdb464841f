import { bytesToHex } from '@noble/hashes/utils.js';
import { isCard } from '../../model/cards';
import type { Items, Shoe as ShoeRecipe } from '../../model/recipe';
import { MAX_OUTCOME_ITEMS, type Params } from '../../model/values';
import { cardsOf, repeat } from '../decks';
import { textBytes } from './bytes';
import { SHA2 } from './compressor';
import type { Draws } from './draws';
import type { Agreed, Item } from './game';
import { poolSurprise } from './odds';
import { sampleRedraws } from './python-random';
import { countFrom, settleUp, shuffleDown, shuffleForward, sortByKeys, swap, swapAnyDown, swapAnyUp } from './shuffles';
import { resolve } from './values';

/** Digests that never give a free item, as one that is read round and round may not, give no result. */
const TRIES_PER_ITEM = 32;

export function holdsCards(items: Items): boolean {
  return 'deck' in items || ('names' in items && items.names.every(isCard));
}

/** Hands out cards, tiles or other items one at a time, in any of a recipe's ways of picking. */
export class Shoe {
  /** All of the items, unshuffled. */
  pool: readonly Item[] = [];
  readonly putsBack: boolean;
  /** More items were asked for than there are. */
  overdrawn = false;
  /** The repeats that were drawn and passed over since the last refill. */
  readonly refused: { place: number; item: Item }[] = [];
  private readonly copies: number;
  /** The recipe's, or the one of its two ways that `python-sample` takes for this count. */
  private pick: ShoeRecipe['pick'];
  private order: Item[] = [];
  private readonly isTaken: boolean[] = [];
  private taken = 0;

  constructor(
    private readonly recipe: ShoeRecipe,
    private readonly draws: Draws,
  ) {
    const { items, copies = 1 } = recipe;
    this.copies = copies;
    this.pick = recipe.pick;
    this.putsBack = recipe.pick === 'independent';
    if ('names' in items) this.pool = repeat(items.names, copies);
    if ('deck' in items) this.pool = repeat(cardsOf(items), copies);
  }

  /** Puts every item back and shuffles anew. False when the round does not say how many items there are. */
  refill(params: Params | undefined): boolean {
    const { items } = this.recipe;
    if ('size' in items) {
      const size = resolve(items.size, params, MAX_OUTCOME_ITEMS / this.copies);
      if (!size) return false;
      if (size * this.copies !== this.pool.length) this.pool = repeat(countFrom(items.from ?? 0, size), this.copies);
    }
    this.taken = 0;
    this.overdrawn = false;
    if (this.recipe.pick !== 'python-sample') this.arrange();
    return true;
  }

  /** Says, after a refill, how many items will be taken. */
  expect(count: number): void {
    if (this.recipe.pick === 'swap-any-first') swapAnyUp(this.order, count, this.draws);
    if (this.recipe.pick !== 'python-sample') return;
    this.pick = sampleRedraws(this.pool.length, count) ? 'redraw' : 'swap-last';
    this.arrange();
  }

  next(): Item {
    const { pool } = this;
    const place = this.taken++;
    if (this.putsBack) return pool[this.draws.below(pool.length, place)] as Item;
    if (place >= pool.length) {
      this.overdrawn = true;
      return pool[0] as Item;
    }
    if (!this.recipe.fromBack) this.settle(place);
    return this.order[place] as Item;
  }

  surprise(agreed: readonly Agreed[]): number {
    return poolSurprise(this.pool, agreed, this.putsBack);
  }

  /** Lays the items out, and does the shuffles that cannot be made a place at a time. */
  private arrange(): void {
    if (this.putsBack) return;
    this.order = this.pool.slice();
    const { order, draws } = this;
    if (this.refused.length > 0) this.refused.length = 0;
    switch (this.pick) {
      case 'redraw':
      case 'next-free':
        this.isTaken.length = order.length;
        this.isTaken.fill(false);
        break;
      case 'swap-last':
        order.reverse();
        break;
      case 'shuffle-down':
        shuffleDown(order, draws);
        break;
      case 'shuffle-down-short':
        shuffleDown(order, draws, 2);
        break;
      case 'shuffle-forward':
        shuffleForward(order, 1, draws);
        break;
      case 'shuffle-forward-all':
        shuffleForward(order, 0, draws);
        break;
      case 'swap-any-up':
        swapAnyUp(order, order.length, draws);
        break;
      case 'swap-any-down':
        swapAnyDown(order, draws);
        break;
      case 'sort':
        sortByKeys(order, (place) => draws.sortKey(place));
        break;
      case 'rotate-sha256':
        this.sortByRotation('sha256');
        break;
      case 'rotate-sha512':
        this.sortByRotation('sha512');
    }
    if (!this.recipe.fromBack) return;
    for (let place = 0; place < order.length; place++) this.settle(place);
    order.reverse();
  }

  /** Puts the next item at its place in the order, for the picks that draw one at a time. */
  private settle(place: number): void {
    const { order, draws } = this;
    const last = order.length - 1;
    switch (this.pick) {
      case 'shuffle-up':
        settleUp(order, place, draws);
        break;
      case 'swap-last':
        // Fisher-Yates from the back, on items that lie back to front.
        if (place < last) swap(order, place, last - draws.below(order.length - place, last - place));
        break;
      case 'take-out':
        for (let at = place + draws.below(order.length - place, place); at > place; at--) swap(order, at, at - 1);
        break;
      case 'redraw':
      case 'next-free':
        order[place] = this.pool[this.freeIndex(place)] as Item;
    }
  }

  /** Draws among all the items until it has one that is not taken. */
  private freeIndex(place: number): number {
    const { draws, isTaken } = this;
    const size = isTaken.length;
    let index = draws.below(size, place);
    for (let tries = 0; isTaken[index] && !draws.failed; tries++) {
      this.refused.push({ place, item: this.pool[index] as Item });
      index = this.pick === 'redraw' ? draws.below(size, place) : (index + 1) % size;
      draws.skipped = true;
      if (tries > TRIES_PER_ITEM * size) draws.failed = true;
    }
    isTaken[index] = true;
    return index;
  }

  /** BC.Game's order: item j is labelled with a hash rotated left by j characters, and each copy hashes once more. */
  private sortByRotation(hash: keyof typeof SHA2): void {
    const size = this.pool.length / this.copies;
    let text = this.draws.digestHex();
    sortByKeys(this.order, (place) => {
      if (place % size === 0) {
        this.draws.steps?.push({ step: 'message', value: text, encoding: 'text' });
        text = bytesToHex(SHA2[hash].digest(textBytes(text)));
        this.draws.steps?.push({ step: 'digest', value: text, algorithm: SHA2[hash].name });
      }
      const turn = (place % size) % text.length;
      return text.slice(turn) + text.slice(0, turn);
    });
  }
}
