import { isCard, JOKER, RANKS, type Rank, SUITS } from '../model/cards';
import type { RoundEvent } from '../model/events';
import { firstRankOf, firstSuitOf, type Numbering, narrowed } from '../model/numbering';

const SMALLEST_DECK = 24;

function deckOf({ outcome }: RoundEvent): readonly unknown[] | undefined {
  const isDeck = Array.isArray(outcome) && outcome.length >= SMALLEST_DECK && isCard(String(outcome[0]));
  return isDeck ? outcome : undefined;
}

function renamed(card: string, numbering: Numbering): string {
  if (card === JOKER || !isCard(card)) return card;
  const rank = RANKS.indexOf(card.slice(0, -1) as Rank) + 1 - firstRankOf(numbering);
  const suit = SUITS.findIndex((each) => card.endsWith(each)) - firstSuitOf(numbering);
  return `${RANKS[rank % RANKS.length]}${SUITS.at(suit)}`;
}

function withNumbering(event: RoundEvent, numbering: Numbering): RoundEvent {
  if (!event.cards || !event.numberings) return event;
  const zones = event.cards.zones.map((zone) => ({
    ...zone,
    piles: zone.piles.map((pile) => pile.map((card) => renamed(card, numbering))),
  }));
  return { ...event, cards: { ...event.cards, zones } };
}

/** How far the cards lie from the end of their decks that they are nearer to. A deck comes with its cards or after them. */
function depthOf(events: readonly RoundEvent[]): number {
  let [fromTop, fromBottom] = [0, 0];
  const decks = events.filter(deckOf);
  for (const event of events.filter(({ numberings }) => numberings)) {
    const later = decks.filter(({ seq }) => seq >= event.seq);
    const deck = deckOf(later.find(({ nonce }) => nonce === event.nonce) ?? later[0] ?? event) ?? [];
    for (const card of event.cards?.zones.flatMap(({ piles }) => piles.flat()) ?? []) {
      fromTop += deck.indexOf(card);
      fromBottom += deck.length - 1 - deck.lastIndexOf(card);
    }
  }
  return Math.min(fromTop, fromBottom);
}

/**
 * Where a site tells whole decks, names its numbered cards as those decks do. Until some card has shown where the numbers
 * start, as a rank 0 does, the whole series takes the numbering that fits its decks best.
 */
export function withNumberedCards(events: RoundEvent[]): RoundEvent[] {
  let possible: Numbering[] | undefined;
  for (const { numberings } of events) possible = narrowed(possible, numberings);
  if (!possible || !events.some(deckOf)) return events;
  const readings = possible.map((numbering) => events.map((event) => withNumbering(event, numbering)));
  const depths = readings.length > 1 ? readings.map(depthOf) : [0];
  return readings[depths.indexOf(Math.min(...depths))] ?? events;
}
