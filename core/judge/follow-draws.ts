import { type Deal, overlap, type Packet, without } from '../model/deal';
import type { Mark, Table } from './card-table';

/** Seats with hands this large draw out of sight. From ten cards up they draw once a turn; below, until they can play. */
const DRAWING_HAND = 5;
const ONE_DRAW_HAND = 10;
/** As many cards as a burn, or Klondike's turn of three, passes over. */
const SMALL_GAP = 2;
const SPIDER_ROW = 8;
const CRIBBAGE_HAND = 6;
/** A wider gap is a cut of the stock, and not the other seats' draws. */
export const WIDEST_TURN = 12;
/** A zone accuses once its cards have been in place so many times, and so many more for each time that they were not. */
const [HABIT, MISS_COST] = [3, 8];

/** Follows the cards that turn up after the opening, to the places that were dealt out of sight and through the stock. */
class Draws {
  private readonly tableau: boolean;
  private readonly others: number;
  private readonly handSize: number;
  /** Other seats take cards from the stock that we never see. */
  private readonly unseenDraws: boolean;
  private readonly severalDecks: boolean;
  /** The site's count of the stock agrees with the layout, so it shows what others have drawn. */
  private readonly counted: boolean;
  /** Cards that other seats have shown since our last draw. */
  private turns = 0;
  /** Cards that we took for ones seen before. Where the deck has copies, each may have come from the stock instead. */
  private repeats: string[] = [];
  private emptied = false;
  /** The stock's latest count. */
  private left: number;
  /** Where the stock stood after the opening. It cannot have run out while nothing has been drawn. */
  private readonly opening: number;

  constructor(
    private readonly table: Table,
    private readonly deal: Deal,
  ) {
    const { layout, deck, start, cursor, kinds } = table;
    this.tableau = layout.way === 'rows' || layout.way === 'columns';
    this.others = this.tableau ? 0 : layout.piles.length - 1;
    this.handSize = layout.piles[0]?.length ?? 0;
    this.unseenDraws = this.others > 0 && this.handSize >= DRAWING_HAND && start < deck.length;
    this.severalDecks = kinds < deck.length;
    const passed = deal.left === undefined ? -1 : deck.length - deal.left - cursor;
    this.counted = this.unseenDraws && passed >= 0 && passed <= this.others;
    if (this.counted) table.cursor += passed;
    this.opening = table.cursor;
    this.left = deal.left ?? 0;
  }

  private newCards({ arrivals }: Packet): string[] {
    const all = arrivals.map(({ card }) => card);
    const { deck, cursor } = this.table;
    if (
      this.severalDecks &&
      all.length >= SPIDER_ROW &&
      overlap(all, deck.slice(cursor, cursor + all.length)) >= all.length - 2
    )
      return all;
    return arrivals
      .filter(({ told }) => told === undefined || (told !== 'nearby' && this.severalDecks))
      .map(({ card }) => card);
  }

  /** The places that were dealt out of sight and could give this card: any seat's, or the top of a pile. */
  private hidden(packet: Packet, card: string): number[] {
    const { layout, taken, dealt, start, cursor } = this.table;
    if (!this.tableau) {
      const places = dealt.filter((place) => !taken.has(place));
      for (let place = start; this.unseenDraws && place < cursor; place++) if (!taken.has(place)) places.push(place);
      return places;
    }
    const piles =
      packet.piles === layout.piles.length ? packet.arrivals.find((each) => each.card === card)?.piles : undefined;
    return layout.piles.flatMap((places, at) =>
      (piles?.includes(at) ?? true)
        ? places
            .filter((place) => !taken.has(place))
            .slice(packet.afterRun ? -2 : -1)
            .reverse()
        : [],
    );
  }

  /** The places that the cards take in a run of the stock; `burns`: one card may be passed over before each. */
  private run(cards: readonly string[], from: number, burns = false): number[] | undefined {
    const { deck, taken } = this.table;
    const [rest, repeats, places] = [[...cards], [...this.repeats], cards.map(() => -1)];
    for (let place = from, burnt = true; rest.length > 0; place++) {
      const card = deck[place] ?? '';
      const wanted = rest.includes(card) && !taken.has(place);
      if (wanted) places[cards.findIndex((each, at) => each === card && places[at] === -1)] = place;
      else if (repeats.includes(card)) repeats.splice(repeats.indexOf(card), 1);
      else if (!burns || burnt) return undefined;
      if (wanted) rest.splice(rest.indexOf(card), 1);
      burnt = !wanted;
    }
    return places;
  }

  /** Where the next card that we draw lies, at or after `from`. */
  private nextDraw(index: number, from: number): number {
    const next = this.deal.later
      .slice(index + 1)
      .find((packet) => (packet.role === 'own' || packet.role === 'drawn') && this.newCards(packet).length > 0);
    return next ? this.table.deck.indexOf(this.newCards(next)[0] ?? '', from) : -1;
  }

