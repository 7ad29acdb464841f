import { randomOf } from './random';

/** What sites call each thing. A plainly spoken site uses one of the first three. */
const KEYS = {
  hash: 'serverSeedHash commitment hashedServerSeed seedHash serverHash commitHash serverSeedHashed commit',
  nextHash: 'nextServerSeedHash nextCommitment nextSeedHash nextHash upcomingHash',
  seed: 'serverSeed revealedServerSeed serverSeed seed secret unhashedServerSeed revealedSeed',
  client: 'clientSeed playerSeed userSeed clientEntropy luckyPhrase',
  nonce: 'nonce nonce nonce counter betNumber cursor',
  handNumber: 'handNumber handNo roundNumber dealNumber round',
  gameId: 'gameId matchId gameId sessionId gid id',
  roundId: 'roundId betId roundId ticket uuid',
  game: 'game gameType gameName variant',
  scheme: 'scheme scheme scheme algorithm',
  previous: 'previous previousPair revealed old last retired',
  fair: 'fairness provablyFair fair pf proof',
  table: 'state gameState table view snapshot',
  history: 'history games pastGames items recent',
  rounds: 'rounds hands bets plays log',
  pocket: 'pocket result outcome winningNumber number slot landed',
  outcomes: 'outcomes outcomes outcomes pockets segments slots',
  roll: 'roll result outcome rolled value diceResult',
  amount: 'amount wager betAmount stake',
  deck: 'deck shuffledDeck cards deckOrder order',
  hand: 'hand myHand playerHand yourCards myCards cards holding',
  cards: 'cards hand cards held',
  players: 'players seats players participants',
  opponents: 'opponents others bots rivals',
  mySeat: 'mySeat yourSeat playerSeat you me',
  seat: 'seat seatIndex position player',
  cardCount: 'cardCount handSize numCards count',
  tableau: 'tableau columns piles cascades stacks',
  waste: 'waste wastePile waste talon',
  cells: 'freeCells cells freeCells reserve',
  stock: 'stock drawPile stockPile pile',
  stockCount: 'stockCount cardsLeft deckCount remaining stockSize drawPileSize',
  discardPile: 'discardPile discards discard pile2',
  topCard: 'topCard upCard discardTop current',
  upcard: 'upcard turnedCard upCard turnUp',
  starter: 'starter cutCard starterCard cut',
  board: 'board communityCards community tableCards',
  dealer: 'dealer dealerHand dealerCards house',
  trick: 'trick currentTrick trick center',
  drawnCard: 'card drawnCard drawn newCard got',
  drawnCards: 'cards drawnCards drawn newCards',
  discarded: 'discarded card discard thrown',
  played: 'card played playedCard lead',
  flipped: 'flipped revealed turned exposed',
  received: 'received receivedCards passedToYou incoming',
  type: 'type event action op t',
};

const VERBS = {
  newGame: 'newGame createGame startGame join sit init',
  setSeed: 'setClientSeed clientSeed seed entropy configure',
  seeds: 'seeds fairness provablyFair me account',
  rotate: 'rotateSeed rotate changeSeeds newPair cycle',
  finish: 'finish reveal endGame leave close',
  deal: 'deal newHand dealHand next go play ready',
  spin: 'spin bet placeBet play wager stake go',
  rollDice: 'roll bet placeBet play wager throw',
  draw: 'draw drawCard draw take pick',
  discard: 'discard discardCard discard throw drop',
  playCard: 'playCard play move lay',
  update: 'update stateUpdate gameUpdate sync tick',
  resume: 'state resume currentGame reconnect',
  past: 'history myGames pastGames archive',
  feed: 'liveFeed allBets recentGames lobby ticker',
};

const split = (word, joint) => word.replace(/[A-Z]/g, (letter) => joint + letter.toLowerCase());
const CASES = {
  camel: (word) => word,
  snake: (word) => split(word, '_'),
  kebab: (word) => split(word, '-'),
  shouted: (word) => split(word, '_').toUpperCase(),
  pascal: (word) => word[0].toUpperCase() + word.slice(1),
};

/** A site's words. `style.nonsense` is the share of them that mean nothing in any language. */
export function vocabularyOf(style) {
  const namer = (kind, table, casing) => {
    const names = new Map();
    const coin = (meaning) => {
      const random = randomOf(`${style.name} ${kind} ${meaning}`);
      const word = random.pick(
        (table[meaning] ?? meaning).split(' ').slice(0, style.plain || style.plainWords ? 3 : undefined),
      );
      const nonsense = [...random.hex(6)].map((digit) => 'qxzjvkwyqxzjvkwy'[Number.parseInt(digit, 16)]).join('');
      return random.chance(style.nonsense) ? nonsense : CASES[casing](word);
    };
    return (meaning) => names.get(meaning) ?? names.set(meaning, coin(meaning)).get(meaning);
  };
  return { key: namer('key', KEYS, style.keyCase), verb: namer('verb', VERBS, style.verbCase) };
}
