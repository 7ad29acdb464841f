import { overlap, type Packet, without } from '../model/deal';
import type { Mark } from './card-table';
import { isOurs, type Play } from './play';
import { CRIBBAGE_HAND, SMALL_GAP, WIDEST_TURN, weighDraw } from './weigh-draw';

/** So many cards shown, all of them dealt, prove that a zone is another seat's hand. */
const SHOWN_HAND = 8;

/** Where some cards lie in the stock. `usual`: how many may be passed over first. `gap`: how many were. */
interface Found {
  usual: number[];
  gap: number | undefined;
  places: number[] | undefined;
}

function find(play: Play, packet: Packet, cards: readonly string[]): Found {
  const { deck, cursor, layout } = play.table;
  const { gaps } = play.habitOf(packet);
  const counted =
    play.counted && packet.left !== undefined ? deck.length - packet.left - cards.length - cursor : undefined;
  const usual =
    counted === undefined
      ? gaps.length > 0
        ? gaps
        : [0]
      : [...new Set([0, gaps.some(Boolean) ? Math.max(0, counted) : 0])];
  if (layout.stock === 'by-place') {
    const places = play.placesBehind(packet, cards);
    return play.isAt(cards, places) ? { usual, gap: usual[0], places } : { usual, gap: undefined, places: undefined };
  }
  const burns = usual.includes(1) && !play.unseenDraws;
  const at = (gap: number): number[] | undefined =>
    play.run(cards, cursor + gap) ?? (burns ? play.run(cards, cursor + gap, true) : undefined);
  const gap = usual.find(at) ?? [...deck.slice(cursor).keys()].find(at);
  return { usual, gap, places: gap === undefined ? undefined : at(gap) };
}

/** After the first time through a stock that is turned in threes, the cards between come up. */
function passedOver(play: Play, packet: Packet, cards: readonly string[]): number[] | undefined {
  const { deck, start, cursor, taken } = play.table;
  if (!play.tableau || !play.habitOf(packet).gaps.some(Boolean)) return undefined;
  const places = cards.map((card) =>
    deck.findIndex((each, at) => each === card && at >= start && at < cursor && !taken.has(at)),
  );
  return places.includes(-1) ? undefined : places;
}

/** Whether a zone takes its cards from the stock in our sight, as a dealer's hand does and another seat's discards do not. */
function drawsInSight(play: Play, packet: Packet, isUsual: boolean): boolean {
  const habit = play.table.layout.zones[packet.zone];
  if (isOurs(packet) || !habit) return isOurs(packet) || (!play.unseenDraws && isUsual);
  return habit.draws > 0 && !(play.unseenDraws && (habit.dealt > 0 || (packet.role === 'theirs' && !packet.whole)));
}

/** Cards that another seat shows and was not dealt. It may have drawn them, but not from far down the stock. */
function weighShown(play: Play, packet: Packet, cards: readonly string[], gap: number | undefined): Mark['certainty'] {
  const { table, unseenDraws, hasDrawn } = play;
  const { deck } = table;
  const { draws, dealt } = play.habitOf(packet);
  const isFar = gap === undefined || gap > (hasDrawn ? play.turns : 0) + play.others + SMALL_GAP;
  // It counts against a layout that leaves a whole seat's cards in the stock.
  if (isFar && (!unseenDraws || deck.length - table.start === play.handSize)) table.bits -= 2 * cards.length;
  const weighed =
    isFar && hasDrawn && draws === 0 && dealt >= SHOWN_HAND ? weighDraw(play, packet, cards, gap) : undefined;
  const isStillThere = (card: string): boolean => deck.indexOf(card) >= deck.length - (packet.left ?? play.left);
  const isImpossible = unseenDraws
    ? play.counted && packet.role === 'theirs' && cards.some(isStillThere)
    : isFar && !play.tableau && hasDrawn;
  return weighed ?? (isImpossible && !play.emptied ? 'alert' : undefined);
}

/** Marks each card that is not among those due, beside the one that should have come where only one could. */
function markStrays(
  play: Play,
  packet: Packet,
  cards: readonly string[],
  { usual, gap }: Found,
  certainty: Mark['certainty'],
): void {
  const { table } = play;
  const { deck, cursor, layout, taken } = table;
  const agreeing = (from: number): number => overlap(cards, deck.slice(cursor + from, cursor + from + cards.length));
  const [from = 0] = usual.toSorted((a, b) => agreeing(b) - agreeing(a));
  const isFlip = play.tableau && cards.length === 1 && play.habitOf(packet).dealt > 0;
  const next =
    layout.stock === 'by-place' ? play.placesBehind(packet, cards) : cards.map((_, at) => cursor + from + at);
  const due = isFlip ? play.hidden(packet, cards[0] ?? '') : next;
  const absent = without(
    due.map((place) => deck[place]),
    cards,
  );
  const isNameable = isFlip ? due.length === 1 : usual.length === 1 || cards.length > 1;
  const missing = isNameable ? due.filter((place) => absent.includes(deck[place])) : [];
  for (const card of cards) {
    const place = due.find((each) => deck[each] === card && !taken.has(each));
    play.mark(packet, {
      card,
      certainty,
      status: place === undefined ? 'stray' : 'held',
      place: place ?? missing.shift(),
    });
  }
  const moved = gap !== undefined && certainty !== 'sure' && (gap <= SMALL_GAP || play.gapOfNextDraw(packet) > gap);
  if (!isFlip) table.cursor = cursor + (moved ? gap : Math.min(...usual)) + cards.length;
}

/** Holds cards that were not dealt to the stock, and moves the stock on. */
export function takeFromStock(play: Play, packet: Packet, cards: readonly string[]): void {
  const { table, unseenDraws } = play;
  const found = find(play, packet, cards);
  const { usual, gap } = found;
  const isUsual = gap !== undefined && usual.includes(gap);
  const passed = isUsual ? undefined : passedOver(play, packet, cards);
  const isDrawing = drawsInSight(play, packet, isUsual);
  const certainty =
    passed || (isUsual && isDrawing) ? undefined : (isDrawing ? weighDraw : weighShown)(play, packet, cards, gap);
  const explained = isDrawing && unseenDraws && play.handSize !== CRIBBAGE_HAND && (certainty ?? 'quiet') === 'quiet';
  if (!play.emptied) table.observed.push({ zone: packet.zone, gap: gap ?? -1, explained, ours: isOurs(packet) });

  if (certainty && isDrawing) markStrays(play, packet, cards, found, certainty);
  else if (certainty) for (const card of cards) play.mark(packet, { card, status: 'stray', certainty });
  else {
    const places = passed ?? found.places ?? [];
    const status = passed || (isUsual && isDrawing) ? 'held' : 'unchecked';
    for (const [at, card] of cards.entries()) play.mark(packet, { card, place: places[at], status });
    if (isUsual && isDrawing) table.bits += cards.length * (Math.log2(table.kinds) - 0.5) - Math.log2(usual.length);
    // A habit that has yet to be learned, such as a burn, moves the stock on too. A cut does not.
    const isNewHabit = !table.layout.zones[packet.zone] && !unseenDraws && (gap ?? 0) <= SMALL_GAP;
    if ((isDrawing || isNewHabit) && !(isUsual && gap > WIDEST_TURN))
      table.cursor = Math.max(table.cursor, ...places.map((place) => place + 1));
  }
  if (isDrawing) [play.turns, play.repeats] = [0, []];
}