  private mark({ role }: Packet, { card, place, status, certainty }: Omit<Mark, 'group'>): void {
    this.table.mark({
      card,
      place,
      status,
      certainty,
      group: role === 'theirs' || (role === undefined && status === 'unchecked') ? 'others' : 'drawn',
      later: true,
    });
  }

  /** Takes the cards that had been dealt out of sight, and returns the rest. */
  private takeDealt(packet: Packet, cards: readonly string[]): string[] {
    const { table, tableau } = this;
    const ours = packet.role === 'own' || packet.role === 'drawn';
    const { dealt: flipped = 0, draws = 0 } = table.layout.zones[packet.zone] ?? {};
    if (tableau && cards.length > 1 && this.run(cards, table.cursor)) return [...cards];
    const flips =
      packet.role === 'drawn'
        ? flipped > draws + 1 && cards.length === 1
        : cards.length < table.layout.piles.length - 2;
    // With no stock, as in Hearts, a new card in the hand was passed.
    const allowed = tableau ? flips : !ours || table.start >= table.deck.length;
    const rest: string[] = [];
    let dealt = 0;
    for (const card of cards) {
      const places = this.hidden(packet, card);
      const place = places.find((each) => table.deck[each] === card);
      if (place !== undefined) dealt++;
      if (place === undefined || !allowed) rest.push(card);
      // Where most unseen cards are other seats', finding it among those shows nothing.
      else {
        const pile = tableau ? (table.layout.piles.find((each) => each.includes(place)) ?? []) : [];
        for (const above of pile.slice(pile.indexOf(place) + 1)) table.taken.add(above);
        const odds = (table.deck.length - table.taken.size) / places.length;
        table.bits += Math.max(0, Math.log2((odds * table.kinds) / table.deck.length));
        this.mark(packet, { card, place, status: tableau || odds > 2 ? 'held' : 'unchecked' });
      }
    }
    if (dealt > 0) table.observed.push({ zone: packet.zone, dealt });
    return rest;
  }

  /** How sure it is that cards which are not at any usual gap were not drawn. Undefined: honest play explains them. */
  private weigh(packet: Packet, index: number, size: number, gap: number | undefined): Mark['certainty'] {
    const { table, others, unseenDraws } = this;
    const { gaps = [], draws = 0, dealt = 0, misses = 0 } = table.layout.zones[packet.zone] ?? {};
    const widest = Math.max(0, ...gaps.filter((each) => each <= WIDEST_TURN));
    // Where the other seats' discards are shown, they have not drawn before the first of them.
    const isFirstMove =
      index === 0 &&
      this.handSize >= ONE_DRAW_HAND &&
      gaps[0] === 0 &&
      Object.values(table.layout.zones).some((zone) => zone.dealt > HABIT + zone.draws);
    const reach = isFirstMove ? 0 : Math.max(this.turns * size, others * size, widest > 0 ? widest + others : 0);
    const nearEnd =
      table.cursor > this.opening &&
      table.cursor + (unseenDraws ? (this.counted ? 1 : 3) * reach : 0) >= table.deck.length;
    // From a reshuffle on, nothing says where a card should be.
    if (gap === undefined && unseenDraws && (nearEnd || packet.reshuffled)) this.emptied = true;
    if (this.emptied || (gap === undefined && nearEnd)) return undefined;
    // Picking up a whole pile brings cards that were never on top.
    if (gap === undefined && unseenDraws && packet.role === 'own' && size < packet.arrivals.length) return undefined;
    // Cribbage's starter may be cut from anywhere in the stock.
    const isOnlyDraw =
      packet.role === 'drawn' &&
      size === 1 &&
      this.deal.later.every(
        (other) =>
          other === packet || (other.role !== 'own' && other.role !== 'drawn') || this.newCards(other).length === 0,
      );
    if (
      unseenDraws &&
      isOnlyDraw &&
      gap !== undefined &&
      this.handSize === CRIBBAGE_HAND &&
      (draws === 0 || misses > draws)
    )
      return undefined;
    const ours = packet.role === 'own' || packet.role === 'drawn';
    const learned =
      draws + (ours && !this.tableau ? 0 : dealt) >= (ours ? HABIT : 2 * HABIT) + MISS_COST * misses && !packet.resumed;
    // If we saw none of the other seats' moves, it may have been picked up from their discards.
    if (gap === undefined)
      return learned && !(unseenDraws && this.turns === 0 && table.cursor > this.opening) ? 'sure' : 'alert';

    const next = this.nextDraw(index, table.cursor) - table.cursor;
    const [goesBack, goesOn] = [
      next >= 0 && next < gap,
      next > gap && next - gap <= size + 2 * Math.max(reach, SMALL_GAP),
    ];
    if (unseenDraws && !goesBack) {
      if (this.counted && packet.left !== undefined) {
        if (table.cursor + gap < table.deck.length - packet.left) return draws > 1 ? 'quiet' : undefined;
      } else if (gap <= reach || (this.handSize < ONE_DRAW_HAND && goesOn)) return undefined;
      else if (goesOn || gap <= 2 * reach + 1 || (this.handSize < ONE_DRAW_HAND && this.turns + widest > 0))
        return 'alert';
    }
    // Klondike may be set to turn three, and a look at the screen may have been missed.
    if (this.tableau && packet.role !== 'own' && (goesOn || gap === SMALL_GAP)) return 'alert';
    return learned ? 'sure' : 'alert';
  }

