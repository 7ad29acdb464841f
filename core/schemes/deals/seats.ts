import type { Arrangement } from '../../model/recipe';
import { agrees } from '../parts/compare';
import type { Game } from '../parts/game';
import type { Shoe } from '../parts/shoe';
import { isRecord, listIn } from '../parts/values';
import type { Played } from '../scheme';
import { baccaratGame } from './baccarat';
import { blackjackGame } from './blackjack';
import { videoPokerGame } from './video-poker';

type Seats = NonNullable<Arrangement<'list'>['seats']>;

function seatedBlackjack(shoe: Shoe, inPairs: boolean): Game {
  return {
    surprise: (agreed) => shoe.surprise(agreed),
    play(round, variant) {
      // Once every hand is bust the dealer's cards decide nothing, so the round may show them or not.
      const dealerDrawsAfterBust = listIn(round.outcome, 'dealer').length > 2;
      const dealt = blackjackGame({ dealerDrawsAfterBust }, shoe, inPairs).play(round, variant);
      if (listIn(round.outcome, 'player').length < 2) return dealt;
      // Rounds without a split teach nothing about its order, so a split that differs has no known rule.
      return agrees(dealt, round) ? dealt : undefined;
    },
  };
}

/** The ways to seat a run of cards, likeliest first. */
const SEATINGS: Record<Seats, Record<string, (shoe: Shoe) => Game>> = {
  blackjack: { 'in-pairs': (shoe) => seatedBlackjack(shoe, true), 'in-turn': (shoe) => seatedBlackjack(shoe, false) },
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
  };
}
