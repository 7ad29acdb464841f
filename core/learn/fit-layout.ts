import { isTableau } from '../judge/card-table';
import { isThisDeal } from '../judge/deals';
import { followDeal, handsIn, seatHand } from '../judge/follow-deal';
import { WIDEST_TURN } from '../judge/weigh-draw';
import { joined } from '../model/deal';
import type { Sample } from '../model/evidence';
import { type Known, type Layout, type Rule, SETTLING_BITS } from '../model/knowledge';
import { isFound, type Recipe } from '../model/recipe';
import { CANDIDATE_DECKS } from '../schemes/decks';
import { allSchemes, findScheme } from '../schemes/registry';
import { type Dealt, seatsOf, withHabits } from './habits';
import { countings, type DealersOf, nonceOf } from './samples';
import { isSolo } from './table-sizes';
import { usualWays, type Way } from './ways-of-dealing';

/** How one layout does on some deals. */
export interface LayoutFit {
  rule: Rule;
  /** The other found shuffles under which the layout does as well. */
  rivals?: Rule[];
  layout: Layout;
  deals: Dealt[];
  bits: number;
  /** What the search spent: log2 of the candidates tried. */
  cost: number;
  /** Deals whose opening hand is all in place, and those of which every card is. */
  fitting: number;
  whole: number;
  /** The cards that are in place. */
  held: number;
  /** Some deal is surely this one, and has a later card that surely differs. */
  contradicted: boolean;
}

/** As many cards as the words of one SHA-256 digest give. */
const FEWEST_CARDS = 8;
/** Rival tables are looked for among those that deal no more cards than this. */
const LARGEST_TABLE = 48;
/** Candidates are first ranked by the opening hands of a few deals, and only the best are followed through. */
const FIRST_DEALS = 4;
const FINALISTS = 12;
const DECK_CARDS = Object.entries(CANDIDATE_DECKS).map(([name, deck]) => ({ name, cards: new Set(deck) }));

function dealsOf(
  samples: readonly Sample[],
  rule: Rule,
  name: string | undefined,
  counting: number,
  dealersOf: DealersOf,
): Dealt[] {
  return samples.flatMap((sample) => {
    const nonce = nonceOf(sample, counting);
    const deck = dealersOf(sample).deck(rule, name, sample.clientSeed, nonce, sample.params);
    return sample.deal && deck && deck.length >= FEWEST_CARDS ? [{ deal: sample.deal, deck, nonce }] : [];
  });
}

/** Whether most of some seat's places, or of a tableau's top cards, hold cards that the player has. */
function mayFit(way: Way, inHand: readonly boolean[]): boolean {
  const isMostly = (places: readonly number[]): boolean =>
    places.reduce((sum, place) => sum + Number(inHand[place]), 0) * 3 >= places.length * 2;
  return isTableau(way) ? isMostly(way.piles.map((pile) => pile.at(-1) ?? 0)) : way.piles.some(isMostly);
}

function measure(rule: Rule, layout: Layout, deals: Dealt[], cost = 0): LayoutFit {
  const fit: LayoutFit = { rule, layout, deals, cost, bits: 0, fitting: 0, whole: 0, held: 0, contradicted: false };
  const counted = new Set<readonly string[]>();
  for (const { deal, deck } of deals) {
    const followed = followDeal(deal, deck, layout);
    const strays = followed.marks.filter(({ status }) => status === 'stray');
    if ((followed.fits || isThisDeal(followed)) && !counted.has(deck)) fit.bits += followed.bits;
    counted.add(deck);
    fit.fitting += Number(followed.fits);
    fit.whole += Number(followed.fits && strays.length === 0);
    if (followed.fits) fit.held += followed.marks.filter(({ status }) => status === 'held').length;
    fit.contradicted ||= followed.fits && strays.some(({ certainty }) => certainty === 'sure');
  }
  return fit;
}

const better = (a: LayoutFit, b: LayoutFit): LayoutFit =>
  b.bits - b.cost + 8 * b.whole > a.bits - a.cost + 8 * a.whole + 0.01 ? b : a;

