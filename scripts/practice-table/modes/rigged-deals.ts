// Dealers who tamper with the cards, or keep them out of sight.
import { Dealer, HANDS } from '../dealer';
import { newSeed, shuffleV1, shuffleV2, swap } from '../fairness';

/** In the second hand, the player's third card changes places with one deep in the stock. */
export const STACKED = { nonce: 1, places: [2, 40] };

export class FaceDownDealer extends Dealer {
  shownCards() {
    return {};
  }
}

export const RIGGED_DEALS = {
  'stacked-hand': {
    title: 'Stacked hand',
    story: 'In the second hand, your third card is swapped for one from the stock.',
    House: class extends Dealer {
      shuffle(game, nonce) {
        const deck = super.shuffle(game, nonce);
        return nonce === STACKED.nonce ? swap(deck, ...STACKED.places) : deck;
      }
    },
  },
  'older-shuffle': {
    title: 'Another shuffle version',
    story: 'The house announces shuffle v2 and deals with the biased v1.',
    House: class extends Dealer {
      shuffle(game, nonce) {
        return shuffleV1(game.serverSeed, game.clientSeed, nonce);
      }
    },
  },
  'biased-shuffle': {
    title: 'A biased shuffle',
    story: 'The house openly deals with shuffle v1, which favours some cards.',
    House: class extends Dealer {
      terms(game) {
        return { ...super.terms(game), scheme: 'suited/shuffle-v1', shuffleVersion: 1 };
      }
      shuffle(game, nonce) {
        return shuffleV1(game.serverSeed, game.clientSeed, nonce);
      }
    },
  },
  'secret-shuffle': {
    title: 'A secret shuffle',
    story: 'The seed opens the hash, but the house names no rule and the cards owe nothing to the seeds.',
    House: class extends Dealer {
      terms(game) {
        return { ...super.terms(game), scheme: undefined, shuffleVersion: undefined };
      }
      shuffle(game, nonce) {
        return shuffleV2(newSeed(), game.clientSeed, nonce);
      }
    },
  },
  'bottom-deal': {
    title: 'Dealing from the middle',
    story: 'Play two games. You see only your own cards, and in the sixth hand two come from the middle of the deck.',
    House: class extends Dealer {
      shuffle(game, nonce) {
        const deck = super.shuffle(game, nonce);
        return this.games.size > 1 && nonce === HANDS - 1 ? swap(swap(deck, 1, 23), 3, 37) : deck;
      }
      shownCards(deck) {
        return { cards: deck.slice(0, 5) };
      }
    },
  },
  'hidden-cards': {
    title: 'Cards never shown',
    story: 'The house tells you who won each hand and shows no cards.',
    House: FaceDownDealer,
  },
  'cards-afterwards': {
    title: 'Cards shown only afterwards',
    story: 'The cards stay face down, and the house gives its account of them after the reveal.',
    House: class extends FaceDownDealer {
      finish(request) {
        const game = this.find(request);
        for (const hand of game.hands) hand.deck = this.shuffle(game, hand.nonce);
        return [super.finish(request), this.history()];
      }
    },
  },
};