  private takeFromStock(packet: Packet, index: number, cards: readonly string[]): void {
    const { table } = this;
    const { deck, cursor, layout, taken } = table;
    const habit = layout.zones[packet.zone];
    const toEnd =
      this.counted && packet.left !== undefined ? deck.length - packet.left - cards.length - cursor : undefined;
    const learned = habit?.gaps.length ? habit.gaps : [0];
    const usual = toEnd === undefined ? learned : [...new Set([0, learned.some(Boolean) ? Math.max(0, toEnd) : 0])];
    const slots = cards.map((card) => table.start + (packet.arrivals.find((each) => each.card === card)?.slot ?? 0));
    const at = (gap: number): number[] | undefined =>
      layout.stock === 'by-place'
        ? slots.every((place, each) => deck[place] === cards[each])
          ? slots
          : undefined
        : (this.run(cards, cursor + gap) ??
          (usual.includes(1) && !this.unseenDraws ? this.run(cards, cursor + gap, true) : undefined));
    const gap =
      usual.find(at) ??
      deck
        .slice(cursor)
        .map((_, each) => each)
        .find(at);
    const isUsual = gap !== undefined && usual.includes(gap);
    // After the first time through a stock that is turned in threes, the cards between come up.
    const passed =
      this.tableau && !isUsual && learned.some(Boolean)
        ? cards.map((card) =>
            deck.findIndex(
              (each, place) => each === card && place >= table.start && place < cursor && !taken.has(place),
            ),
          )
        : [-1];
    const ours = packet.role === 'own' || packet.role === 'drawn';
    const isDrawing =
      ours ||
      (habit
        ? habit.draws > 0 && !(this.unseenDraws && (habit.dealt > 0 || (packet.role === 'theirs' && !packet.whole)))
        : !this.unseenDraws && isUsual);
    const isFar =
      !isDrawing &&
      (gap ?? Number.POSITIVE_INFINITY) > (cursor > this.opening ? this.turns : 0) + this.others + SMALL_GAP;
    // Until something has been drawn from it, the stock may be the hand of a seat that the layout lacks.
    const onlyDealt = isFar && cursor > this.opening && habit?.draws === 0 && habit.dealt > 7;
    if (isFar && (!this.unseenDraws || deck.length - table.start === this.handSize)) table.bits -= 2 * cards.length;
    // No seat can show a card that is still in the stock by the site's own count, or where nobody draws unseen.
    const isStillThere = (card: string): boolean => deck.indexOf(card) >= deck.length - (packet.left ?? this.left);
    const isImpossible =
      !isDrawing &&
      !this.emptied &&
      (this.unseenDraws
        ? this.counted && packet.role === 'theirs' && cards.some(isStillThere)
        : isFar && !this.tableau && cursor > this.opening);
    const weighed =
      isUsual || !passed.includes(-1) || !(isDrawing || onlyDealt)
        ? undefined
        : this.weigh(packet, index, cards.length, gap);
    // Video poker's two ways of drawing agree for as long as the first cards are the ones thrown.
    const isOtherWay =
      weighed === 'sure' &&
      layout.piles.length === 1 &&
      (slots.every((place, each) => deck[place] === cards[each]) || this.run(cards, table.start));
    const certainty = isOtherWay || (isImpossible && !weighed) ? 'alert' : weighed;
    const explained =
      isDrawing &&
      this.unseenDraws &&
      this.handSize !== CRIBBAGE_HAND &&
      (certainty === undefined || certainty === 'quiet');
    table.observed.push({ zone: packet.zone, gap: gap ?? -1, explained, ours });

    if (certainty === undefined) {
      const places = gap === undefined || !passed.includes(-1) ? passed : (at(gap) ?? []);
      const held = (isUsual && isDrawing) || !passed.includes(-1);
      for (const [each, card] of cards.entries())
        this.mark(packet, {
          card,
          place: (places[each] ?? -1) < 0 ? undefined : places[each],
          status: held ? 'held' : 'unchecked',
        });
      if (isUsual && isDrawing) table.bits += cards.length * (Math.log2(table.kinds) - 0.5) - Math.log2(usual.length);
      // A habit that has yet to be learned, such as a burn, moves the stock on too.
      if (
        gap !== undefined &&
        gap <= (isDrawing ? deck.length : !habit && !this.unseenDraws ? SMALL_GAP : -1) &&
        !(isUsual && gap > 13)
      )
        table.cursor = Math.max(cursor, ...places.map((place) => place + 1));
    } else {
      const isFlip = this.tableau && cards.length === 1 && (habit?.dealt ?? 0) > 0;
      const from =
        usual.toSorted(
          (a, b) =>
            overlap(cards, deck.slice(cursor + b, cursor + b + cards.length)) -
            overlap(cards, deck.slice(cursor + a, cursor + a + cards.length)),
        )[0] ?? 0;
      const due = isFlip
        ? this.hidden(packet, cards[0] ?? '')
        : layout.stock === 'by-place'
          ? slots
          : !isDrawing
            ? []
            : cards.map((_, each) => cursor + from + each);
      const missing = due.filter((place) =>
        without(
          due.map((each) => deck[each]),
          cards,
        ).includes(deck[place]),
      );
      const nameable = isFlip ? due.length === 1 : usual.length === 1 || cards.length > 1;
      for (const card of cards) {
        const place = due.find((each) => deck[each] === card && !taken.has(each));
        this.mark(
          packet,
          place === undefined
            ? { card, status: 'stray', certainty, place: nameable ? missing.shift() : undefined }
            : { card, status: 'held', place },
        );
      }
      const moved =
        gap !== undefined && certainty !== 'sure' && (gap <= SMALL_GAP || this.nextDraw(index, cursor) > cursor + gap);
      if (!isFlip && isDrawing) table.cursor = cursor + (moved ? gap : Math.min(from, ...usual)) + cards.length;
    }
    if (isDrawing) [this.turns, this.repeats] = [0, []];
  }