/** A layout on some deals, with whatever it does not yet say about their later cards learned from them. */
export function tryLayout(
  samples: readonly Sample[],
  rule: Rule,
  layout: Layout,
  dealersOf: DealersOf,
  cost = 0,
  only?: number,
): LayoutFit {
  const hasDraws = Object.values(layout.zones).some(({ gaps }) => gaps.length > 0);
  const fits = (only === undefined ? countings(samples) : [only]).map((counting) =>
    dealsOf(samples, rule, layout.deck, counting, dealersOf),
  );
  const opening = (deals: Dealt[]): number =>
    measure(
      rule,
      layout,
      deals.map((each) => ({ ...each, deal: { ...each.deal, beside: [], later: [] } })),
    ).bits;
  const deals = fits.reduce((a, b) => (opening(b) > opening(a) ? b : a));
  const teaching = deals.filter((_, at) => !samples[at]?.convicted);
  const plain = measure(rule, withHabits(layout, teaching), deals, cost);
  if (hasDraws || plain.fitting === plain.whole || deals.every(({ deal }) => deal.later.length === 0)) return plain;
  const others = (['far-end', 'by-place'] as const).slice(
    0,
    layout.piles.length === 1 && layout.piles[0]?.length === 5 ? 2 : 1,
  );
  return [
    plain,
    ...others
      .map((stock) => measure(rule, withHabits({ ...layout, stock }, teaching), deals, cost + 2))
      .filter(
        ({ whole, layout }) =>
          whole > Math.max(plain.whole, deals.length * 0.8 - 1) &&
          Object.values(layout.zones).every(({ gaps }) => gaps.every((gap) => gap <= WIDEST_TURN)),
      ),
  ].reduce(better);
}

/**
 * The fit under whichever of some sister shuffles explains the most, with its equals as rivals. Taking a remainder and
 * redrawing the top of the range may deal alike for many hands.
 */
export function amongRivals(
  samples: readonly Sample[],
  fit: LayoutFit,
  rules: readonly Rule[],
  dealersOf: DealersOf,
): LayoutFit {
  const others = rules.filter(({ scheme }) => scheme !== fit.rule.scheme);
  const lead = (a: LayoutFit, b: LayoutFit): number => a.held - b.held || a.whole - b.whole;
  const fits = [fit, ...others.map((rule) => tryLayout(samples, rule, fit.layout, dealersOf, fit.cost))];
  const best = fits.reduce((a, b) => (lead(b, a) > 0 ? b : a));
  const rivals = fits.filter((each) => each !== best && lead(each, best) === 0).map(({ rule }) => rule);
  return { ...best, rivals: rivals.length > 0 ? rivals : undefined };
}

/** The rules that shuffle a deck of cards: those named for the samples, or else the user's and the known ones. */
export function shufflingRules({ schemes }: Sample, recipes: readonly Recipe[] = []): Rule[] {
  const known = allSchemes().filter(
    ({ params, unconfirmed }) => params.some(({ name }) => name === 'deck') && !unconfirmed,
  );
  const named = (schemes ?? recipes.map(({ id }) => id))
    .flatMap((id) => findScheme(id, recipes) ?? [])
    .filter(({ view }) => view === 'cards');
  return [...named, ...(schemes && named.length > 0 ? [] : known)].map(({ id }) => ({ scheme: id }));
}

/**
 * The layout that explains the deals best, among the usual ones, or else the one that the first deal itself shows.
 * `settled`: a rule that other rounds have shown, so that these need not pay for the search that found it.
 */
