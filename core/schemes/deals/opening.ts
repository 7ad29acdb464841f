import type { Item } from '../parts/game';
import type { Shoe } from '../parts/shoe';

/** Two cards for the player and two for the house: in turn, or `inPairs` the player's both first. */
export function dealOpening(shoe: Pick<Shoe, 'next'>, inPairs: boolean): [player: Item[], house: Item[]] {
  const [first, second, third, fourth] = [shoe.next(), shoe.next(), shoe.next(), shoe.next()];
  return inPairs
    ? [
        [first, second],
        [third, fourth],
      ]
    : [
        [first, third],
        [second, fourth],
      ];
}
