import type { OutcomeView } from '../../model/audit';
import type { Arrangement } from '../../model/recipe';
import { baccaratGame } from '../deals/baccarat';
import { blackjackGame } from '../deals/blackjack';
import { seatedGame, seatingsFor } from '../deals/seats';
import { videoPokerGame } from '../deals/video-poker';
import type { Draws } from '../parts/draws';
import type { Game } from '../parts/game';
import { holdsCards, Shoe } from '../parts/shoe';
import type { Played } from '../scheme';
import { listGame } from './list';
import { bustGame, curveGame, multiplierGame } from './multiplier';
import { numberGame, rangesToTry } from './number';
import { sumGame } from './sum';

export function gameOf(arrangement: Arrangement, draws: Draws): Game {
  switch (arrangement.kind) {
    case 'number':
      return numberGame(arrangement, draws);
    case 'curve':
      return curveGame(arrangement, draws);
    case 'multiplier':
      return multiplierGame(arrangement, draws);
    case 'bust':
      return bustGame(arrangement, draws);
    case 'sum':
      return sumGame(arrangement, draws);
    case 'list':
      return arrangement.seats
        ? seatedGame(arrangement.seats, listGame(arrangement, draws), new Shoe(arrangement, draws))
        : listGame(arrangement, draws);
    case 'baccarat':
      return baccaratGame(new Shoe(arrangement, draws));
    case 'video-poker':
      return videoPokerGame(new Shoe(arrangement, draws));
    case 'blackjack':
      return blackjackGame(arrangement, new Shoe(arrangement, draws));
  }
}

export function variantsOf(arrangement: Arrangement, round: Played): readonly string[] {
  if (arrangement.kind === 'number') return rangesToTry(arrangement, round).map(String);
  return arrangement.kind === 'list' && arrangement.seats ? seatingsFor(arrangement.seats, round) : [];
}

export function usualView(arrangement: Arrangement): OutcomeView {
  switch (arrangement.kind) {
    case 'number':
      return 'number';
    case 'curve':
    case 'multiplier':
    case 'bust':
      return 'multiplier';
    case 'sum':
      return arrangement.rows ? 'list' : 'number';
    case 'list':
      return holdsCards(arrangement.items) && !arrangement.rows ? 'cards' : 'list';
    default:
      return 'hands';
  }
}
