import type { Game, Item } from '../parts/game';
import type { Shoe } from '../parts/shoe';
import { dealOpening } from './opening';
import { pips } from './pips';

function total(hand: readonly Item[]): number {
  return hand.reduce<number>((sum, card) => sum + pips(card), 0) % 10;
}

/** For a banker's total of 0 to 6, the values of the player's third card on which the banker draws. */
const BANKER_DRAWS_ON = ['0123456789', '0123456789', '0123456789', '012345679', '234567', '4567', '67'];

export function baccaratGame(shoe: Shoe, inPairs = false): Game {
  return {
    cards: true,
    play({ params }) {
      if (!shoe.refill(params)) return undefined;
      const [player, banker] = dealOpening(shoe, inPairs);
      if (total(player) < 8 && total(banker) < 8) {
        if (total(player) <= 5) player.push(shoe.next());
        const draws =
          player.length === 2
            ? total(banker) <= 5
            : BANKER_DRAWS_ON[total(banker)]?.includes(String(total(player.slice(2))));
        if (draws) banker.push(shoe.next());
      }
      return shoe.overdrawn ? undefined : { player, banker };
    },
    surprise: (agreed) => shoe.surprise(agreed),
  };
}
