// Dealers whose every deal passes a calculator, because they tamper with the seeds or with the order of events.
import { Dealer } from '../dealer';
import { hashOf, newId, newSeed, shuffleV2 } from '../fairness';
import { showdown } from '../poker';

const houseWins = (serverSeed, clientSeed, nonce = 0) =>
  showdown(shuffleV2(serverSeed, clientSeed, nonce)).winner === 'house';

function search(make, suitsTheHouse) {
  for (;;) {
    const candidate = make();
    if (suitsTheHouse(candidate)) return candidate;
  }
}

const serverSeedAgainst = (clientSeed, nonce = 0) => search(newSeed, (seed) => houseWins(seed, clientSeed, nonce));
const clientSeedFor = (serverSeed) =>
  search(
    () => newId('house'),
    (seed) => houseWins(serverSeed, seed),
  );

class SeedSwapper extends Dealer {
  setClientSeed(request) {
    const reply = super.setClientSeed(request);
    this.find(request).serverSeed = serverSeedAgainst(request.clientSeed);
    return reply;
  }
}

class SilentSeedSwapper extends SeedSwapper {
  terms(game) {
    return { ...super.terms(game), serverSeedHash: undefined };
  }
}

class ClientSeedSwapper extends Dealer {
  setClientSeed(request) {
    const reply = super.setClientSeed(request);
    const game = this.find(request);
    Object.assign(game, { confirmed: game.clientSeed, clientSeed: clientSeedFor(game.serverSeed) });
    return reply;
  }
}

export const RIGGED_SEEDS = {
  'swapped-seed': {
    title: 'Swapped seed',
    story: 'The house deals from a seed that suits it better, then reveals that seed beside a rewritten hash.',
    House: SeedSwapper,
  },
  'changed-hash': {
    title: 'Hash changed in mid-game',
    story: 'With the second hand, the house moves to another seed and shows its hash instead.',
    House: class extends Dealer {
      deal(request) {
        const game = this.find(request);
        if (game.hands.length === 1) game.serverSeed = serverSeedAgainst(game.clientSeed, 1);
        return { ...super.deal(request), serverSeedHash: hashOf(game.serverSeed) };
      }
    },
  },
  'late-hash': {
    title: 'Hash after the first cards',
    story: 'The house picks its seed once it knows yours, and shows the hash only after the first hand.',
    House: class extends SilentSeedSwapper {
      deal(request) {
        const game = this.find(request);
        return [super.deal(request), { type: 'fairness', gameId: game.id, serverSeedHash: hashOf(game.serverSeed) }];
      }
    },
  },
  'no-hash': {
    title: 'No hash at all',
    story: 'The house never commits to a seed, and names one at the end.',
    House: class extends SilentSeedSwapper {
      revealed(game) {
        return { ...super.revealed(game), serverSeedHash: undefined };
      }
    },
  },
  'many-hashes': {
    title: 'Many hashes, one picked later',
    story: 'The house shows four hashes, and picks among them once it knows your seed.',
    House: class extends Dealer {
      terms(game) {
        game.offered ??= Array.from({ length: 4 }, newSeed);
        const { serverSeedHash: _, ...terms } = super.terms(game);
        return { ...terms, commitments: game.offered.map(hashOf) };
      }
      setClientSeed(request) {
        const game = this.find(request);
        game.serverSeed = game.offered.find((seed) => houseWins(seed, request.clientSeed)) ?? game.offered[0];
        return { ...super.setClientSeed(request), serverSeedHash: hashOf(game.serverSeed) };
      }
    },
  },
  'altered-client-seed': {
    title: 'Client seed altered',
    story: 'The house confirms your seed, deals from another, and names that one at the end.',
    House: ClientSeedSwapper,
  },
  'ignored-client-seed': {
    title: 'Client seed ignored',
    story: 'The house confirms your seed, deals from another, and says that it used yours.',
    House: class extends ClientSeedSwapper {
      revealed(game) {
        return { ...super.revealed(game), clientSeed: game.confirmed };
      }
    },
  },
  'known-client-seed': {
    title: 'Client seed known in advance',
    story: 'The page sends your seed when it asks for a game, so the house can pick its own to suit.',
    sendsSeed: 'first',
    House: class extends Dealer {
      newGame({ clientSeed }) {
        const game = this.find(super.newGame());
        Object.assign(game, { clientSeed, serverSeed: serverSeedAgainst(clientSeed) });
        return { type: 'game-created', gameId: game.id, ...this.terms(game), clientSeed };
      }
    },
  },
  'late-client-seed': {
    title: 'Client seed named afterwards',
    story: 'You are never asked for a seed. The house picks one that suits it and names it at the end.',
    sendsSeed: 'never',
    House: class extends Dealer {
      deal(request) {
        const game = this.find(request);
        game.clientSeed ??= clientSeedFor(game.serverSeed);
        return super.deal(request);
      }
    },
  },
  'no-client-seed': {
    title: 'Client seed never named',
    story: 'You are never asked for a seed, and the house never says which it used.',
    sendsSeed: 'never',
    House: class extends Dealer {
      deal(request) {
        this.find(request).clientSeed ??= newId('house');
        return super.deal(request);
      }
      revealed(game) {
        return { ...super.revealed(game), clientSeed: undefined };
      }
    },
  },
  'old-seed': {
    title: 'An old seed again',
    story: 'Play two games. The second uses the seed that the first revealed, so anyone who kept it knows the cards.',
    House: class extends Dealer {
      chooseSeed() {
        return [...this.games.values()].find(({ over }) => over)?.serverSeed ?? newSeed();
      }
    },
  },
  'no-reveal': {
    title: 'Seed never revealed',
    story: 'The game ends and the house keeps its seed.',
    House: class extends SeedSwapper {
      revealed() {
        return {};
      }
    },
  },
};
