import { JOKER } from '../../model/cards';
import { type Deal, joined } from '../../model/deal';
import type { Sample } from '../../model/evidence';
import type { Draft, Recipe } from '../../model/recipe';
import { log2Choose } from '../../schemes/parts/odds';
import { fitLayout, isLayoutSettled, type LayoutFit } from '../fit-layout';
import { dealersBySeed } from '../samples';
import type { DeckOrder } from './deck-orders';
import { foundRecipe } from './found';
import { type Confirmed, type Matcher, MOST_RIVALS, type Pausing } from './matcher';
import { HandSums, openingOf, type Seats, seatsFor, WEIGHTS } from './openings';
import type { SharedDigests } from './shared-digests';
import { type CandidateShoe, shoesFor } from './shoes';
import type { Shuffle } from './shuffles';

/**
 * By a source's rarity, how rare its shuffle and the way of dealing may be together. A shuffle is dear, so a first pass
 * takes only the common ones, and a common rule does not wait for the rare shuffles of every source before its own.
 */
const PASSES = [
  [1, 1, 0],
  [4, 2, 1, 0],
] as const;
/** No shuffle is rarer than this, so at this allowance all are tried. */
const EVERY_WAY = 24;
/** A sister with another number of decks is looked for among the commoner shuffles. */
const OTHER_SHOES = 4;
const MOST_DIGESTS = 850_000;
const MOST_DEALS = 16;
const MOST_DRAFTS = 48;
/** The later cards may pay for so much of the search, so a candidate whose openings fall short by this is followed. */
const LATER_BITS = 6;
/** About what a card gives that is in its place, and how many after the opening are counted on. */
const [CARD_BITS, MOST_LATER_CARDS] = [4, 6];

/** A shoe with what trying it on these deals needs. */
interface Prepared extends CandidateShoe {
  /** By deal. */
  sums: HandSums[];
  ways: Seats[];
  /** By index into the shoe. Copies of a card, and the jokers, weigh the same. */
  weights: number[];
}

/** A shuffle and a deck order that give the opening hands. */
interface Hit {
  draft: Draft;
  shoe: Prepared;
  way: Seats;
  order: number;
  misses: number;
  rarity: number;
}

const likeliestFirst = (a: Hit, b: Hit): number => a.misses - b.misses || a.rarity - b.rarity;

const cardsBeside = ({ beside, later }: Deal): string[] => [
  ...beside.flatMap(({ piles, role }) => (role === 'stock' ? [] : joined(piles))),
  ...later.flatMap(({ arrivals }) => arrivals.flatMap(({ card, told }) => (told ? [] : card))),
];

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

class HandMatcher implements Matcher {
  readonly isLong = true;
  readonly mostDigests = MOST_DIGESTS;
  readonly rarest: number;
  readonly roundBits: number;
  readonly usualNames: string[];
  tried = 0;
  private readonly openings: string[][];
  private readonly openingBits: number;
  private prepared: Prepared[] | undefined;
  /** By deal, the weights of what the shuffle in hand deals. Each is worked out when it is first needed. */
  private readonly dealt: number[][];
  private dealtSoFar = 0;

  constructor(
    readonly samples: readonly Sample[],
    private readonly deals: readonly Deal[],
    private readonly handSize: number,
    private readonly allowances: readonly number[],
  ) {
    this.rarest = allowances.length - 1;
    this.openings = deals.map(openingOf);
    this.dealt = deals.map(() => []);
    this.openingBits = mean(this.openings.map(({ length }) => log2Choose(52, length)));
    const laterCards = mean(deals.map((deal) => Math.min(MOST_LATER_CARDS, cardsBeside(deal).length)));
    this.roundBits = log2Choose(52, Math.min(handSize, 13)) + CARD_BITS * laterCards;
    this.usualNames = handSize === 1 ? ['hilo'] : handSize === 2 ? ['blackjack', 'baccarat'] : ['poker', 'shuffle'];
  }

