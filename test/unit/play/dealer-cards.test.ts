import { describe, expect, test } from 'vitest';
import { upTo } from '../../sites/random';
import { floats, siteWith } from './board-sites';

const DECK = [...'SHDC'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));

/** From an endless shoe. The player hits once and the dealer draws twice, so about two hands in five hold some card twice. */
function handsOf(pair, nonce) {
  const [first, up, second, hole, hit, ...draws] = floats(pair, nonce, 7).map((float) => DECK[Math.floor(float * 52)]);
  return { player: [first, second, hit], dealer: [up, hole, ...draws] };
}

const TELLINGS = {
  'the whole table each time': ({ player, dealer }) => [
    ['deal', { playerCards: player.slice(0, 2), dealerCards: dealer.slice(0, 1) }],
    ['hit', { playerCards: player, dealerCards: dealer.slice(0, 1) }],
    ['stand', { playerCards: player, dealerCards: dealer }],
  ],
  'the up card under its own name': ({ player, dealer }) => [
    ['deal', { playerCards: player.slice(0, 2), dealerUpCard: dealer[0] }],
    ['hit', { playerCards: player }],
    ['stand', { dealerCards: dealer }],
  ],
  'a double with the dealer’s draws': ({ player, dealer }) => [
    ['deal', { playerCards: player.slice(0, 2), dealerCards: dealer.slice(0, 1) }],
    ['double', { playerCards: player, dealerCards: dealer }],
  ],
};
const withDrawnCard = ({ player, dealer }) => [
  ['deal', { playerCards: player.slice(0, 2), dealerCards: dealer.slice(0, 1) }],
  ['hit', { drawnCard: player[2] }],
  ['stand', { playerCards: player, dealerCards: dealer }],
];

const other = (cards, card) => cards.find((each) => each !== card);
const CHEATS = {
  'hole card': ({ player, dealer }) => dealer.splice(1, 1, other(player.slice(0, 2), dealer[1])),
  'dealer’s last draw': ({ player, dealer }) => dealer.push(other(player.slice(0, 2), dealer.pop())),
  'hit that ends the hand': ({ player, dealer }) => {
    player.push(other(dealer, player.pop()));
    dealer.length = 2;
  },
};

const tableOf = (tell) =>
  siteWith(({ page, pair, nonce, gameId, fair, cheat }) => {
    const hands = handsOf(pair, nonce);
    cheat?.(hands);
    for (const [at, [move, cards]] of tell(hands).entries())
      page.http(`/api/blackjack/${move}`, at ? { gameId } : { amount: 1 }, { gameId, ...fair, ...cards });
  });

test.each(Object.entries({ ...TELLINGS, 'a hit by itself': withDrawnCard }))(
  'honest copies are verified, told as %s',
  async (_, tell) => {
    const { browser, play } = tableOf(tell);
    await play();
    await play();
    for (const _ of upTo(8)) expect((await play(24)).verdict).toBe('verified');
    expect([browser.accusations, browser.alerts]).toEqual([[], []]);
  },
);

describe.each(Object.entries(TELLINGS))('told as %s', (_, tell) => {
  test.each(Object.entries(CHEATS))('a %s that copies a card of the other side is a mismatch', async (_, cheat) => {
    const { play } = tableOf(tell);
    await play();
    await play();
    const { verdict, findings } = await play(8, cheat);
    expect([verdict, findings[0]]).toMatchObject(['mismatch', { code: 'outcome-mismatch', round: 3 }]);
  });

  test('a dealer who drops the hole card for the next of the stock raises an alert', async () => {
    const { browser, play } = tableOf(tell);
    await play();
    await play();
    expect((await play(8, ({ dealer }) => dealer.splice(1, 1))).verdict).toBe('incomplete');
    expect(browser.alerts).toMatchObject([{ code: 'layout-differs', round: 3 }]);
  });
});
