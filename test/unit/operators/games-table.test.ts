import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { allSchemes, findScheme } from '../../../core/schemes/registry';
import { Duel } from '../../operators/duel';
import { HouseBets } from '../../operators/housebets';
import { Liqd } from '../../operators/liqd';
import { Shuffle } from '../../operators/shuffle';
import { Stake } from '../../operators/stake';
import { openDocument } from './document';

const page = readFileSync(new URL('../../../docs/sites.md', import.meta.url), 'utf8');
const rows = [...page.matchAll(/^\| (.+) \| .+ \| `(.+\/.+)` \| (.+) \| (.+) \|$/gm)].map(
  ([, site, scheme, evidence, inPlay]) => ({ site, scheme, evidence, inPlay }),
);

const STAKE_GAMES =
  'dice limbo roulette wheel plinko mines keno diamonds videoPoker blackjack baccarat hilo dragonTower';
const PLAYED = [
  ...STAKE_GAMES.split(' ').map((game) => [Stake, game]),
  [Shuffle, 'dice'],
  ...['blackjack', 'video-poker', 'dice'].map((game) => [Duel, game]),
  ...['baccarat', 'keno2', 'limbo'].map((game) => [HouseBets, game]),
  ...['blackjack', 'dice'].map((game) => [Liqd, game]),
];

/** Plays one round through the profiles, and gives its last step with the seeds behind it. */
async function play(Site, game, name) {
  const [site, tab] = [new Site(name, game), openDocument()];
  const steps = [];
  const send = async (path, body) => {
    const reply = structuredClone(site.answer(path, body));
    steps.push(tab.exchange(path, body, reply).round);
    return reply;
  };
  await site.look(send);
  await site.bet(send, { game });
  return { round: steps.at(-1), ...site.bets[0] };
}

it('lists every scheme, with what it rests on', () => {
  expect(new Set(rows.map(({ scheme }) => scheme))).toEqual(new Set(allSchemes().map(({ id }) => id)));
  expect(new Set(rows.map(({ evidence }) => evidence))).toEqual(
    new Set(['real rounds', 'one round', 'calculator', 'description']),
  );
});

it('says how each game is read in play, and names no game that is not', async () => {
  // These run over binary frames, which bcgame.test.ts plays.
  const read = ['videopoker', 'baccarat'].map((game) => ['bc.game', `bcgame/${game}`, 'yes']);
  for (const [Site, game] of PLAYED) {
    const { round } = await play(Site, game, 'table');
    const fitted = round.doubt === 'scheme' || findScheme(round.scheme).variants(round).length > 0;
    read.push([
      Site.name.toLowerCase(),
      round.scheme,
      round.doubt === 'reading' ? 'unconfirmed' : fitted ? 'fit' : 'yes',
    ]);
  }
  const claimed = rows.filter(({ inPlay }) => ['yes', 'fit', 'unconfirmed'].includes(inPlay));
  expect(claimed.map(({ site, scheme, inPlay }) => [site.toLowerCase(), scheme, inPlay]).sort()).toEqual(read.sort());
});

it.each(PLAYED.map(([Site, game]) => [Site.name, game, Site]))(
  'what is read of %s’s %s holds under its scheme',
  async (_, game, Site) => {
    for (let attempt = 0; attempt < 40; attempt++) {
      const { round, seed, clientSeed, nonce } = await play(Site, game, `attempt ${attempt}`);
      const scheme = findScheme(round.scheme);
      const holds = (variant) => scheme.dealer(seed).holds(clientSeed, nonce, round, variant);
      expect(round.open).toBeUndefined();
      expect([undefined, ...scheme.variants(round)].some(holds), JSON.stringify(round)).toBe(true);
    }
  },
);
