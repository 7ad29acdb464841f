import { type Deal, overlap, type Packet } from '../model/deal';
import type { ZoneHabit } from '../model/knowledge';
import { isTableau, type Mark, type Table } from './card-table';

/** Seats with hands this large draw out of sight. */
const DRAWING_HAND = 5;
const SPIDER_ROW = 8;
const NO_HABIT: ZoneHabit = { draws: 0, gaps: [], dealt: 0 };

export const isOurs = ({ role }: Packet): boolean => role === 'own' || role === 'drawn';

/** A deal after its opening: what kind of game it is, how far it has got, and where a card could come from now. */
export class Play {
  readonly tableau: boolean;
  readonly others: number;
  readonly handSize: number;
  /** Other seats take cards from the stock that we never see. */
  readonly unseenDraws: boolean;
  readonly severalDecks: boolean;
  /** The site's count of the stock agrees with the layout, so it shows what others have drawn. */
  readonly counted: boolean;
  /** The stock's latest count. */
  left: number;
  /** Cards that other seats have shown since our last draw. */
  turns = 0;
  /** Cards that we took for ones seen before. Where the deck has copies, each may have come from the stock instead. */
  repeats: string[] = [];
  /** The stock has run out or been reshuffled, so nothing says where a card should be. */
  emptied = false;
  /** So many cards came at once that another deal may have begun unnoticed. */
  mayBeOver = false;
  private readonly opening: number;

  constructor(
    readonly table: Table,
    readonly deal: Deal,
  ) {
    const { layout, deck, start, cursor, kinds } = table;
    this.tableau = isTableau(layout);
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

  /** Until something has been drawn, the stock cannot have run out, and may be the hand of a seat that we lack. */
  get hasDrawn(): boolean {
    return this.table.cursor > this.opening;
  }

  habitOf({ zone }: Packet): ZoneHabit {
    return this.table.layout.zones[zone] ?? NO_HABIT;
  }

  newCards({ arrivals, role }: Packet): string[] {
    const all = arrivals.map(({ card }) => card);
    const { deck, cursor } = this.table;
    const isRow = this.severalDecks && all.length >= SPIDER_ROW;
    if (isRow && overlap(all, deck.slice(cursor, cursor + all.length)) >= all.length - 2) return all;
    // Two cards that are drawn together come from the same place.
    if (this.severalDecks && role === 'drawn' && all.length === 2 && arrivals.some(({ told }) => told !== 'nearby'))
      return all;
    return arrivals.filter(({ told }) => !told || (told !== 'nearby' && this.severalDecks)).map(({ card }) => card);
  }

  /** The places that were dealt out of sight and could give this card: any seat's, or the top of a pile. */
  hidden(packet: Packet, card: string): number[] {
    const { layout, taken, dealt, start, cursor } = this.table;
    const isUnseen = (place: number): boolean => !taken.has(place);
    if (!this.tableau) {
      const places = dealt.filter(isUnseen);
      for (let place = start; this.unseenDraws && place < cursor; place++) if (isUnseen(place)) places.push(place);
      return places;
    }
    const arrival =
      packet.piles === layout.piles.length ? packet.arrivals.find((each) => each.card === card) : undefined;
    const piles = layout.piles.filter((_, at) => arrival?.piles.includes(at) ?? true);
    return piles.flatMap((pile) =>
      pile
        .filter(isUnseen)
        .slice(packet.afterRun ? -2 : -1)
        .reverse(),
    );
  }

  /** The places that the cards take in a run of the stock; `burns`: one card may be passed over before each. */
  run(cards: readonly string[], from: number, burns = false): number[] | undefined {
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

  /** Video poker may lay each card's replacement as many places into the stock as the card is into the hand. */
  placesBehind({ arrivals }: Packet, cards: readonly string[]): number[] {
    return cards.map((card) => this.table.start + (arrivals.find((each) => each.card === card)?.slot ?? 0));
  }

  isAt(cards: readonly string[], places: readonly number[]): boolean {
    return places.every((place, at) => this.table.deck[place] === cards[at]);
  }

  /** How far past the top of the stock our next draw after this packet lies. Below 0: there is none. */
  gapOfNextDraw(packet: Packet): number {
    const { later } = this.deal;
    const next = later.slice(later.indexOf(packet) + 1).find((each) => isOurs(each) && this.newCards(each).length > 0);
    const { deck, cursor } = this.table;
    return (next ? deck.indexOf(this.newCards(next)[0] ?? '', cursor) : -1) - cursor;
  }

  mark({ role }: Packet, { card, place, status, certainty }: Omit<Mark, 'group'>): void {
    const group = role === 'theirs' || (role === undefined && status === 'unchecked') ? 'others' : 'drawn';
    this.table.mark({ card, place, status, certainty, group, later: true });
  }
}
