import { expect, test } from 'vitest';
import { LIKELY_BITS, roundsNeeded } from '../../../core/learn/search';
import { Recipe } from '../../../core/model/recipe';
import { CARD_GAMES } from '../../rules/card-games';
import { once, visit } from '../../rules/card-traffic';
import { cardSite, honestHands, randomHands } from '../../rules/hands';
import { search } from '../../rules/trial';
import { upTo } from '../../sites/random';

const SHALLOW = { rarest: 0 };
/** Digests and draws that the search reaches at once. The game, the shuffle and the deck's order still vary. */
const COMMON = { mark: ':', counter: 'in-message', bytes: 4, copies: 1 };
const ENDLESS = { ...COMMON, pick: 'endless', hash: 'sha256', keyed: true, perDraw: true, method: 'scale' };
const SLOW = 30_000;

const codes = ({ findings }) => findings.map(({ code, reason }) => (reason ? `${code}/${reason}` : code));

test.for(Object.keys(CARD_GAMES))(
  'eight deals of %s show the shuffle, even if one is rigged',
  { timeout: SLOW },
  (game) => {
    for (const rigged of [0, 5]) {
      const { style, samples } = honestHands(`${game} ${rigged}`, { ...COMMON, game, rigged });
      const { recipes, settled, tried } = search(samples, SHALLOW);
      expect(settled, JSON.stringify(style)).toBe(true);
      for (const recipe of recipes) expect(Recipe.parse(recipe)).toEqual(recipe);
      expect(recipes[0].searchBits).toBeGreaterThanOrEqual(Math.log2(tried));
    }
  },
);

test('hands that owe nothing to the seeds have no rule, not even a likely one', { timeout: SLOW }, () => {
  for (const [at, game] of ['blackjack', 'video-poker'].entries())
    expect(search(randomHands(at, { game, deals: 3 + at }), { ...SHALLOW, needed: LIKELY_BITS }).recipes).toEqual([]);
});

test('two hands of video poker cannot pay for the search, and it says so', () => {
  const { samples } = honestHands(1, { ...COMMON, game: 'video-poker' });
  const openings = samples.map((sample) => ({ ...sample, deal: { ...sample.deal, later: [] } }));
  expect(search(openings.slice(0, 2), SHALLOW).settled).toBe(false);
  expect(roundsNeeded(openings.slice(0, 2))).toBe(1);
  expect(search(openings.slice(0, 3), SHALLOW).settled).toBe(true);
});

test.for([
  ['video-poker', 'objects', { ...COMMON, pick: 'down', method: 'reject' }],
  ['blackjack', 'indices', { ...ENDLESS, holeFirst: true }],
  ['blackjack', 'ranks from 0', { ...COMMON, pick: 'up', copies: 6, suits: 'CDHS', aceFirst: true, byRank: false }],
  ['baccarat', 'indices from 1', { ...ENDLESS, inBlocks: true }],
  ['holdem', 'names', { ...COMMON, sorted: true, rotates: true }],
])(
  '%s in %s is learned, and a swapped card or a rigged draw is a mismatch',
  { timeout: SLOW },
  async ([game, spelling, style]) => {
    const { browser, series } = visit(cardSite(game, { game, ...style }), spelling);
    const verdicts = [];
    for (const _ of upTo(3)) verdicts.push((await series()).verdict);
    expect(verdicts).toEqual(['reproduced', 'verified', 'verified']);
    expect([...browser.accusations, ...browser.alerts]).toEqual([]);
    expect(codes(await series(once('deal')))).toEqual(['outcome-mismatch']);
    expect(codes(await series(once('draw')))).toEqual(['outcome-mismatch/later-card']);
  },
);

test('hi-lo is followed from its first card', { timeout: SLOW }, async () => {
  const { series } = visit(cardSite(1, { game: 'hilo', ...ENDLESS }), 'indices');
  expect((await series()).verdict).toBe('reproduced');
  expect((await series()).verdict).toBe('verified');
  const isLong = (nonce, movesWith) => (nonce > 1 && movesWith().length > 3 ? 'draw' : undefined);
  expect(codes(await series(isLong))).toContain('outcome-mismatch/later-card');
});

test('video poker that draws from a fourth seat’s stock is a mismatch', { timeout: SLOW }, async () => {
  const site = cardSite(2, { game: 'video-poker', ...COMMON });
  const { series } = visit(site);
  for (const _ of upTo(2)) await series();
  expect(codes(await series((nonce) => (nonce === 2 ? 15 : undefined)))).toEqual(['outcome-mismatch/later-card']);
});

test('a site is not accused when a later deal shows that it has a sister of the shuffle', {
  timeout: SLOW,
}, async () => {
  // It draws again for a card that has come already. Until one does, it deals as an endless shoe would.
  const site = cardSite(3, { game: 'baccarat', ...ENDLESS, pick: 'redraw' });
  const sister = cardSite(3, { ...site.style, pick: 'endless' });
  const parted = [];
  const moves = (...round) => {
    parted.push(JSON.stringify(site.moves(...round)) !== JSON.stringify(sister.moves(...round)));
    return site.moves(...round);
  };
  const { browser, series } = visit({ ...site, moves });
  expect((await series(undefined, 4)).verdict).toBe('reproduced');
  expect(parted).not.toContain(true);
  for (const _ of upTo(2)) expect((await series(undefined, 12)).verdict).toBe('verified');
  expect(parted).toContain(true);
  expect([...browser.accusations, ...browser.alerts]).toEqual([]);
});

test('both of the banker’s cards cannot be changed unnoticed', { timeout: SLOW }, async () => {
  const site = cardSite(4, { game: 'baccarat', ...ENDLESS, inBlocks: false });
  const moves = (server, client, nonce, rig) => {
    const [[verb, view]] = site.moves(server, client, nonce);
    const others = site.deck.filter((card) => !JSON.stringify(view).includes(card));
    return [[verb, rig ? { ...view, bankerCards: [...others.slice(0, 2), ...view.bankerCards.slice(2)] } : view]];
  };
  const { series } = visit({ ...site, moves });
  for (const _ of upTo(2)) await series();
  const { verdict, findings } = await series((nonce) => nonce === 2);
  expect(verdict).not.toBe('verified');
  expect(findings.some(({ alert, level }) => alert || level === 'mismatch')).toBe(true);
});

test(
  'hands that fit a known shuffle by luck under an earlier client seed stay with the player’s',
  async () => {
    for (const suits of ['HDCS', 'CSDH']) {
      const { browser, series } = visit(cardSite(5, { game: 'blackjack', ...ENDLESS, suits, byRank: true }));
      browser.search = undefined;
      await series();
      const seeds = (await browser.knowledge()).samples.map(({ clientSeed }) => clientSeed);
      expect(seeds).toEqual(upTo(8).map(() => expect.stringMatching(/^[0-9a-f]{16}$/)));
    }
  },
  SLOW,
);
