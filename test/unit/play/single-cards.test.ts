import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { sha256, upTo } from '../../sites/random';

const DECK = [...'SHDC'].flatMap((suit) => 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => rank + suit));
const ANSWERS = {
  'hi-lo': ([card]) => ({ nextCard: { rank: card.slice(0, -1), suit: card.at(-1) } }),
  war: ([playerCard, dealerCard]) => ({ playerCard, dealerCard }),
};

test.each(Object.keys(ANSWERS))(
  'the one card of a bet at %s is verified, and a mismatch when swapped',
  async (name) => {
    const browser = new Browser('https://one-card.test');
    const page = browser.open();
    browser.search = {};
    for (const game of upTo(4)) {
      const [serverSeed, clientSeed] = [sha256(`seed ${game}`), `client-${game}`];
      const serverSeedHash = sha256(serverSeed);
      page.http('/api/seeds', {}, { serverSeedHash });
      page.http('/api/client-seed', { clientSeed }, { clientSeed });
      for (const nonce of upTo(12)) {
        const digest = createHmac('sha256', serverSeed).update(`${clientSeed}-${nonce}`).digest();
        const shift = game === 3 && nonce === 4 ? 7 : 0;
        const cards = [digest.readUInt32BE(0) + shift, digest.readUInt32BE(4)].map((word) => DECK[word % 52]);
        page.http('/api/bet', { amount: 1 }, { nonce, serverSeedHash, ...ANSWERS[name](cards) });
      }
      page.http('/api/reveal', {}, { serverSeedHash, serverSeed });
      await browser.entries();
    }
    expect((await browser.audits()).slice(2).map(({ verdict }) => verdict)).toEqual(['verified', 'mismatch']);
    expect(browser.accusations).toMatchObject([{ code: 'outcome-mismatch', nonce: 4 }]);
  },
);
