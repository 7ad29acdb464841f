import { GAMES } from './games';
import { randomOf } from './random';
import { PLAIN_SPELLINGS, SPELLINGS } from './spellings';

/**
 * All that is fixed about one site. A `plain` site uses common words, and the player sees all of its play from one tab.
 * The others use any words, and things happen there that cost evidence.
 */
export function styleOf(name, { game, plain, ...fixed }) {
  const { chance, pick, below } = randomOf(`${name} style`);
  const isCards = Boolean(GAMES[game].play);
  const faceDown = pick(['omitted', 'omitted', 'placeholder', 'placeholder', 'clear']);
  return {
    name,
    game,
    plain,
    // The flow.
    flow: chance(isCards ? 0.75 : 0.3) ? 'game' : 'pair',
    promises: chance(0.6),
    ids: pick(['game', 'game', 'table', 'none']),
    roundIds: chance(0.5),
    numbering: pick(['nonce', 'nonce', isCards ? 'hand' : 'nonce', 'none']),
    firstNonce: isCards ? 0 : below(2),
    echoes: chance(0.7),
    hashInRounds: chance(0.35),
    fullReveal: chance(0.5),
    namesGame: chance(0.6),
    announces: chance(0.15) && !GAMES[game].decks,
    statesRange: plain || chance(0.6),
    updates: pick(['state', 'events']),
    history: chance(0.4),
    feeds: chance(0.4),
    reloads: chance(0.4),
    secondTab: !plain && chance(0.4),
    // The wire.
    transport: pick(['http', 'http', 'socket', 'socket-ids', 'socket.io', 'socket.io-acks']),
    keyCase: pick(plain ? ['camel', 'snake'] : ['camel', 'camel', 'snake', 'snake', 'pascal']),
    verbCase: pick(['camel', 'snake', 'kebab', 'shouted']),
    nested: chance(0.4),
    wrapper: pick([undefined, undefined, 'data', 'payload', 'result']),
    spelling: pick(plain ? PLAIN_SPELLINGS : Object.keys(SPELLINGS)),
    nonsense: 0,
    burst: chance(0.15) ? pick([1, 8, 64]) : 500,
    // The table.
    deck: below(6),
    variant: chance(0.5),
    dealing: pick(['singly', 'singly', 'packets', 'blocks']),
    fromBack: chance(0.3),
    rotates: chance(0.5),
    firstSeat: below(4),
    burns: chance(0.5),
    allSeats: chance(0.4),
    sorted: chance(0.5),
    faceDown,
    sendsStock: chance(0.3),
    stockCount: chance(0.6),
    ...GAMES[game].style,
    ...fixed,
  };
}