  *match(digests: SharedDigests, rarity: number): Pausing<Draft[]> {
    const hits = yield* this.within(digests, this.shoes(), this.allowances[rarity] ?? 0);
    if (hits.length === 0) return [];
    const fit = this.fit(hits.map(({ draft }) => foundRecipe(draft)));
    if (!fit || fit.bits < Math.log2(this.tried)) return [];
    const all = [...(yield* this.sistersOf(hits[0] as Hit, digests)), ...hits];
    return [...new Map(all.map(({ draft }) => [JSON.stringify(draft), draft])).values()].slice(0, MOST_DRAFTS);
  }

  confirm(recipes: readonly Recipe[]): Confirmed | undefined {
    const keptBy = ({ rule, rivals = [] }: LayoutFit): Recipe[] =>
      [rule, ...rivals.slice(0, MOST_RIVALS)].flatMap(({ scheme }) => recipes.find(({ id }) => id === scheme) ?? []);
    // The first layout may have been fitted to a sister's later cards.
    const rough = this.fit(recipes);
    const fit = rough && this.fit(keptBy(rough));
    if (!fit || fit.fitting * 2 < fit.deals.length) return undefined;
    const isWhole = fit.whole === this.samples.length;
    return { recipes: keptBy(fit), bits: fit.bits - fit.cost, isWhole, settled: isLayoutSettled(fit) };
  }

  /** On the right digests the rarer shuffles are tried too, since one may fit better or be a rival. */
  private *sistersOf({ shoe: found, way, order }: Hit, digests: SharedDigests): Pausing<Hit[]> {
    // Shuffles are alike only if both draw card by card, or both shuffle the whole of the same shoe.
    const alike = this.shoes()
      .filter((shoe) => shoe === found || (shoe.orders === found.orders && shoe.isLazy && found.isLazy))
      .map((shoe) => ({ ...shoe, ways: [way] }));
    const sisters: Hit[] = [];
    for (const shoe of alike) {
      const allowance = shoe.copies === found.copies ? EVERY_WAY : OTHER_SHOES;
      sisters.push(...(yield* this.within(digests, [shoe], allowance, order)));
    }
    return sisters.sort(likeliestFirst);
  }

  private fit(recipes: readonly Recipe[]): LayoutFit | undefined {
    const rules = recipes.map(({ id }) => ({ scheme: id }));
    return fitLayout(this.samples, rules, dealersBySeed(recipes));
  }

  private shoes(): Prepared[] {
    const { deals, openings } = this;
    const hasCopies = openings.some((cards) => new Set(cards).size < cards.length);
    this.prepared ??= shoesFor([...joined(openings), ...deals.flatMap(cardsBeside)], this.handSize <= 2, hasCopies).map(
      (shoe): Prepared => {
        const { cards } = shoe.orders[0] as DeckOrder;
        const weights = cards.map((card, index) => WEIGHTS[card === JOKER ? cards.indexOf(JOKER) : index] as number);
        return {
          ...shoe,
          sums: openings.map((opening) => new HandSums(opening, shoe.orders)),
          ways: seatsFor(deals, cards.length * shoe.copies),
          weights: joined(Array.from({ length: shoe.copies }, () => weights)),
        };
      },
    );
    return this.prepared;
  }

  /** The likeliest first. `only`: the one deck order to try. */
  private *within(
    digests: SharedDigests,
    shoes: readonly Prepared[],
    allowance: number,
    only?: number,
  ): Pausing<Hit[]> {
    const hits: Hit[] = [];
    for (const shoe of shoes) {
      if (shoe.rarity > allowance) continue;
      yield* shoe.shuffles.each(digests, allowance - shoe.rarity, (shuffle, rarity) => {
        const left = allowance - shoe.rarity - rarity;
        for (const [way, order, misses] of this.seatings(shuffle, shoe, left, only)) {
          const draft = draftOf(shuffle, shoe, order);
          hits.push({ draft, shoe, way, order, misses, rarity: shoe.rarity + rarity + way.rarity });
        }
      });
    }
    return hits.sort(likeliestFirst).slice(0, MOST_DRAFTS);
  }

