import { ACCOUNT, Casino, PRIVATE } from './casino';
import { asObject, Blackjack, BY_RANK, baccarat, drawPoker, scaled, stream, takeOut, upTo } from './rules';

const GEMS = ['green', 'purple', 'yellow', 'red', 'cyan', 'orange', 'blue'];
const anyCard = (words) => BY_RANK[scaled(words, 52)];

const ONE_STEP = {
  dice: (words, rigged) => ({ result: ((scaled(words, 10001) + (rigged ? 5000 : 0)) % 10001) / 100, target: 50.5 }),
  limbo: (words) => ({ result: Math.max(1, (0.99 * 2 ** 24) / (scaled(words, 2 ** 24) + 1)) }),
  roulette: (words) => ({ result: scaled(words, 37) }),
  wheel: (words) => ({ result: scaled(words, 30), segments: 30 }),
  plinko: (words) => ({ rows: 12, path: upTo(12).map(() => 'LR'[scaled(words, 2)]) }),
  keno: (words) => ({ drawnNumbers: takeOut(words, upTo(40), 10) }),
  diamonds: (words) => ({ hand: upTo(5).map(() => GEMS[scaled(words, 7)]) }),
  dragonTower: (words) => ({ difficulty: 'medium', rounds: upTo(9).map(() => takeOut(words, upTo(3), 2)) }),
  baccarat(words) {
    const { player, banker } = baccarat(upTo(6).map(() => anyCard(words)));
    return { playerCards: player.map(asObject), bankerCards: banker.map(asObject) };
  },
  chicken: () => ({ deathPoint: 3 }),
};

/** Each yields the state after a move, is resumed with the next request, and returns the last state. */
const SEVERAL_STEPS = {
  *mines(words) {
    yield { minesCount: 5, mines: null };
    yield { minesCount: 5, mines: null };
    return { minesCount: 5, mines: takeOut(words, upTo(25), 5) };
  },
  *videoPoker(words) {
    const deck = takeOut(words, BY_RANK, 10);
    const initialHand = deck.slice(0, 5).map(asObject);
    const { held } = yield { initialHand: [], playerHand: initialHand };
    const heldCards = held.map(({ rank, suit }) => rank + suit);
    return { initialHand, playerHand: drawPoker(deck, heldCards).map(asObject) };
  },
  *hilo(words) {
    const state = { startCard: asObject('7C'), rounds: [] };
    for (const _ of upTo(3)) {
      yield state;
      state.rounds.push({ card: asObject(anyCard(words)), guess: 'skip' });
    }
    return state;
  },
  *blackjack(words) {
    const game = new Blackjack(() => anyCard(words), 'blocks');
    const seat = (cards) => ({ cards: cards.map(asObject) });
    for (; !game.over; game.move(game.advice)) yield { player: game.hands.map(seat), dealer: [seat([game.dealer[0]])] };
    return { player: game.hands.map(seat), dealer: [seat(game.isLost ? [game.dealer[0]] : game.dealer)] };
  },
};

const VERBS = { dice: 'roll', wheel: 'spin' };
const graphql = (send, query, variables = {}) => send('/_api/graphql', { query, variables });
const STRANGERS_BET = {
  id: 'their-bet',
  game: 'dice',
  nonce: 2,
  user: { name: PRIVATE.stranger },
  state: { result: 77.77 },
};

export class Stake extends Casino {
  answer(path, body) {
    const [, game, verb] = /casino\/(\w+)\/(\w+)/.exec(path) ?? [];
    if (!game) return { data: this.query(body) };
    const bet = verb === 'next' ? this.bets.at(-1) : Object.assign(this.newBet(), { game });
    bet.steps ??= SEVERAL_STEPS[game]?.(stream(bet));
    const { value, done } = bet.steps?.next(body) ?? { value: ONE_STEP[game](stream(bet), bet.rigged), done: true };
    bet.state = value;
    const key = game + verb[0].toUpperCase() + verb.slice(1);
    return { [key]: { id: `bet-${bet.id}`, active: !done, game, user: ACCOUNT, state: value } };
  }

  user() {
    const { id, played, hash, clientSeed } = this.pair;
    const activeServerSeed = { id, nonce: played, seedHash: hash, nextSeedHash: this.next.hash };
    return { ...ACCOUNT, activeClientSeed: { seed: clientSeed }, activeServerSeed };
  }

  query({ query, variables }) {
    if (query.includes('rotateSeedPair')) {
      this.changePair(variables.seed);
      return { rotateSeedPair: { clientSeed: { user: this.user() } } };
    }
    if (query.includes('serverSeedByHash')) {
      const pair = this.retired.find(({ hash }) => hash === variables.hash);
      return { serverSeedByHash: { id: pair.id, seed: pair.shownSeed, active: false } };
    }
    if (query.includes('allHouseBets')) return { allHouseBets: [{ bet: STRANGERS_BET }] };
    if (query.includes('bet(')) return { bet: { bet: this.details(variables.id) } };
    return { user: { ...this.user(), previousServerSeed: { seed: this.retired.at(-1)?.shownSeed ?? null } } };
  }

  details(betId) {
    const bet = this.bets.find(({ id }) => id === betId);
    const seeds = (clientSeed, seed, seedHash) => ({
      clientSeed: { seed: clientSeed },
      serverSeed: { seed, seedHash },
    });
    if (!bet)
      return { ...STRANGERS_BET, ...seeds(PRIVATE.strangersClientSeed, PRIVATE.strangersSeed, PRIVATE.strangersHash) };
    const { game, nonce, state, clientSeed, pair } = bet;
    return { id: `bet-${betId}`, game, nonce, state, ...seeds(clientSeed, pair.shownSeed ?? null, pair.hash) };
  }

  /** What the socket pushes: strangers' bets, and the user's own again. */
  feed() {
    const { id, game, state } = this.bets.at(-1);
    const feeds = {
      allHouseBets: STRANGERS_BET,
      highrollerHouseBets: this.details('a stranger’s'),
      houseBets: { id: `bet-${id}`, game, state, user: ACCOUNT },
    };
    return Object.entries(feeds).map(([key, bet]) => ({ type: 'next', payload: { data: { [key]: { bet } } } }));
  }

  look(send) {
    return graphql(send, 'query UserSeedPair { user { activeServerSeed { seedHash } } }');
  }

  async bet(send, { game = 'dice', betweenMoves } = {}) {
    let reply = await send(`/_api/casino/${game}/${VERBS[game] ?? 'bet'}`, { amount: 1, identifier: PRIVATE.token });
    for (let [bet] = Object.values(reply); bet.active; [bet] = Object.values(reply)) {
      await betweenMoves?.();
      reply = await send(`/_api/casino/${game}/next`, { held: bet.state.playerHand?.slice(1, 3) });
    }
  }

  rotate(send, seed) {
    return graphql(send, 'mutation RotateSeedPair($seed: String!) { rotateSeedPair(seed: $seed) { id } }', { seed });
  }

  reveal(send, pair = this.retired.at(-1)) {
    return graphql(send, 'query Unhash($hash: String!) { serverSeedByHash(hash: $hash) { seed } }', {
      hash: pair.hash,
    });
  }

  async history(send) {
    for (const { id } of this.bets.slice(-3)) await graphql(send, 'query Bet { bet(id: $id) { id } }', { id });
  }

  async strangers(send) {
    await graphql(send, 'query Feed { allHouseBets { id } }');
    await graphql(send, 'query Bet { bet(id: $id) { id } }', { id: 'their-bet' });
  }
}
