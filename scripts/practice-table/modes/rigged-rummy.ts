// Rummy dealers who change one card of the second hand, where the player cannot see the rest of the deck.
import { shuffleV2, swap } from '../fairness';
import { RummyDealer } from '../rummy-dealer';

const NONCE = 1;
const PLAYERS_THIRD_CARD = 5;
/** The place in the deck from which each mode takes the card that the player should not have had. */
const TAKEN_FROM = { 'swapped-card': 46, 'rigged-draw': 50 };

export const strayCard = (mode: string, serverSeed: string, clientSeed: string) =>
  shuffleV2(serverSeed, clientSeed, NONCE)[TAKEN_FROM[mode]];

export const RIGGED_RUMMY = {
  'swapped-card': {
    title: 'A swapped card',
    story: 'In the second hand, one of your ten cards comes from deep in the stock.',
    House: class extends RummyDealer {
      shuffle(game, nonce) {
        const deck = super.shuffle(game, nonce);
        return nonce === NONCE ? swap(deck, PLAYERS_THIRD_CARD, TAKEN_FROM['swapped-card']) : deck;
      }
    },
  },
  'rigged-draw': {
    title: 'A rigged draw',
    story: 'In the second hand, your first draw from the stock is not the card that lay on top.',
    House: class extends RummyDealer {
      draw(request) {
        const hand = this.find(request).hands[NONCE];
        if (request.from === 'stock' && hand?.step === 'draw' && hand.stockDraws === 0)
          swap(hand.deck, hand.top, TAKEN_FROM['rigged-draw']);
        return super.draw(request);
      }
    },
  },
};
