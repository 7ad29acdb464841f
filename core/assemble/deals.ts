import type { Zone } from '../model/cards-seen';
import { type Arrival, type Deal, joined, overlap, type Packet, without } from '../model/deal';
import type { RoundEvent } from '../model/events';

/** A hand of up to so many cards may be exchanged whole, as in video poker. */
const DRAW_POKER = 5;
const LARGEST_HAND = 26;
/** Spider's run of thirteen, less one for a copy that it uncovers. */
const RUN = 12;
/** Later cards are followed for this many packets, which is several times a long game of Spider. */
const MAX_PACKETS = 2000;
/** A card that is in two zones at once came to the first of them. */
const ZONE_ORDER = ['theirs', 'own', 'drawn', undefined, 'stock'];

const cardsOf = (zone: Zone | undefined): string[] => joined(zone?.piles);
const count = (cards: readonly string[], card: string): number => cards.filter((other) => other === card).length;
const isHouse = ({ name, role }: Pick<Zone, 'name' | 'role'>): boolean =>
  role === 'theirs' && /bank|dealer|house/i.test(name);
const sourceOf = ({ shown }: RoundEvent): 0 | 1 => (shown ? 1 : 0);

/**
 * Baccarat's third cards, or a dealer's draws, may come in the telling that deals. These are its zones as they were
 * dealt, two cards each, if any has more.
 */
function asDealt(zones: readonly Zone[], own: Zone | undefined): Zone[] | undefined {
  const house = zones.find(isHouse);
  if (!house || own?.piles.length !== 1 || house.piles.length !== 1) return undefined;
  const [ours, theirs] = [cardsOf(own).length, cardsOf(house).length];
  // Three cards each against a dealer is poker.
  const isBaccarat = /bank/i.test(house.name) && ours === 3 && theirs <= 3;
  if (!isBaccarat && !(ours === 2 && theirs > 2)) return undefined;
  return zones.map((zone) => (zone === own || zone === house ? { ...zone, piles: [cardsOf(zone).slice(0, 2)] } : zone));
}

/** A bet that is answered with one card, or with one for each of two sides. */
function isLoneCard({ bet, cards }: RoundEvent): boolean {
  const zones = cards?.zones ?? [];
  const [first] = zones;
  return (
    bet === true && !!first && !first.role && zones.length <= 2 && zones.every((zone) => cardsOf(zone).length === 1)
  );
}

/** Gathers the tellings of one deal, and tells what is new in each. */
export class DealSeen {
  readonly deal: Deal = { hands: [], beside: [], later: [] };
  private readonly seen: string[] = [];
  /** Drawn cards that have not yet been seen in the hand, and cards that have left a tableau. */
  private loose: string[] = [];
  private completed: string[] = [];
  private readonly latest = new Map<string, Zone>();
  /** The player's cards as the network, and as the screen, last told them. */
  private readonly own: (Zone | undefined)[] = [];
  private opening?: RoundEvent;
  /** The zones of the telling before. */
  private previous: string[] = [];
  /** Every telling, if the deal began with a card by itself. */
  private fromLoneCard?: RoundEvent[];

  /** `before`: the deal that came before, whose zones a site without labels will use again. */
  constructor(private readonly before?: DealSeen) {}

  /** The player's cards in a telling: the zone that is called so, or that held them before, or else the largest. */
  ownZone(event: RoundEvent): Zone | undefined {
    const zones = event.cards?.zones ?? [];
    const name = (this.own[sourceOf(event)] ?? this.before?.own[sourceOf(event)])?.name;
    const ours = zones.filter(({ role }) => role !== 'theirs' || !zones.some((zone) => zone.role === 'own'));
    const named =
      ours.find((zone) => zone.name === name) ??
      ours.find(({ role }) => role === 'own') ??
      ours.find((zone) => zone.name === this.before?.deal.hands[0]?.name);
    if (named || name !== undefined) return named;
    const hands = zones.filter(
      (zone) =>
        zone.role !== 'stock' &&
        zone.role !== 'drawn' &&
        cardsOf(zone).length > 1 &&
        zone.piles.every((pile) => pile.length <= LARGEST_HAND),
    );
    return hands.toSorted(
      (a, b) => Number(a.role === 'theirs') - Number(b.role === 'theirs') || cardsOf(b).length - cardsOf(a).length,
    )[0];
  }