  /** The ways of dealing and the deck orders under which a shuffle gives the openings, each order once. */
  private seatings(shuffle: Shuffle, shoe: Prepared, allowance: number, only?: number): [Seats, number, number][] {
    const found: [Seats, number, number][] = [];
    const ways = shoe.ways.filter(({ rarity }) => rarity <= allowance);
    const reach = ways.reduce((most, way) => Math.max(most, way.reach), 0);
    this.dealtSoFar = 0;
    this.tried += ways.length * (only === undefined ? shoe.orders.length : 1);
    // The first deal may have been rigged, so a candidate may begin with the second.
    for (let deal = 0; deal < (this.deals.length > 2 ? 2 : 1); deal++) {
      const dealt = this.deal(shuffle, shoe, deal, reach);
      if (dealt.length === 0) break;
      for (const way of ways) {
        const seats = way.byDeal[deal] as number[][];
        shuffle.digests.spend('seat', seats.length);
        for (const places of seats)
          for (const order of (shoe.sums[deal] as HandSums).at(places, dealt)) {
            if ((only ?? order) !== order || found.some(([, other]) => other === order)) continue;
            const misses = this.missesAfter(deal, shuffle, shoe, way, order, reach);
            if (misses !== undefined) found.push([way, order, misses]);
          }
      }
    }
    return found;
  }

  /** How many openings a candidate misses, given the first that it holds. Undefined: too many. */
  private missesAfter(
    first: number,
    shuffle: Shuffle,
    shoe: Prepared,
    way: Seats,
    order: number,
    reach: number,
  ): number | undefined {
    const { length } = this.deals;
    let misses = first;
    for (let deal = first + 1; deal < length; deal++) {
      const [dealt, sums] = [this.deal(shuffle, shoe, deal, reach), shoe.sums[deal] as HandSums];
      if (!way.byDeal[deal]?.some((places) => sums.at(places, dealt).includes(order))) misses++;
      // One in each eight may be rigged.
      if (misses > (length > 2 ? 1 + (deal >> 3) : 0)) return undefined;
    }
    const bits = (length - misses) * (this.openingBits - Math.log2(way.byDeal[0]?.length ?? 1));
    return bits - log2Choose(length, misses) + LATER_BITS >= Math.log2(this.tried) ? misses : undefined;
  }

  /** The weights of a deal's first cards, or of as many as its digests give. Deals must be asked for in order. */
  private deal(shuffle: Shuffle, { weights }: Prepared, deal: number, reach: number): number[] {
    const dealt = this.dealt[deal] as number[];
    if (deal < this.dealtSoFar) return dealt;
    this.dealtSoFar++;
    shuffle.begin(deal);
    const shoe = shuffle.refill(reach);
    let count = 0;
    while (shoe && count < reach) {
      const index = shoe.next() as number;
      if (shuffle.draws.failed || shoe.overdrawn) break;
      dealt[count++] = weights[index] as number;
    }
    if (dealt.length > count) dealt.length = count;
    return dealt;
  }
}

function draftOf(shuffle: Shuffle, { orders, copies, isLazy }: Prepared, order: number): Draft {
  const { picking, digests } = shuffle;
  const hasNoEnd = picking.pick === 'independent' || (isLazy && !digests.of(0)?.goesOn);
  return shuffle.draft({
    kind: 'list',
    items: (orders[order] as DeckOrder).items,
    copies: copies > 1 ? copies : undefined,
    ...picking,
    count: hasNoEnd ? 'endless' : undefined,
  });
}

function handMatcher(all: readonly Sample[], allowances: readonly number[]): Matcher | undefined {
  const sizeOf = ({ deal }: Sample): number => joined(deal?.hands[0]?.piles).length;
  const dealt = all.filter((sample) => sizeOf(sample) > 0 && !sample.deal?.unread);
  const [last] = dealt.slice(-1);
  if (!last) return undefined;
  const samples = dealt.filter((sample) => sizeOf(sample) === sizeOf(last)).slice(-MOST_DEALS);
  const deals = samples.flatMap(({ deal }) => deal ?? []);
  return new HandMatcher(samples, deals, sizeOf(last), allowances);
}

/** For rounds of which only some cards were seen. */
export const handMatchers = PASSES.map((allowances) => (all: readonly Sample[]) => handMatcher(all, allowances));
