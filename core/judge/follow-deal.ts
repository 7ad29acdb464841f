import type { Zone } from '../model/cards-seen';
import { type Deal, joined, overlap, without } from '../model/deal';
import type { Layout } from '../model/knowledge';
import { log2Choose } from '../schemes/parts/odds';
import { type Followed, isTableau, Table } from './card-table';
import { followDraws } from './follow-draws';

/** The places that a hand should have come from, and how unlikely its agreement with them is by chance. */
export interface Seating {
  places: number[];
  seat: number;
  held: number;
  bits: number;
}

/** The places that so many cards of a tableau may stand for: it is shown by its top cards, or whole from either end. */
export function tableauForms(piles: readonly number[][], shown: number): number[][] {
  const forms = [piles.map((pile) => pile.at(-1) ?? 0), joined(piles), joined(piles.map((pile) => pile.toReversed()))];
  return forms.filter(({ length }) => length === shown);
}

/** A tableau is compared in order. `deck` is in the order of dealing. */
function layTableau(
  cards: readonly string[],
  deck: readonly string[],
  piles: readonly number[][],
  kinds: number,
): Seating | undefined {
  const held = (places: number[]): number => places.filter((place, at) => deck[place] === cards[at]).length;
  const [places] = tableauForms(piles, cards.length).sort((a, b) => held(b) - held(a));
  return (
    places && {
      places,
      seat: 0,
      held: held(places),
      bits: Math.max(0, held(places) * Math.log2(kinds * 0.9) - log2Choose(cards.length, held(places))),
    }
  );
}

/** A hand may have been sorted, so it is compared as a set, with each seat unless `only` one. */
export function seatHand(
  cards: readonly string[],
  deck: readonly string[],
  layout: Pick<Layout, 'way' | 'piles'>,
  kinds: number,
  only?: number,
): Seating | undefined {
  if (isTableau(layout)) return layTableau(cards, deck, layout.piles, kinds);
  let best: Seating | undefined;
  for (const [seat, places] of layout.piles.entries()) {
    if (places.length !== cards.length || (only ?? seat) !== seat) continue;
    const dealt = places.map((place) => deck[place] ?? '');
    const held = dealt.some((card) => cards.includes(card)) ? overlap(cards, dealt) : 0;
    if (best && held <= best.held) continue;
    const inOrder = cards.filter((card, at) => card === dealt[at]).length === held;
    let bits = -log2Choose(cards.length, held) - 1;
    for (let at = 0; at < held; at++)
      bits += Math.log2((kinds * (deck.length - at)) / deck.length / (inOrder ? 1 : cards.length - at));
    best = { places, seat, held, bits: Math.max(0, bits) };
  }
  return best;
}

/** The hands in a zone: one for each pile, or the whole of a tableau. */
export const handsIn = ({ piles }: Zone, layout: Pick<Layout, 'way'>): string[][] =>
  isTableau(layout) ? [joined(piles)] : piles.filter(({ length }) => length > 0);

function markHand(table: Table, cards: readonly string[], { places, bits }: Seating, group: 'own' | 'others'): void {
  const inOrder = isTableau(table.layout);
  const missing = without(
    places.map((place) => table.deck[place] ?? ''),
    cards,
  );
  const free = [...places];
  const take = (card: string | undefined): number | undefined =>
    free.splice(
      free.findIndex((place) => table.deck[place] === card),
      1,
    )[0];
  const strays = without(
    cards,
    places.map((place) => table.deck[place] ?? ''),
  );
  const isNews = places.some((place) => !table.taken.has(place));
  for (const [at, card] of cards.entries()) {
    const stray = inOrder ? table.deck[places[at] ?? -1] !== card : strays.includes(card);
    if (stray && !inOrder) strays.splice(strays.indexOf(card), 1);
    const place = inOrder ? places[at] : take(stray ? missing.shift() : card);
    // A hand that is told twice shows only where the second telling differs.
    if (isNews || (stray && !table.marks.some((mark) => mark.status === 'stray' && mark.card === card)))
      table.mark({ card, group, place, status: stray ? 'stray' : 'held', certainty: 'sure' });
  }
  if (isNews) table.bits += bits;
}

const seatOf = ({ name }: Zone): string => `deal seat ${name}`;

