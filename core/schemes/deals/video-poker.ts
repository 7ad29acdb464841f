import type { Outcome } from '../../model/values';
import type { Game, Item } from '../parts/game';
import type { Shoe } from '../parts/shoe';
import { isRecord, listIn, wholeOf } from '../parts/values';

const PLACES = [0, 1, 2, 3, 4];

/** Discards are replaced from left to right with the next cards, or `byPlace` each with the card five places on. */
export function videoPokerGame(shoe: Shoe, byPlace = false): Game {
  let finalUnseen = false;
  return {
    cards: true,
    play({ params, outcome, open }): Outcome | undefined {
      if (!shoe.refill(params)) return undefined;
      const dealt = PLACES.map(() => shoe.next());
      const stated = params?.held;
      finalUnseen = !isRecord(outcome) || outcome.final === undefined;
      if (finalUnseen && (stated === undefined || open)) return shoe.overdrawn ? undefined : { dealt };
      // A deck has one of each card, so one that stayed in its place was held.
      const given = stated ?? PLACES.filter((place) => listIn(outcome, 'final')[place] === dealt[place]);
      if (!Array.isArray(given)) return undefined;
      const held = given.map((place) => wholeOf(place, 0, 4));
      const showsStock = listIn(outcome, 'stock').length > 0;
      const stock = byPlace || showsStock ? PLACES.map(() => shoe.next()) : [];
      let drawn = 0;
      const draw = (place: number): Item => stock[byPlace ? place : drawn++] ?? shoe.next();
      const final = dealt.map((card, place) => (held.includes(place) ? card : draw(place)));
      if (shoe.overdrawn || held.includes(undefined)) return undefined;
      return showsStock ? { dealt, final, stock } : { dealt, final };
    },
    surprise: (agreed) => shoe.surprise(agreed),
    // A record without the draw leaves it unchecked, and contradicts nothing.
    settles: (path) => !(finalUnseen && path === 'final'),
  };
}