  get hasHand(): boolean {
    return this.deal.hands.length > 0;
  }

  /** How many of the telling's cards this deal has not had. */
  strangers(event: RoundEvent): string[] {
    return (this.ownZone(event) ? cardsOf(this.ownZone(event)) : (event.cards?.zones.flatMap(cardsOf) ?? [])).filter(
      (card) => !this.seen.includes(card),
    );
  }

  /** Whether the player's cards in a telling are those of another deal. `renumbered`: its number says so too. */
  isOver(event: RoundEvent, renumbered: boolean): boolean {
    const [now, was, { opening }] = [this.ownZone(event), this.own[sourceOf(event)], this];
    const dealt = this.deal.hands[0];
    if (!now || !dealt || !opening) return renumbered;
    if (!was) return renumbered && this.strangers(event).length > 0;
    const [size, held] = [cardsOf(now).length, cardsOf(was).length];
    // FreeCell shows all 52 cards in every deal, so a tableau is compared pile by pile.
    const kept = now.piles.reduce((sum, pile, at) => sum + overlap(pile, was.piles[at] ?? []), 0);
    if (size <= 2 && held > 2 && size === cardsOf(dealt).length && (renumbered || event.bet)) return true;
    if (event.bet && event.form === opening.form && JSON.stringify(event.cards) === JSON.stringify(opening.cards))
      return true;
    // Two cards come again once in 1,326 deals. Then the board has been cleared.
    const isCleared = this.deal.later.length > 0 && event.cards?.zones.length === 1;
    if (kept === size) return size <= 2 && isCleared && event.bet === true && event.form === opening.form;
    const sameShape =
      now.piles.length === dealt.piles.length && now.piles.every((pile, at) => pile.length === dealt.piles[at]?.length);
    // A deal that was first seen in its middle had fewer cards.
    if (!sameShape)
      return (
        size > cardsOf(dealt).length && now.piles.length === 1 && kept < Math.min(held, size / 2) && size - kept > 2
      );
    // Blackjack's two cards are the same deal for as long as both stay on the table, as after a split.
    if (size <= 2)
      return (
        renumbered || event.bet === true || without(cardsOf(was), event.cards?.zones.flatMap(cardsOf) ?? []).length > 0
      );
    if (size - kept < 2) return false;
    const undrawn = size <= DRAW_POKER && held === size && this.seen.length === size;
    const asksAgain = event.bet && (event.verb !== opening.verb || event.form === opening.form);
    // Two deals of five share a card in one place once in ten times, so that shows a draw only where there has been one.
    const inPlace = cardsOf(now).filter((card, slot) => card === cardsOf(was)[slot]).length;
    const heldInPlace =
      (inPlace === kept && inPlace >= (this.before?.deal.later.length ? 1 : 2)) ||
      (event.hand !== undefined && event.hand === opening.hand);
    const isDraw = event.shown
      ? heldInPlace
      : event.request !== undefined && (event.form !== opening.form || opening.request === undefined);
    if (undrawn && !renumbered && !asksAgain && isDraw) return false;
    return renumbered || held <= 2 || held - kept >= Math.max(2, 0.4 * held);
  }

