import { bytesToHex } from '@noble/hashes/utils.js';
import { isCard } from '../../model/cards';
import type { Items, Shoe as ShoeRecipe } from '../../model/recipe';
import { MAX_OUTCOME_ITEMS, type Params } from '../../model/values';
import { byRank, bySuit, repeat } from '../decks';
import { textBytes } from './bytes';
import { SHA2 } from './compressor';
import type { Draws } from './draws';
import type { Agreed, Item } from './game';
import { poolSurprise } from './odds';
import { copyItems, countFrom, settleUp, shuffleDown } from './shuffles';
import { resolve } from './values';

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
  private readonly copies: number;
  private readonly order: Item[] = [];
  private taken = 0;

  constructor(
    private readonly recipe: ShoeRecipe,
    private readonly draws: Draws,
  ) {
    const { items, copies = 1 } = recipe;
    this.copies = copies;
    this.putsBack = recipe.pick === 'independent';
    if ('names' in items) this.pool = repeat(items.names, copies);
    if ('deck' in items) this.pool = repeat((items.deck === 'by-suit' ? bySuit : byRank)(items.suits), copies);
  }

  /** Puts every item back and shuffles anew. False when the round does not say how many items there are. */
  refill(params: Params | undefined): boolean {
    const { items, pick } = this.recipe;
    if ('size' in items) {
      const size = resolve(items.size, params, MAX_OUTCOME_ITEMS / this.copies);
      if (!size) return false;
      if (size * this.copies !== this.pool.length) this.pool = repeat(countFrom(items.from ?? 0, size), this.copies);
    }
    this.taken = 0;
    this.overdrawn = false;
    if (!this.putsBack) copyItems(this.pool, this.order);
    if (pick === 'shuffle-down') shuffleDown(this.order, this.draws);
    if (pick === 'rotate-sha256') this.sortByRotation('sha256');
    if (pick === 'rotate-sha512') this.sortByRotation('sha512');
    return true;
  }

  next(): Item {
    const { order, pool, draws } = this;
    const place = this.taken++;
    if (this.putsBack) return pool[draws.below(pool.length, place)] as Item;
    if (place >= pool.length) {
      this.overdrawn = true;
      return pool[0] as Item;
    }
    if (this.recipe.pick === 'shuffle-up') settleUp(order, place, draws);
    if (this.recipe.pick !== 'take-out') return order[place] as Item;
    const at = place + draws.below(pool.length - place, place);
    const item = order[at] as Item;
    for (let index = at; index > place; index--) order[index] = order[index - 1] as Item;
    return item;
  }

  surprise(agreed: readonly Agreed[]): number {
    return poolSurprise(this.pool, agreed, this.putsBack);
  }

  /** BC.Game's order: item j is labelled with a hash rotated left by j characters, and each copy hashes once more. */
  private sortByRotation(hash: keyof typeof SHA2): void {
    const size = this.pool.length / this.copies;
    let text = this.draws.digestHex();
    const labelled = this.pool.map((item, index) => {
      if (index % size === 0) {
        this.draws.steps?.push({ step: 'message', value: text, encoding: 'text' });
        text = bytesToHex(SHA2[hash].digest(textBytes(text)));
        this.draws.steps?.push({ step: 'digest', value: text, algorithm: SHA2[hash].name });
      }
      const turn = (index % size) % text.length;
      return { item, label: text.slice(turn) + text.slice(0, turn) };
    });
    labelled.sort((a, b) => (a.label < b.label ? -1 : Number(a.label > b.label)));
    copyItems(
      labelled.map(({ item }) => item),
      this.order,
    );
  }
}
