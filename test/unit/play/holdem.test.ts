import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { sha256, upTo } from '../../sites/random';

const DECK = [...'cdhs'].flatMap((suit) => [...'23456789TJQKA'].map((rank) => rank + suit));

/** Fisher-Yates by mulberry32, from the two seeds and no nonce. */
function shuffled(serverSeed, clientSeed) {
  let state = createHash('sha256').update(`${serverSeed}${clientSeed}`).digest().readUInt32BE(0);
  const deck = [...DECK];
  for (let place = 51; place > 0; place--) {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    const other = Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * (place + 1));
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

const [PLAIN, BURNT] = [
  [4, 5, 6, 7, 8],
  [5, 6, 7, 9, 11],
];

test.each([
  ['the board at once', PLAIN, () => [5]],
  ['burns and streets', BURNT, () => [3, 4, 5]],
  ['burns and the board at once', BURNT, () => [5]],
  ['burns and an all-in on any street', BURNT, (hand) => [[3, 4, 5], [5], [3, 5]][hand % 3]],
])(
  'hold’em with a seed for each hand and %s is verified, and a rigged river is a mismatch',
  async (_, places, streetsOf) => {
    const browser = new Browser('https://holdem.test');
    const page = browser.open();
    browser.search = {};
    let river: string[];
    for (const hand of upTo(14)) {
      const [serverSeed, clientSeed, handId] = [sha256(`seed ${hand}`), `client-${hand}`, `hand-${hand}`];
      const deck = shuffled(serverSeed, clientSeed);
      const board = places.map((place) => deck[place]);
      river = [deck[40], board[4]].map((card) => card.toUpperCase().replace('T', '10'));
      if (hand === 13) board[4] = deck[40];
      page.send({ type: 'ready' });
      page.push({ type: 'hand_commit', handId, serverSeedHash: sha256(serverSeed) });
      page.send({ type: 'client_seed', handId, clientSeed });
      page.push({ type: 'deal', handId, clientSeed, holeCards: [deck[0], deck[2]] });
      for (const count of streetsOf(hand)) {
        page.send({ type: 'action', action: 'check' });
        page.push({ type: 'board', handId, communityCards: board.slice(0, count) });
      }
      page.push({ type: 'hand_end', handId, serverSeed });
      await browser.entries();
    }
    const verdicts = (await browser.audits()).slice(-4).map(({ verdict }) => verdict);
    expect(verdicts).toEqual(['verified', 'verified', 'verified', 'mismatch']);
    expect(browser.alerts).toEqual([]);
    expect(browser.accusations).toMatchObject([{ code: 'outcome-mismatch', got: [river[0]], expected: [river[1]] }]);
  },
);
