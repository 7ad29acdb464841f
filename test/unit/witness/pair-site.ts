// A roulette site with seed pairs that behaves at random. `cheat` names the one dishonest thing that it does.
import { hashOf, pocket } from '../../../scripts/practice-table/fairness';
import { Browser } from './browser';

export const PAIR_CHEATS = [
  'altered-result',
  'skipped-nonce',
  'repeated-nonce',
  'reordered-nonces',
  'unanswered-bet',
  'replaced-next',
  'swapped-seed',
];

export async function playRoulette(dice, cheat?) {
  const { chance, pick, hex } = dice;
  const browser = new Browser('https://wheel.test');
  const style = {
    hashInBets: chance(0.4),
    nonces: chance(0.7),
    ids: chance(0.7),
    announces: chance(0.7),
    first: pick([0, 1]),
  };
  if (/nonce|unanswered/.test(cheat)) Object.assign(style, { nonces: true, ids: true });
  const tabs = [browser.open(1)];
  const retired = [];
  const sent = [];
  let pair = { seed: hex(64), next: hex(64), client: hex(12), played: 0 };

  const state = () => ({
    ...(style.announces && { scheme: 'generic/draw' }),
    serverSeedHash: pair.shown ?? hashOf(pair.seed),
    nextServerSeedHash: hashOf(pair.next),
    clientSeed: pair.client,
    nonce: pair.played,
  });
  const past = ({ seed, client }) => ({ serverSeed: seed, serverSeedHash: hashOf(seed), clientSeed: client });
  const spin = (nonce = style.first + pair.played++) => ({
    ...(style.ids && { betId: `bet-${hex(8)}` }),
    ...(style.nonces && { nonce }),
    ...(style.hashInBets && { serverSeedHash: pair.shown ?? hashOf(pair.seed) }),
    outcomes: 37,
    result: pocket(pair.seed, pair.client, nonce),
  });
  const turn = (client, seed = pair.next) => {
    retired.push(pair);
    pair = { seed, next: hex(64), client, played: 0 };
  };
  const bet = (reply) => {
    pick(tabs).http('/api/bet', { on: 'red' }, reply);
    sent.push(reply);
  };
  const rotate = (seed?) => {
    const client = hex(12);
    turn(client, seed);
    pick(tabs).http('/api/rotate', { clientSeed: client }, { ...state(), previous: past(retired.at(-1)) });
  };

  function meanwhile() {
    const page = pick(tabs);
    if (chance(0.05)) tabs[0] = browser.open(1);
    if (chance(0.1)) pick(tabs).http('/api/seeds', undefined, state());
    if (chance(0.04)) page.http('/api/history', undefined, { pairs: retired.map(past) });
    if (chance(0.04))
      page.push({
        type: 'all-bets',
        bets: [{ user: 'someone', nonce: 1, result: 7, ...past({ seed: hex(64), client: 'x' }) }],
      });
    if (cheat) return;
    if (chance(0.03) && tabs.length === 1) tabs.push(browser.open(2));
    if (chance(0.05)) pair.played += pick([1, 1, 2, 30]);
    if (chance(0.04)) turn(hex(12));
    if (chance(0.05) && sent.length > 0 && (style.ids || style.nonces)) page.push(pick(sent.slice(-3)));
    if (chance(0.05)) {
      const answers = [page.ask('/api/bet', { on: 'red' }), page.ask('/api/bet', { on: 'black' })];
      const replies = [spin(), spin()];
      for (const at of pick([
        [0, 1],
        [1, 0],
      ]))
        answers[at](replies[at]);
    }
  }

  if (cheat || chance(0.85)) tabs[0].http('/api/seeds', undefined, state());
  const pairs = pick([1, 2, 3]);
  let before = '';
  for (let count = 1; count <= pairs; count++) {
    const trick = count === pairs ? cheat : undefined;
    if (trick === 'replaced-next') {
      bet(spin());
      rotate(hex(64));
    }
    before = hashOf(pair.seed);
    if (trick === 'swapped-seed') Object.assign(pair, { shown: before, seed: hex(64) });
    const bets = pick([2, 4, 10]);
    const rigged = pick([...Array(bets - 1).keys()]) + 1;
    for (let at = 0; at < bets; at++) {
      meanwhile();
      const now = at === rigged ? trick : undefined;
      if (now === 'skipped-nonce') pair.played++;
      if (now === 'unanswered-bet') {
        spin();
        pick(tabs).ask('/api/bet', { on: 'red' })(undefined, 502);
      } else if (now === 'repeated-nonce') bet(spin(style.first + pair.played - 1));
      else if (now === 'reordered-nonces') for (const reply of [spin(), spin()].reverse()) bet(reply);
      else if (now === 'altered-result') bet(((reply) => ({ ...reply, result: (reply.result + 1) % 37 }))(spin()));
      else bet(spin());
    }
    rotate();
  }
  await browser.audits();
  const last = [...browser.series.values()].map(({ audit }) => audit).filter(({ commitment }) => commitment === before);
  return { browser, last, style };
}
