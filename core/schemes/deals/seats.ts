import type { Arrangement } from '../../model/recipe';
import type { Game } from '../parts/game';
import type { Shoe } from '../parts/shoe';
import { isRecord } from '../parts/values';
import type { Played } from '../scheme';
import { baccaratGame } from './baccarat';
import { HOUSES, seatedBlackjack } from './seated-blackjack';
import { videoPokerGame } from './video-poker';

type Seats = NonNullable<Arrangement<'list'>['seats']>;

/** The ways to seat a run of cards, likeliest first. */
const SEATINGS: Record<Seats, Record<string, (shoe: Shoe) => Game>> = {
  blackjack: Object.fromEntries(HOUSES.map(([name, house]) => [name, (shoe) => seatedBlackjack(shoe, house)])),
  baccarat: { 'in-turn': (shoe) => baccaratGame(shoe, false), 'in-pairs': (shoe) => baccaratGame(shoe, true) },
  'video-poker': {
    'refill-in-order': (shoe) => videoPokerGame(shoe, false),
    'refill-by-place': (shoe) => videoPokerGame(shoe, true),
  },
};

export function seatingsFor(seats: Seats, round: Played): string[] {
  return isRecord(round.outcome) ? Object.keys(SEATINGS[seats]) : [];
}

/** For an operator that publishes the run of cards but not who gets which: a round given as hands is a fit. */
export function seatedGame(seats: Seats, flat: Game, shoe: Shoe): Game {
  const games = new Map(Object.entries(SEATINGS[seats]).map(([name, make]) => [name, make(shoe)]));
  const [likeliest = ''] = games.keys();
  let game: Game | undefined;
  return {
    cards: true,
    play(round, variant = likeliest) {
      game = isRecord(round.outcome) ? games.get(variant) : flat;
      return game?.play(round, variant);
    },
    surprise: (agreed) => game?.surprise(agreed) ?? 0,
    settles: () => game === flat,
    isNearMiss: (got, result) => game?.isNearMiss?.(got, result) ?? false,
  };
}
