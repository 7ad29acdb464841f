import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { OPERATOR_PROFILES } from '../../../core/read/operators';
import { Browser } from '../../harness/background';
import { asObject, BY_RANK, upTo } from '../../operators/rules';
import { Stake } from '../../operators/stake';

const hard = (hand) => hand.reduce((sum, card) => sum + (card[0] === 'A' ? 1 : Number.parseInt(card, 10) || 10), 0);
const isSoft = (hand) => hard(hand) < 12 && hand.some((card) => card[0] === 'A');
const total = (hand) => hard(hand) + (isSoft(hand) ? 10 : 0);

function runOf({ pair, clientSeed, nonce }) {
  return upTo(32).map((at) => {
    const digest = createHmac('sha256', pair.seed)
      .update(`${clientSeed}:${nonce}:${at >> 3}`)
      .digest();
    return BY_RANK[Math.floor((digest.readUInt32BE((at % 8) * 4) / 2 ** 32) * 52)];
  });
}

/** The player hits below 15. */
function play(run, { soft17, noHole, noPeek, drawsOn, splits }) {
  const player = [run.splice(0, 2)];
  const dealer = run.splice(0, noHole ? 1 : 2);
  const isNatural = total(player[0]) === 21;
  const fill = (hand) => {
    while (total(hand) < 15) hand.push(run.shift());
  };
  if (splits && player[0][0][0] === player[0][1][0]) player.push([player[0].pop()]);
  if (player.length > 1 && splits === 'second-first') for (const hand of player) hand.push(run.shift());
  if (noPeek || total(dealer) < 21 || player.length > 1)
    (splits === 'second-first' ? player.toReversed() : player).forEach(fill);
  if (noHole) dealer.push(run.shift());
  if (drawsOn || !(isNatural || player.every((hand) => total(hand) > 21)))
    while (total(dealer) < (soft17 && isSoft(dealer) ? 18 : 17)) dealer.push(run.shift());
  return { player, dealer };
}

/** Plays a pair of 8 hands for each step. A step's `rules` must matter in a hand, which its `rig` then changes. */
async function playPairs(...steps) {
  const browser = new Browser('https://tables.test', OPERATOR_PROFILES);
  const [page, stake] = [browser.open(), new Stake('house rules')];
  const send = async (path, body) => {
    const reply = stake.answer(path, body);
    page.http(path, body, reply);
    return reply;
  };
  await stake.look(send);
  for (const [at, { rules, differsFrom, rig }] of steps.entries()) {
    const matters = (bet) => JSON.stringify(play(runOf(bet), rules)) !== JSON.stringify(play(runOf(bet), differsFrom));
    const seeds = upTo(2000).map((each) => `seed-${at}-${each}`);
    await stake.rotate(
      send,
      seeds.find((clientSeed) => !differsFrom || matters({ pair: stake.next, clientSeed, nonce: 4 })),
    );
    await stake.reveal(send);
    for (const _ of upTo(8)) {
      const bet = stake.newBet();
      const hands = play(runOf(bet), rules);
      if (bet.nonce === 4) rig?.(hands);
      const seat = (cards) => ({ cards: cards.map(asObject) });
      const state = { player: hands.player.map(seat), dealer: [seat(hands.dealer)] };
      const blackjackBet = { id: `bet-${bet.id}`, active: false, game: 'blackjack', state };
      page.http('/_api/casino/blackjack/bet', { amount: 1 }, { blackjackBet });
    }
  }
  await stake.rotate(send, 'the-last-seed');
  await stake.reveal(send);
  const audit = (await browser.audits()).findLast(({ rounds }) => rounds.matched > 0);
  return { audit, alerts: browser.alerts, accusations: browser.accusations };
}

const otherSuit = (hand) => hand.push(hand.pop().replace(/.$/, (suit) => (suit === 'S' ? 'H' : 'S')));
const ACCUSED = { audit: { verdict: 'mismatch' }, accusations: [{ code: 'outcome-mismatch', nonce: 4 }] };

test.each(['soft17', 'noHole', 'noPeek', 'drawsOn'])('%s is verified, and a swapped card is not', async (name) => {
  const rules = { [name]: true };
  const honest = await playPairs({ rules }, { rules, differsFrom: {} });
  expect(honest).toMatchObject({ audit: { verdict: 'verified' }, alerts: [], accusations: [] });
  const rig = ({ dealer }) => otherSuit(dealer);
  expect(await playPairs({ rules }, { rules, differsFrom: {}, rig })).toMatchObject(ACCUSED);
});

test.each(['soft17', 'noHole'])(
  'a house that has shown its rule and then plays by %s is neither verified nor accused',
  async (name) => {
    const other = { [name]: true };
    const shown = { rules: {}, differsFrom: other };
    expect(await playPairs(shown, { rules: other, differsFrom: {} })).toMatchObject({
      audit: { verdict: expect.stringMatching(/incomplete|reproduced/) },
      accusations: [],
    });
  },
);

test.each(['second-first', 'one-by-one'])('a split played %s accuses only for a swapped card', async (splits) => {
  const step = { rules: { splits }, differsFrom: { splits: splits === 'one-by-one' ? 'second-first' : 'one-by-one' } };
  expect(await playPairs({ rules: {} }, step)).toMatchObject({ alerts: [], accusations: [] });
  const rig = ({ player }) => otherSuit(player[1]);
  expect(await playPairs({ rules: {} }, { ...step, rig })).toMatchObject(ACCUSED);
});

test('a dealer’s draw that changes places with the up card is a mismatch', async () => {
  const step = { rules: { soft17: true }, differsFrom: {}, rig: ({ dealer }) => dealer.reverse() };
  expect(await playPairs({ rules: {} }, step)).toMatchObject(ACCUSED);
});
