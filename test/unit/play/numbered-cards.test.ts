import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { STANDARD, shuffle } from '../../sites/arithmetic';
import { sha256, upTo } from '../../sites/random';

const numbered = (firstRank, firstSuit) => (index) => ({
  rank: (index % 13) + firstRank,
  suit: Math.floor(index / 13) + firstSuit,
});

/** Games of one hand each. `deal` gives the cards of the answer, and those that come with the seed. */
async function play(deal, games) {
  const browser = new Browser('https://numbers.test');
  const page = browser.open();
  for (const game of upTo(games)) {
    const seeds = { seed: sha256(`seed ${game}`), client: sha256(`client ${game}`).slice(0, 12) };
    const deck = shuffle(seeds, 0).map((card) => STANDARD.indexOf(card));
    const [dealt, revealed] = deal(deck, game);
    page.http('/api/new-game', {}, { serverSeedHash: sha256(seeds.seed) });
    page.http('/api/seed', { clientSeed: seeds.client }, { fine: true });
    page.http('/api/deal', { amount: 1 }, { nonce: 0, ...dealt });
    page.http('/api/reveal', {}, { serverSeed: seeds.seed, ...revealed });
    await browser.entries();
  }
  return browser;
}

const DECKS = {
  'beside the hand': (hand, deck, spell) => [{ hand, deck: deck.map(spell) }],
  'as indices': (hand, deck) => [{ hand, deck }],
  'with the seed': (hand, deck, spell) => [{ hand }, { nonce: 0, deck: deck.map(spell) }],
};
const CASES = Object.keys(DECKS).flatMap((way) => upTo(4).map((at) => [at % 2, at >> 1, way]));

test.each(CASES)('ranks from %i and suits from %i, with the deck %s, raise no alert', async (rank, suit, way) => {
  const spell = numbered(rank, suit);
  const browser = await play((deck) => DECKS[way](deck.slice(0, 5).map(spell), deck, spell), 4);
  expect([...browser.alerts, ...browser.accusations]).toEqual([]);
  expect((await browser.audits()).at(-1).verdict).toBe('verified');
});

test('once the numbering has been shown, a hand under another is caught', async () => {
  const browser = await play((deck, game) => {
    const hand = deck.slice(0, 5).map(numbered(0, game === 3 ? 0 : 1));
    return [{ hand, deck: deck.map(numbered(0, 1)) }];
  }, 4);
  expect((await browser.audits()).at(-1).verdict).toBe('mismatch');
  expect(browser.accusations.map(({ code }) => code)).toEqual(['outcome-mismatch']);
});
