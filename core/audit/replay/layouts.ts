const MAX_SEATS = 8;

const KLONDIKE: Record<string, number[]> = {
  'klondike-rows': [0, 7, 13, 18, 22, 25, 27],
  'klondike-columns': [0, 2, 5, 9, 14, 20, 27],
};

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const isOwnWay = (way: string): boolean => way.startsWith('places-');

/** The usual ways of dealing so many cards to one seat. */
export function usualWays(cards: number): string[] {
  const rounds = range(MAX_SEATS - 1).map((extra) => `round-${extra + 2}`);
  return ['block', ...rounds, ...(cards === 7 ? Object.keys(KLONDIKE) : [])];
}

/** A way of dealing that gives these places, wherever it starts. */
export function ownWay(places: readonly number[]): string {
  const sorted = places.toSorted((a, b) => a - b);
  return `places-${sorted.map((place) => place - (sorted[0] ?? 0)).join('.')}`;
}

/** For each seat, the places that it is dealt, counted from the end of the deck that is dealt first. */
function seatsOf(way: string, cards: number, deckSize: number): number[][] {
  const tableau = KLONDIKE[way];
  if (tableau) return [tableau];
  if (way === 'block') return range(MAX_SEATS).map((seat) => range(cards).map((card) => seat * cards + card));
  if (isOwnWay(way)) {
    const steps = way.slice('places-'.length).split('.').map(Number);
    return range(deckSize).map((start) => steps.map((step) => start + step));
  }
  const players = Math.min(MAX_SEATS, Number(way.slice('round-'.length)));
  return range(players).map((seat) => range(cards).map((card) => seat + card * players));
}

/** Each card's place among `places`, or -1. Copies of a card take a place each. */
export function locate(cards: readonly unknown[], deck: readonly string[], places = range(deck.length)): number[] {
  const free = new Set(places);
  return cards.map((card): number => {
    const place = places.find((place) => free.has(place) && deck[place] === card) ?? -1;
    free.delete(place);
    return place;
  });
}

/** The cards' places, if some seat is dealt exactly them. A hand may have been sorted; a tableau may not. */
export function seatPlaces(
  cards: readonly unknown[],
  deck: readonly string[],
  way: string,
  end: string,
): number[] | undefined {
  for (const seat of seatsOf(way, cards.length, deck.length)) {
    const places = end === 'front' ? seat : seat.map((place) => deck.length - 1 - place);
    if (!cards.includes(deck[places[0] ?? -1])) continue;
    const found = locate(cards, deck, places);
    if (!found.includes(-1) && (!(way in KLONDIKE) || found.every((place, card) => place === places[card])))
      return found;
  }
  return undefined;
}

/** How unlikely it is, in whole bits, that so many cards lie in given places by chance. */
export function layoutBits(cards: number, deck: readonly string[], way: string): number {
  const copies = deck.length / new Set(deck).size;
  const bitsOfCard = (card: number): number =>
    Math.log2((deck.length - card) / copies / (way in KLONDIKE ? 1 : card + 1));
  return Math.max(0, Math.ceil(range(cards).reduce((bits, card) => bits + bitsOfCard(card), 0)));
}