/** A turned card, a dealer's up-card or a stock that was sent: each lies where it always has, or where it plainly would. */
function markBeside(table: Table, zone: Zone): void {
  const { deck, layout, cursor } = table;
  const cards = joined(zone.piles);
  const run = (from: number): number[] => cards.map((_, at) => from + at);
  const rest = run(deck.length - cards.length);
  const habit = [`deal ${zone.name}`, seatOf(zone)]
    .map((name) => layout.zones[name])
    .find((each) => each?.places?.length === cards.length);
  const unseen = table.dealt.filter((place) => !table.taken.has(place));
  const plain = [
    run(cursor),
    rest,
    rest.toReversed(),
    unseen.slice(0, cards.length),
    unseen.toSorted((a, b) => a - b).slice(0, cards.length),
  ];
  const held = (places: number[]): number => places.filter((place, at) => deck[place] === cards[at]).length;
  const usual = habit?.places;
  const places = usual ?? plain.find((each) => held(each) >= Math.max(cards.length * 0.8, 1));
  const isStock = zone.role === 'stock' || cards.length > 13;
  const isPlain = !usual && places !== undefined;
  table.observed.push({
    zone: `deal ${zone.name}`,
    plain: isPlain,
    places: isPlain
      ? places
      : cards.map((card, at) => (deck[usual?.[at] ?? -1] === card ? (usual?.[at] ?? 0) : deck.indexOf(card))),
  });
  for (const [at, card] of cards.entries()) {
    const place = places?.[at];
    const status =
      place === undefined ? (zone.role === 'own' ? 'stray' : 'unchecked') : deck[place] === card ? 'held' : 'stray';
    const group = zone.role === 'own' ? 'own' : isStock || zone.role === 'theirs' ? 'others' : 'drawn';
    table.mark(
      {
        card,
        group,
        place,
        status,
        certainty: place !== undefined && ((habit?.draws ?? 0) > 1 || cards.length > 4) ? 'sure' : 'alert',
      },
      !isStock,
    );
    if (status === 'held') table.bits += Math.log2(table.kinds) - (cards.length > 4 ? 1 : 0.5);
    // A kitty's top card lies a few places into the stock.
    if (!isStock && place !== undefined && place >= cursor && place <= cursor + cards.length + 3)
      table.cursor = Math.max(table.cursor, place + 1);
  }
}

/** Holds each card that was seen of a deal to the deck, under one layout. */
export function followDeal(deal: Deal, shuffled: readonly string[], layout: Layout): Followed {
  const table = new Table(shuffled, layout);
  let [seat, fits]: [number | undefined, boolean] = [undefined, deal.hands.length > 0];
  for (const zone of deal.hands) {
    const hands = handsIn(zone, layout);
    for (const [at, cards] of hands.entries()) {
      const seating = seatHand(
        cards,
        table.deck,
        layout,
        table.kinds,
        hands.length === 1 && deal.hands[0]?.piles.length === 1 ? seat : undefined,
      );
      if (seating) markHand(table, cards, seating, at === 0 ? 'own' : 'others');
      else for (const card of cards) table.mark({ card, group: 'own', status: 'stray', certainty: 'alert' });
      seat ??= seating?.seat;
      fits &&= zone !== deal.hands[0] || seating?.held === cards.length;
    }
  }
  for (const zone of deal.beside.toSorted((a, b) => joined(a.piles).length - joined(b.piles).length)) {
    const hands = isTableau(layout) || zone.role === 'stock' ? [] : handsIn(zone, layout);
    // From a shoe, the banker may have a copy of one of the player's cards.
    const seats =
      zone.role === 'theirs' && table.kinds < table.deck.length
        ? { way: layout.way, piles: layout.piles.filter((_, at) => at !== seat) }
        : layout;
    const seatings = hands.map((cards) => seatHand(cards, table.deck, seats, table.kinds));
    const isSeats =
      hands.length > 0 && seatings.every((seating) => seating && seating.held * 2 >= seating.places.length);
    if (!isSeats) markBeside(table, zone);
    else
      for (const [at, seating] of seatings.entries()) if (seating) markHand(table, hands[at] ?? [], seating, 'others');
    // A hand that always has the same seat is held to it even when none of its cards is there.
    if (isSeats && hands.length === 1) table.observed.push({ zone: seatOf(zone), places: seatings[0]?.places });
  }
  followDraws(table, deal);
  const { marks, bits, observed } = table;
  return { marks, bits: Math.max(0, bits), observed, seat, fits };
}