export function fitLayout(
  samples: readonly Sample[],
  rules: readonly Rule[],
  dealersOf: DealersOf,
  settled?: Rule,
): LayoutFit | undefined {
  const [first] = samples;
  const hand = first?.deal?.hands[0];
  if (!first || !hand) return undefined;
  const cards = joined(hand.piles);
  const isDealtFrom = (deck: ReadonlySet<string>): boolean =>
    samples.every(({ deal }) => joined(deal?.hands[0]?.piles).filter((card) => !deck.has(card)).length <= 1);
  const searchBitsOf = ({ scheme }: Rule): number =>
    scheme === settled?.scheme ? 0 : (dealersOf(first).find(scheme)?.searchBits ?? 0);
  const sources = rules.flatMap((rule) => {
    const takesDeck = dealersOf(first)
      .find(rule.scheme)
      ?.params.some(({ name }) => name === 'deck');
    return (takesDeck ? DECK_CARDS.filter((deck) => isDealtFrom(deck.cards)).map(({ name }) => name) : [undefined]).map(
      (name) => ({ rule, name }),
    );
  });
  let [best, tried]: [LayoutFit | undefined, number] = [undefined, 0];
  // The likeliest deck is tried by itself, so that the usual game neither waits nor pays for the rare ones.
  for (const tier of [sources.slice(0, 1), sources.slice(1, 3), sources.slice(3)]) {
    if (best && best.fitting * 2 >= samples.length && best.bits > best.cost + 4) break;
    const ranked: { rule: Rule; layout: Layout; counting: number; bits: number }[] = [];
    for (const [{ rule, name }, counting] of tier.flatMap((source) =>
      countings(samples).map((counting) => [source, counting] as const),
    )) {
      const deals = dealsOf(samples.slice(0, FIRST_DEALS), rule, name, counting, dealersOf);
      const kinds = new Set(deals[0]?.deck).size;
      for (const fromBack of deals[0] ? [false, true] : []) {
        const decks = deals.map(({ deck }) => (fromBack ? deck.toReversed() : deck));
        const inHand = decks.map((deck, at) => {
          const held = new Set(joined(deals[at]?.deal.hands[0]?.piles));
          return deck.map((card) => held.has(card));
        });
        for (const way of usualWays(cards.length, hand.piles[0]?.length ?? 0, decks[0]?.length ?? 0)) {
          let bits = 0;
          for (const [at, { deal }] of deals.entries()) {
            if (!mayFit(way, inHand[at] ?? [])) continue;
            for (const pile of deal.hands[0] ? handsIn(deal.hands[0], way) : [])
              bits += seatHand(pile, decks[at] ?? [], way, kinds)?.bits ?? 0;
          }
          tried++;
          if (bits > 4)
            ranked.push({
              rule,
              layout: { deck: name, fromBack, ...way, stock: 'onward', zones: {}, seats: [] },
              counting,
              bits,
            });
        }
      }
    }
    const top = Math.max(...ranked.map(({ bits }) => bits));
    for (const { rule, layout, counting } of ranked
      .filter(({ bits }) => bits > top - 4)
      .sort((a, b) => Math.round(b.bits - a.bits))
      .slice(0, FINALISTS)) {
      const fit = tryLayout(samples, rule, layout, dealersOf, Math.max(Math.log2(tried), searchBitsOf(rule)), counting);
      best = best ? better(best, fit) : fit;
    }
  }
  const [source] = sources;
  if (source && samples.length > 1 && hand.piles.length === 1 && (best?.fitting ?? 0) * 2 < samples.length) {
    for (const counting of countings(samples)) {
      const [dealt] = dealsOf([first], source.rule, source.name, counting, dealersOf);
      const piles = [cards.map((card) => dealt?.deck.indexOf(card) ?? -1)];
      if (!dealt || piles[0]?.includes(-1)) continue;
      // The deal that gave the places cannot also be evidence for them.
      const layout: Layout = {
        deck: source.name,
        fromBack: false,
        way: 'own',
        piles,
        stock: 'onward',
        zones: {},
        seats: [],
      };
      const fit = tryLayout(
        samples,
        source.rule,
        layout,
        dealersOf,
        measure(source.rule, layout, [dealt]).bits + 2 + searchBitsOf(source.rule),
        counting,
      );
      if (fit.fitting > 1) best = best ? better(best, fit) : fit;
    }
  }
  if (!best) return undefined;
  const found = rules.filter(({ scheme }) => isFound({ id: scheme }));
  const chosen = found.includes(best.rule) ? amongRivals(samples, best, found, dealersOf) : best;
  return { ...chosen, layout: { ...chosen.layout, seats: seatsOf(chosen.layout, chosen.deals) } };
}

/** A hand that is dealt in one block does not show how many seats there are, so a table of another size stays a rival. */
export function hasRivalTable(
  samples: readonly Sample[],
  { rule, layout }: Known<'layout'>,
  dealersOf: DealersOf,
): boolean {
  const size = layout.piles[0]?.length ?? 0;
  const others =
    layout.way === 'block' && !isSolo(layout)
      ? usualWays(size, size, LARGEST_TABLE).filter(
          ({ way, piles }) => way === 'block' && piles.length !== layout.piles.length,
        )
      : [];
  return others.some((way) => {
    const { whole, deals, bits } = tryLayout(samples, rule, { ...layout, ...way, zones: {} }, dealersOf);
    return whole === deals.length && bits > tryLayout(samples, rule, layout, dealersOf).bits;
  });
}

export function isLayoutSettled(fit: LayoutFit, needed = SETTLING_BITS): boolean {
  const { bits, cost, fitting, whole, deals, layout } = fit;
  // Unlike shuffles often share their first card, so a hand of one card needs the cards after it too.
  const agreeing = layout.piles.every(({ length }) => length === 1) ? whole : fitting;
  return bits - cost >= needed && agreeing * 2 >= deals.length;
}