  /** Of one telling's packets, the one with the next card of the stock was drawn first: a double, then the dealer. */
  private takeNext(waiting: Packet[]): Packet {
    const top = this.table.deck[this.table.cursor] ?? '';
    let at = 0;
    while (waiting[at + 1]?.together && !this.newCards(waiting[at] as Packet).includes(top)) at++;
    const [packet] = waiting.splice(this.newCards(waiting[at] as Packet).includes(top) ? at : 0, 1);
    return packet as Packet;
  }

  /** With one deck, the stock cannot give a card that has been seen. */
  private markRepeats(packet: Packet): void {
    const [arrival, other] = packet.arrivals;
    if (
      !arrival ||
      other ||
      this.severalDecks ||
      !this.unseenDraws ||
      this.emptied ||
      packet.resumed ||
      packet.reshuffled
    )
      return;
    const fell = this.counted && packet.left === this.left - 1 && this.left > WIDEST_TURN;
    if (arrival.told === 'twice' || (arrival.told === 'earlier' && packet.role === 'drawn' && fell)) {
      this.mark(packet, {
        card: arrival.card,
        status: 'stray',
        certainty: 'alert',
        place: fell ? this.table.cursor++ : undefined,
      });
    }
  }

  follow(): void {
    const { table } = this;
    if (table.layout.stock === 'far-end') table.turnStock();
    for (const waiting = [...this.deal.later]; waiting.length > 0; ) {
      const packet = this.takeNext(waiting);
      const index = this.deal.later.indexOf(packet);
      // A count that rises from near the end is a reshuffle, which other seats may have made between our turns.
      this.emptied ||=
        this.unseenDraws &&
        this.counted &&
        (this.left === 0 || (this.left <= WIDEST_TURN && (packet.left ?? 0) > this.left));
      if (packet.arrivals.length === 0 && packet.left !== undefined) {
        this.left = packet.left;
        this.emptied ||= packet.left === 0 && this.unseenDraws;
        if (this.counted && !this.emptied) table.cursor = Math.max(table.cursor, table.deck.length - packet.left);
        continue;
      }
      this.markRepeats(packet);
      const fresh = this.newCards(packet);
      if (this.severalDecks)
        this.repeats.push(
          ...without(
            packet.arrivals.map(({ card }) => card),
            fresh,
          ),
        );
      if (packet.role !== 'own' && packet.role !== 'drawn') this.turns += packet.arrivals.length;
      const rest = this.takeDealt(packet, fresh);
      if (rest.length > 0) this.takeFromStock(packet, index, rest);
    }
  }
}

export const followDraws = (table: Table, deal: Deal): void => new Draws(table, deal).follow();