  add(event: RoundEvent, reshuffled: boolean): void {
    const { deal, latest } = this;
    if (event.recap && this.hasHand) return;
    deal.unread ??= event.cards?.unread;
    if (!this.opening && isLoneCard(event) && !this.ownZone(event)) this.fromLoneCard = [];
    this.fromLoneCard?.push(event);
    const own = this.ownZone(event);
    const dealt = this.hasHand ? undefined : asDealt(event.cards?.zones ?? [], own);
    if (dealt) this.add({ ...event, cards: { zones: dealt } }, reshuffled);
    const zones = (event.cards?.zones ?? []).map((zone): Zone => (zone === own ? { ...zone, role: 'own' } : zone));
    const hand = zones.find(({ name }) => name === own?.name);
    if (!this.hasHand) {
      for (const zone of zones) {
        // A hand is often sent twice, by itself and among the seats.
        const isCopy =
          zone !== hand &&
          zone.role !== 'theirs' &&
          zone.piles.length === 1 &&
          without(cardsOf(zone), [...this.seen, ...cardsOf(hand)]).length === 0;
        if (!isCopy) (zone === hand ? deal.hands : deal.beside).push(zone);
        if (!isCopy && zone.role !== 'stock' && zone.piles.every((pile) => pile.length <= LARGEST_HAND))
          this.seen.push(...cardsOf(zone));
      }
      [this.opening, deal.left] = [event, event.cards?.left ?? deal.left];
    } else if (deal.later.length < MAX_PACKETS) {
      // The screen's first word on a deal that has not moved yet is a second telling of the hand.
      const second =
        event.shown &&
        !this.own[1] &&
        cardsOf(hand).length === cardsOf(deal.hands[0]).length &&
        deal.later.every(({ role }) => role === 'theirs');
      if (hand && second) deal.hands.push(hand);
      const resumed = event.page !== this.opening?.page || event.recap || undefined;
      const first = deal.later.length;
      for (const zone of zones.toSorted((a, b) => ZONE_ORDER.indexOf(a.role) - ZONE_ORDER.indexOf(b.role))) {
        const isStock =
          zone.role === 'stock' || (zone.role === undefined && zone.piles.some((pile) => pile.length > LARGEST_HAND));
        const arrivals = isStock || (second && zone === hand) ? [] : this.arrivals(zone, zones);
        if (arrivals.length > 0)
          deal.later.push({
            zone: zone === hand ? `own ${sourceOf(event)}` : zone.name,
            role: zone.role,
            arrivals,
            piles: zone.piles.length,
            whole: this.isWhole(zone),
            left: event.cards?.left,
            resumed,
            reshuffled,
            together: deal.later.length > first || undefined,
            afterRun: this.completed.length > 0 || undefined,
          });
      }
      if (event.cards?.left !== undefined)
        deal.later.push({ zone: 'left', arrivals: [], piles: 0, whole: false, left: event.cards.left });
    }
    for (const zone of zones) latest.set(zone.name, zone);
    this.previous = zones.map(({ name }) => name);
    if (hand) this.own[sourceOf(event)] = hand;
  }

  /**
   * The deal once it has all been told. In hi-lo a bet is answered with one card and the rest come one by one, so where
   * no hand was dealt at once, that card was the hand.
   */
  finished(): Deal {
    const [first, ...rest] = this.fromLoneCard ?? [];
    const [lone, ...beside] = first?.cards?.zones ?? [];
    const [hand] = this.deal.hands;
    const unseen = without(cardsOf(hand), this.deal.beside.flatMap(cardsOf));
    if (!first || !lone || unseen.length > 1 || cardsOf(hand).length > 2) return this.deal;
    const again = new DealSeen();
    const name = lone.name === hand?.name ? lone.name : 'first card';
    again.add({ ...first, cards: { ...first.cards, zones: [{ ...lone, name, role: 'own' }, ...beside] } }, false);
    for (const event of rest) again.add(beside.length > 0 ? event : again.asDraw(event), false);
    return again.deal;
  }

  /** Hi-lo has no other seats, so a new card that comes by itself was drawn, whatever it is called. */
  private asDraw(event: RoundEvent): RoundEvent {
    const zones = event.cards?.zones ?? [];
    const turned = zones.findIndex((zone) => without(cardsOf(zone), this.seen).length > 0);
    if (turned < 0 || zones.some((zone) => zone.role || cardsOf(zone).length !== 1)) return event;
    const marked = zones.map((zone, at): Zone => (at === turned ? { ...zone, role: 'drawn' } : zone));
    return { ...event, cards: { ...event.cards, zones: marked } };
  }

  /** Whether a zone is told whole each time, as a hand or a board is, rather than card by card. */
  private isWhole(zone: Zone): boolean {
    const was = cardsOf(this.latest.get(zone.name));
    // With two decks, one draw may bring the same card as the last.
    if (zone.role === 'drawn' && was.length < 3 && !this.previous.includes(zone.name)) return false;
    // In a run of single cards from a shoe, one may be the same as the last.
    if (zone.role !== 'own' && cardsOf(zone).length === 1 && cardsOf(this.deal.hands[0]).length === 1) return false;
    return was.length > 0 && (zone.role === 'own' || overlap(was, cardsOf(zone)) >= Math.max(1, was.length - 1));
  }

