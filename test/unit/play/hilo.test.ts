import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { sha256, upTo } from '../../sites/random';

const DECK = [...'SHDC'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));

test.each([
  ['next_card', 1, (next_card) => ({ next_card })],
  ['next_card beside the last', 4, (next_card, current_card) => ({ current_card, next_card })],
  ['two names', 2, (card) => ({ card, current_card: card })],
])(
  'hi-lo that turns up its cards as %s is verified, and a mismatch when one is swapped',
  async (_, guesses, answer) => {
    const browser = new Browser('https://hilo.test');
    const page = browser.open();
    browser.search = {};
    for (const pair of upTo(5)) {
      const [server_seed, client_seed] = [sha256(`seed ${pair}`), `client-${pair}`];
      const server_seed_hash = sha256(server_seed);
      page.http('/api/seeds', {}, { server_seed_hash });
      page.http('/api/client-seed', { client_seed }, { client_seed });
      for (const nonce of upTo(15)) {
        const digestOf = (step) => createHmac('sha256', server_seed).update(`${client_seed}:${nonce}:${step}`).digest();
        const run = upTo(8).map((step) => DECK[digestOf(step).readUInt32BE(0) % 52]);
        // A card from a little further on could pass for another seat's.
        if (pair === 4 && nonce === 4) run[guesses] = run.findLast((card, at) => at < 7 && run.indexOf(card) === at);
        const bet_id = `bet-${pair}-${nonce}`;
        page.http('/api/hilo/start', { bet_amount: 1 }, { bet_id, current_card: run[0], server_seed_hash, nonce });
        for (const step of upTo(guesses))
          page.http('/api/hilo/guess', { bet_id, prediction: 'higher' }, answer(run[step + 1], run[step]));
        page.http('/api/hilo/cashout', { bet_id }, { current_card: run[guesses] });
      }
      page.http('/api/reveal', {}, { server_seed_hash, server_seed });
      await browser.entries();
    }
    const verdicts = (await browser.audits()).slice(2).map(({ verdict }) => verdict);
    expect(verdicts).toEqual(['verified', 'verified', 'mismatch']);
    expect(browser.alerts).toEqual([]);
    expect(browser.accusations).toMatchObject([{ code: 'outcome-mismatch', nonce: 4 }]);
  },
);
