import { type Deal, joined, type Packet, without } from '../model/deal';
import type { Table } from './card-table';
import { isOurs, Play } from './play';
import { takeFromStock } from './take-from-stock';
import { SMALL_GAP, WIDEST_TURN } from './weigh-draw';

/** The places on a poker board of the flop, the turn and the river. */
const STREETS = [[0, 1, 2], [3], [4]];

/** Takes the cards that had been dealt out of sight, and returns the rest. */
function takeDealt(play: Play, packet: Packet, cards: readonly string[]): string[] {
  const { table, tableau } = play;
  const { deck, layout, taken } = table;
  if (tableau && cards.length > 1 && play.run(cards, table.cursor)) return [...cards];
  const habit = play.habitOf(packet);
  const mayBeFlips =
    packet.role === 'drawn'
      ? habit.dealt > habit.draws + 1 && cards.length === 1
      : cards.length < layout.piles.length - 2;
  // With no stock, as in Hearts, a new card in the hand was passed.
  const allowed = tableau ? mayBeFlips : !isOurs(packet) || table.start >= deck.length;
  let dealt = 0;
  const rest = cards.filter((card) => {
    const places = play.hidden(packet, card);
    const place = places.find((each) => deck[each] === card);
    if (place !== undefined) dealt++;
    if (place === undefined || !allowed) return true;
    const pile = tableau ? (layout.piles.find((each) => each.includes(place)) ?? []) : [];
    for (const above of pile.slice(pile.indexOf(place) + 1)) taken.add(above);
    // Where most unseen cards are other seats', finding it among those shows nothing.
    const odds = (deck.length - taken.size) / places.length;
    table.bits += Math.max(0, Math.log2((odds * table.kinds) / deck.length));
    play.mark(packet, { card, place, status: tableau || odds > 2 ? 'held' : 'unchecked' });
    return false;
  });
  if (dealt > 0) table.observed.push({ zone: packet.zone, dealt });
  return rest;
}

/** A card that has been seen is no pick-up if it still lies in the discard pile, or if the stock's count fell for it. */
function markRepeat(play: Play, packet: Packet): boolean {
  const { table, severalDecks } = play;
  const [arrival, other] = packet.arrivals;
  if (!arrival || other || !play.unseenDraws || play.emptied || packet.resumed || packet.reshuffled) return false;
  const { card, told } = arrival;
  const fell = play.counted && packet.left === play.left - 1 && play.left > WIDEST_TURN;
  const isDraw = packet.role === 'drawn' && !packet.together && fell && told === (severalDecks ? 'nearby' : 'earlier');
  if (!isDraw && (severalDecks || told !== 'twice')) return false;
  const place = fell ? table.cursor++ : undefined;
  play.mark(packet, { card, place, status: table.deck[place ?? -1] === card ? 'held' : 'stray', certainty: 'alert' });
  return true;
}

/** The place of a hole card that a dealer, who has shown it in other deals, leaves out of this one. */
function withheldHoleCard(play: Play, packet: Packet): number | undefined {
  const { deck, layout, taken } = play.table;
  if (packet.role !== 'theirs' || play.handSize !== 2 || play.habitOf(packet).dealt === 0) return undefined;
  const shown = [
    ...play.deal.beside.flatMap(({ piles }) => joined(piles)),
    ...play.deal.later.flatMap((each) => (isOurs(each) ? [] : each.arrivals.map(({ card }) => card))),
  ];
  return layout.piles
    .filter((pile) => pile.some((place) => taken.has(place)))
    .flat()
    .find((place) => !taken.has(place) && !shown.includes(deck[place] ?? ''));
}

/** After an all-in several streets are told at once. Unless they lie in one run, each may have had its burn. */
function inStreets(play: Play, { role, arrivals }: Packet, cards: readonly string[]): (readonly string[])[] {
  const isBoard =
    role === 'drawn' && [2, 4].includes(play.handSize) && Math.max(...arrivals.map(({ slot }) => slot)) === 4;
  if (!isBoard || cards.length !== arrivals.length) return [cards];
  for (let gap = 0; gap <= SMALL_GAP; gap++) if (play.run(cards, play.table.cursor + gap)) return [cards];
  return STREETS.map((slots) => arrivals.filter(({ slot }) => slots.includes(slot)).map(({ card }) => card));
}

/** Of one telling's packets, the one with the next card of the stock was drawn first: a double, then the dealer. */
function takeNext(play: Play, waiting: Packet[]): Packet {
  const hasTop = (at: number): boolean =>
    play.newCards(waiting[at] as Packet).includes(play.table.deck[play.table.cursor] ?? '');
  const together = [0];
  while (waiting[together.length]?.together) together.push(together.length);
  const able = together.length > 1 ? together.filter(hasTop) : [];
  // From a shoe both may have that card. The player draws before the dealer.
  const ours = play.unseenDraws ? undefined : able.find((at) => isOurs(waiting[at] as Packet));
  return waiting.splice(ours ?? able[0] ?? 0, 1)[0] as Packet;
}

/** Follows the cards that turn up after the opening, to the places that were dealt out of sight and through the stock. */
export function followDraws(table: Table, deal: Deal): void {
  const play = new Play(table, deal);
  if (table.layout.stock === 'far-end') table.turnStock();
  for (const waiting = [...deal.later]; waiting.length > 0; ) {
    const packet = takeNext(play, waiting);
    const { arrivals, left } = packet;
    // A count that rises from near the end is a reshuffle, which other seats may have made between our turns.
    play.emptied ||= play.counted && play.left <= WIDEST_TURN && (left ?? 0) > play.left;
    if (arrivals.length === 0 && left !== undefined) {
      play.left = left;
      play.emptied ||= left === 0 && play.unseenDraws;
      if (play.counted && !play.emptied) table.cursor = Math.max(table.cursor, table.deck.length - left);
    } else if (!markRepeat(play, packet)) {
      const fresh = play.newCards(packet);
      if (play.severalDecks && !play.tableau)
        play.repeats.push(
          ...without(
            arrivals.map(({ card }) => card),
            fresh,
          ),
        );
      if (!isOurs(packet)) play.turns += arrivals.length;
      const rest = takeDealt(play, packet, fresh);
      const marked = table.marks.length;
      for (const cards of inStreets(play, packet, rest)) if (cards.length > 0) takeFromStock(play, packet, cards);
      // Each card may be the next of the stock, and yet the first stands where the hole card should.
      const first = table.marks[marked];
      const hole = first?.status === 'held' ? withheldHoleCard(play, packet) : undefined;
      if (first && hole !== undefined) table.displace(first, hole);
    }
  }
}