  /** No card passes between the player and the house, so a copy that the other side holds does not make this one old. */
  private copiesOpposite(zone: Zone, beside: readonly Zone[], card: string): number {
    const dealt = cardsOf(this.deal.hands[0]);
    // In poker the seat called "dealer" may be the player's own.
    const isOpponent = (other: Zone): boolean =>
      isHouse(other) && without(dealt, cardsOf(this.latest.get(other.name) ?? other)).length > 0;
    // A card that was told by itself, as a hit may be, has had its place in the stock already.
    const cameAlone = ({ zone: name, role, arrivals }: Packet): boolean =>
      role !== 'own' && !isHouse({ name, role }) && arrivals.some((each) => each.card === card);
    if (dealt.length >= DRAW_POKER || this.deal.later.some(cameAlone)) return 0;
    const houses = [...this.latest.values(), ...beside].filter(isOpponent);
    const opposite = zone.role === 'own' ? houses : houses.includes(zone) ? this.own : [];
    return Math.max(0, ...opposite.filter(Boolean).map((other) => count(cardsOf(other), card)));
  }

  private arrivals(zone: Zone, beside: readonly Zone[]): Arrival[] {
    const whole = this.isWhole(zone);
    const before = whole ? this.latest.get(zone.name) : undefined;
    const was = cardsOf(before);
    const cards = cardsOf(zone);
    // A site may answer a draw with the card and the hand, or with the whole hand under the name of the draw.
    const isOwnCopy = (other: Zone): boolean =>
      zone.role !== 'own' &&
      (zone.role !== 'drawn' ||
        beside.includes(other) ||
        overlap(cards, cardsOf(other)) * 10 >= cardsOf(other).length * 9);
    const around = [...this.latest.values(), ...beside.filter(({ role }) => role === 'theirs' || role === 'own')];
    const sources = around.filter(
      (other) =>
        other.name !== zone.name &&
        other.role !== 'stock' &&
        (other.role === 'own' ? isOwnCopy(other) : other.role !== 'drawn' || zone.role !== 'drawn'),
    );
    // A card that still lies in the discard pile has not been picked up from it.
    const stays = ({ name, role }: Zone): string[] =>
      cardsOf(beside.find((now) => now.name === name && role !== 'own' && role !== 'drawn' && this.isWhole(now)));
    const nearby = [
      ...(zone.role === 'drawn' ? [] : this.loose),
      ...sources.flatMap((other) => without(cardsOf(other), stays(other))),
    ];
    // Of a hand, a draw or a tableau we know where a card can come from. Any other zone may repeat any card.
    const isFollowed = zone.role === 'own' ? whole : zone.role === 'drawn';
    const fresh = without(cards, was);
    // An undo brings a run back whole.
    if (fresh.length >= RUN) nearby.push(...this.completed);
    const discards = sources.filter(({ name }) => /discard/i.test(name)).flatMap(stays);
    const arrivals: Arrival[] = [];
    for (const [pile, held] of zone.piles.entries()) {
      const added = without(held, before?.piles[pile] ?? []);
      for (const card of added.filter((each) => fresh.includes(each))) {
        if (!fresh.includes(card)) continue;
        fresh.splice(fresh.indexOf(card), 1);
        const placed = count(was, card) + arrivals.filter((other) => other.card === card).length;
        const earlier =
          count(this.seen, card) > placed + this.copiesOpposite(zone, beside, card) ||
          (zone.role === 'own' && count(this.loose, card) > 0);
        const piles = zone.piles.flatMap((other, at) => (at === pile || other.at(-1) === card ? [at] : []));
        arrivals.push({
          card,
          piles,
          slot: held.lastIndexOf(card),
          told: !earlier
            ? undefined
            : !isFollowed || nearby.includes(card)
              ? 'nearby'
              : discards.includes(card)
                ? 'twice'
                : 'earlier',
        });
      }
    }
    const arrived = arrivals.map(({ card }) => card);
    // Spider's row is all new, whichever of its cards have copies on the table.
    const isRow = zone.role === 'drawn' && !whole && arrived.length > DRAW_POKER;
    const news = isRow ? arrived : arrivals.filter(({ told }) => told !== 'nearby').map(({ card }) => card);
    this.seen.push(...news);
    const gone = zone.role === 'own' && zone.piles.length > 1 ? without(was, cards) : [];
    if (gone.length >= RUN) this.completed = [...this.completed, ...gone];
    if (zone.role === 'own') this.loose = [...without(this.loose, arrived), ...(gone.length < RUN ? gone : [])];
    else if (zone.role !== 'theirs' && !whole) this.loose.push(...news);
    return arrivals;
  }
}
