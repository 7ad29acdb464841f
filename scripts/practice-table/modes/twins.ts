// Honest houses that look, on the wire, like one of the rigged ones.
import { setTimeout } from 'node:timers/promises';
import { Croupier } from '../croupier';
import { Dealer } from '../dealer';
import { newId, newSeed, shuffleV2 } from '../fairness';
import { cardValue } from '../poker';

export const TWIN_DEALERS = {
  'two-tabs': {
    title: 'Two tabs',
    story: 'Open this page in a second tab and play both games at once.',
    House: Dealer,
  },
  reload: {
    title: 'Reload in mid-game',
    story: 'Reload between hands. The house sends the game so far again.',
    House: Dealer,
  },
  'enabled-late': {
    title: 'Enabled in mid-game',
    story: 'Deal a hand first, then enable Fair Witness, reload and play on.',
    House: Dealer,
  },
  'resent-reply': {
    title: 'Replies sent twice',
    story: 'Every hand arrives twice, and the first arrives once more at the end.',
    House: class extends Dealer {
      deal(request) {
        const reply = super.deal(request);
        return [reply, reply];
      }
      finish(request) {
        const game = this.find(request);
        return [super.finish(request), { type: 'hand-dealt', gameId: game.id, ...game.hands[0] }];
      }
    },
  },
  'history-again': {
    title: 'History loaded again',
    story: 'After every move the house sends your past games again, with their seeds and cards.',
    House: class extends Dealer {
      deal(request) {
        return [super.deal(request), this.history()];
      }
      finish(request) {
        return [super.finish(request), this.history()];
      }
    },
  },
  'shared-table': {
    title: 'Shared table',
    story: 'Three people sit here, and the table deals from the client seed of another.',
    House: class extends Dealer {
      setClientSeed(request) {
        const game = this.find(request);
        const reply = super.setClientSeed({ ...request, clientSeed: newId('north') });
        return { ...reply, ...this.terms(game) };
      }
      terms(game) {
        return { ...super.terms(game), players: [{ seat: 'north' }, { seat: 'east' }, { seat: 'south' }] };
      }
    },
  },
  challenge: {
    title: 'Replayed challenge',
    story: 'Every game is the same challenge, with the same seeds and the same cards.',
    sendsSeed: 'never',
    House: class extends Dealer {
      challenge = { challengeId: newId('challenge'), serverSeed: newSeed(), clientSeed: newId('challenge') };
      chooseSeed() {
        return this.challenge.serverSeed;
      }
      terms(game) {
        game.clientSeed = this.challenge.clientSeed;
        return { ...super.terms(game), ...this.challenge };
      }
    },
  },
  'single-player': {
    title: 'Single-player game',
    story: 'The seed arrives with its hash, as in a game that runs in your browser.',
    House: class extends Dealer {
      terms(game) {
        return { ...super.terms(game), serverSeed: game.serverSeed };
      }
    },
  },
  rematch: {
    title: 'Rematch at one table',
    story: 'Games have no id of their own. Each new one has a new hash under the same table id.',
    House: class extends Dealer {
      names() {
        return { tableId: 'table-7' };
      }
      find() {
        return super.find({ gameId: [...this.games.keys()].at(-1) });
      }
    },
  },
  'sorted-hand': {
    title: 'Sorted hand',
    story: 'You get only your own five cards, sorted by rank.',
    House: class extends Dealer {
      shownCards(deck) {
        return { cards: deck.slice(0, 5).sort((a, b) => cardValue(a) - cardValue(b)) };
      }
    },
  },
  'reshuffled-stock': {
    title: 'Reshuffled stock',
    story: 'After each deal the cards are shuffled again into a new stock, by a rule that the house does not publish.',
    House: class extends Dealer {
      deal(request) {
        const reply = super.deal(request);
        const { gameId, nonce } = reply;
        return [reply, { type: 'stock-reshuffled', gameId, nonce, deck: shuffleV2(reply.deck.join(), 'stock', nonce) }];
      }
    },
  },
  'unnamed-scheme': {
    title: 'Shuffle not named',
    story: 'The house does not say how it shuffles. The first game teaches the rule, and the second is held to it.',
    House: class extends Dealer {
      terms(game) {
        return { ...super.terms(game), scheme: undefined, shuffleVersion: undefined };
      }
    },
  },
};

export const TWIN_WHEELS = {
  'other-device': {
    title: 'Play on another device',
    story: 'Before your second bet, you place two more from your phone.',
    House: class extends Croupier {
      bet(request) {
        if (this.pair.nonce === 1) for (const colour of ['red', 'black']) super.bet({ colour });
        return super.bet(request);
      }
    },
  },
  'rotated-elsewhere': {
    title: 'Rotation on another device',
    story: 'Before your third bet, you rotate the seeds from your phone. This page is not told until you rotate here.',
    House: class extends Croupier {
      betsPlaced = 0;
      bet(request) {
        if (++this.betsPlaced === 3) super.rotate({ clientSeed: newId('phone') });
        return super.bet(request);
      }
      rotate(request) {
        return [super.rotate(request), this.history()];
      }
    },
  },
  'reordered-replies': {
    title: 'Replies out of order',
    story: 'Bet on both colours. The bets go out together, and the first is answered last.',
    House: class extends Croupier {
      async bet(request) {
        const reply = super.bet(request);
        if (reply.nonce % 2 === 0) await setTimeout(200);
        return reply;
      }
    },
  },
  'old-seed-new-hash': {
    title: 'Old seed beside the new hash',
    story: 'The reply to a rotation has the retired seed right beside the new pair’s hash.',
    House: class extends Croupier {
      rotate(request) {
        const { previous, ...reply } = super.rotate(request);
        return { ...reply, revealedServerSeed: previous.serverSeed };
      }
    },
  },
  'other-players': {
    title: 'Other players’ bets',
    story: 'After each of your bets comes a stranger’s, in the same shape and with that player’s seeds.',
    House: class extends Croupier {
      bet(request) {
        const reply = super.bet(request);
        const stranger = new Croupier();
        stranger.pair.nonce = reply.nonce;
        const bet = { ...stranger.bet(request), ...stranger.revealed(stranger.pair) };
        return [reply, { ...bet, type: 'live-bet', user: { name: 'marguerite_88' } }];
      }
    },
  },
};
