import { Card } from '../table';

const isRed = ({ suit }) => 'DH'.includes(suit);
export const alternates = (card, onto) => onto.rank === card.rank + 1 && isRed(card) !== isRed(onto);

/** Moves one top card to another pile, if any fits, and turns up the card beneath it. */
export function* shift(piles, fits) {
  for (const [from, pile] of piles.entries()) {
    const card = pile.at(-1);
    const to = piles.findIndex((other) => card && other.length > 0 && fits(card, other.at(-1)));
    if (to < 0) continue;
    piles[to].push(pile.pop());
    const beneath = pile.at(-1);
    const flipped = beneath?.faceDown ? new Card(beneath.name, beneath.place) : undefined;
    if (flipped) pile[pile.length - 1] = flipped;
    yield { verb: 'move', sent: { from, to }, event: { from, to, card, flipped } };
    return;
  }
}
