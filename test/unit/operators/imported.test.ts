import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { profileOf } from '../../../core/exports/profile';
import stake from '../../../core/model/profiles/stake.json';
import { SharedProfile } from '../../../core/model/site-profile';
import { readProfile } from '../../../core/ui/app/settings/profile-text';
import { Browser } from '../../harness/background';
import { PRIVATE } from '../../operators/casino';
import { upTo } from '../../operators/rules';
import { profileWith, TUMBLER_RECIPE, Tumbler } from '../../operators/tumbler';

const origin = 'https://tumbler.test';
const OBSCURE = { client: 'motto', result: 'pips' };
const RIGHT = profileWith({ recipes: [TUMBLER_RECIPE] });
const PLACES = {
  '<bet/pips': 'draw',
  '>rotate/motto': 'clientSeed',
  '<rotate/motto': 'clientSeed',
  '<pair/motto': 'clientSeed',
};

async function visit(site, profile?) {
  const browser = new Browser(origin);
  const obey = async (command) => expect(await browser.command({ origin, ...command })).toMatchObject({ ok: true });
  if (profile) await obey({ type: 'import-profile', profile });
  const page = browser.open();
  const send = async (path, body) => {
    page.http(path, body, site.answer(path, body));
    await browser.entries();
  };
  const auditOf = async ({ hash }) => (await browser.audits()).find(({ commitment }) => commitment === hash);
  /** Plays a pair to its end. */
  const play = async (bets, riggedAt?) => {
    const { pair } = site;
    for (const at of upTo(bets)) {
      if (at === riggedAt) site.cheats.add('outcome');
      await site.bet(send);
    }
    await site.rotate(send, `seed-of-mine-${site.retired.length}x`);
    await site.reveal(send);
    return auditOf(pair);
  };
  await browser.entries();
  await site.look(send);
  return { browser, obey, play, auditOf };
}

const verdictsOf = async (play, ...pairs) => {
  const verdicts = [];
  for (const pair of pairs) verdicts.push((await play(...pair)).verdict);
  return verdicts;
};

describe('a right profile', () => {
  it.each([
    ['its recipe', undefined, RIGHT],
    ['its recipe and fields', OBSCURE, { ...RIGHT, places: PLACES }],
  ])('lets a site be checked by %s', async (_, keys, profile) => {
    const without = await visit(new Tumbler('right', keys));
    expect(await verdictsOf(without.play, [8], [8])).toEqual(['incomplete', 'incomplete']);

    const { browser, play } = await visit(new Tumbler('right', keys), profile);
    expect(await verdictsOf(play, [8], [8])).toEqual(['reproduced', 'verified']);
    expect(browser.accusations).toEqual([]);
    expect((await play(4, 2)).findings[0]).toMatchObject({ level: 'mismatch', code: 'outcome-mismatch', round: 2 });
  });

  it('neither passes nor accuses before enough rounds have confirmed it', async () => {
    for (const riggedAt of [undefined, 1]) {
      const { play } = await visit(new Tumbler('early'), RIGHT);
      expect((await play(2, riggedAt)).verdict).toBe('incomplete');
    }
  });

  it('reaches past games, and once removed leaves their verdicts and checks no more', async () => {
    const site = new Tumbler('later');
    const { obey, play, auditOf } = await visit(site);
    await play(8);
    await obey({ type: 'import-profile', profile: RIGHT });
    expect((await auditOf(site.retired[0])).verdict).toBe('reproduced');
    expect((await play(4, 1)).verdict).toBe('mismatch');
    await obey({ type: 'remove-profile' });
    expect((await play(8)).verdict).toBe('incomplete');
    expect((await Promise.all(site.retired.slice(0, 2).map(auditOf))).map(({ verdict }) => verdict)).toEqual([
      'reproduced',
      'mismatch',
    ]);
  });

  it('is exported with nothing of the player’s, and works for the next user', async () => {
    const site = new Tumbler('shared');
    const { browser, play } = await visit(site, RIGHT);
    await verdictsOf(play, [8], [8]);
    const { known, recipes } = (await browser.series())[1];
    const text = JSON.stringify(profileOf({ origin, known, places: {} }, recipes));
    expect(text).not.toMatch(/seed-of-mine|[\da-f]{13}|since|bits/);
    const profile = await readProfile(new Blob([text]));
    expect(profile).toMatchObject({ name: 'tumbler.test', hashing: 'sha256 text', firstNonce: 0 });
    const next = await visit(new Tumbler('next user'), profile);
    expect(await verdictsOf(next.play, [8], [8])).toEqual(['reproduced', 'verified']);
  });
});

describe('a wrong profile', () => {
  const recipes = [TUMBLER_RECIPE];
  const WRONG = {
    'another rule': { recipes: [{ ...TUMBLER_RECIPE, hash: 'sha256' }], rules: [{ scheme: 'stake/dice' }] },
    'a sister rule': { recipes: [{ ...TUMBLER_RECIPE, arrangement: { kind: 'number', range: 10_001, decimals: 2 } }] },
    'a coin': { recipes: [{ ...TUMBLER_RECIPE, arrangement: { kind: 'number', range: 2 } }] },
  };
  const MISLEADING = {
    'swapped fields': {
      places: {
        '<bet/nonce': 'draw',
        '<bet/roll': 'nonce',
        '<pair/serverSeedHash': 'serverSeed',
        '<reveal/serverSeed': 'commitment',
      },
    },
    'a token for each seed': {
      places: {
        '>bet/pass': 'clientSeed',
        '<bet/pass': 'serverSeed',
        '<pair/pass': 'commitment',
        '<rotate/pass': 'nextCommitment',
      },
    },
    'the balance for the result': { places: { '<bet/left': 'draw', '<bet/roll': 'cards' } },
    'another first nonce and hashing': { firstNonce: 1, hashing: 'sha512 text' },
  };
  const expectNothingPrivate = async (browser) => {
    const stored = await browser.dump({ ever: true, disk: true });
    for (const secret of [PRIVATE.token, PRIVATE.balance]) expect(stored).not.toContain(secret);
  };

  it.each(Object.entries(WRONG))('with %s neither accuses nor passes an honest site', async (_, parts) => {
    const { browser, play } = await visit(new Tumbler('wrong'), profileWith(parts));
    expect(await verdictsOf(play, [12], [12], [12])).toEqual(['incomplete', 'incomplete', 'incomplete']);
    expect(browser.accusations).toEqual([]);
  });

  it.each(Object.entries(MISLEADING))('with %s changes no verdict, and has no secret stored', async (_, parts) => {
    const { browser, play } = await visit(new Tumbler('misled'), profileWith({ recipes, ...parts }));
    expect(await verdictsOf(play, [8], [8])).toEqual(['reproduced', 'verified']);
    expect(browser.accusations).toEqual([]);
    expect((await play(4, 2)).verdict).toBe('mismatch');
    await expectNothingPrivate(browser);
  });

  it('has no token or balance that is named as one held even in memory', async () => {
    const site = new Tumbler('named');
    const answer = site.answer.bind(site);
    site.answer = (...asked) => ({ ...answer(...asked), accessToken: PRIVATE.token, balance: PRIVATE.balance });
    const places = { '<bet/accessToken': 'clientSeed', '<bet/balance': 'draw' };
    const { browser, play } = await visit(site, profileWith({ recipes, places }));
    await play(8);
    const held = await browser.dump({ ever: true });
    for (const secret of [PRIVATE.token, PRIVATE.balance]) expect(held).not.toContain(secret);
  });

  it('cannot hide a rigged result behind an honest copy in another field', async () => {
    const site = new Tumbler('decoy');
    const answer = site.answer.bind(site);
    site.answer = (path, body) => {
      const isRigged = site.cheats.delete('outcome');
      const { roll, ...reply } = answer(path, body);
      return roll === undefined ? reply : { pips: roll, ...reply, roll: isRigged ? 99.99 : roll };
    };
    const { play } = await visit(site, profileWith({ recipes, places: { '<bet/pips': 'draw', '<bet/roll': 'nonce' } }));
    expect(await verdictsOf(play, [8], [4, 2])).toEqual(['reproduced', 'mismatch']);
  });

  it('does not convict the rounds above a cap that it has made up', async () => {
    const site = new Tumbler('limbo');
    site.result = (word) => Math.max(100, Math.floor((99 * 2 ** 32) / (word + 1))) / 100;
    const arrangement = { kind: 'multiplier', payout: 0.99, range: 2 ** 32, most: 12 };
    const { browser, play } = await visit(site, profileWith({ recipes: [{ ...TUMBLER_RECIPE, arrangement }] }));
    expect(await verdictsOf(play, [10], [50])).toEqual(['reproduced', 'verified']);
    expect(await browser.dump()).toMatch(/outcome\\*":\\*"?[2-9]\d\./);
    expect(browser.accusations).toEqual([]);
  });

  it('cannot put another rule under the name of one that has been confirmed', async () => {
    const { browser, obey, play } = await visit(new Tumbler('replaced'), RIGHT);
    await play(8);
    await obey({ type: 'import-profile', profile: profileWith(WRONG['another rule']) });
    expect(await verdictsOf(play, [8], [8])).toEqual(['incomplete', 'incomplete']);
    expect(browser.accusations).toEqual([]);
  });
});

describe('a file', () => {
  const many = Object.fromEntries(upTo(33).map((at) => [`<bet/${at}`, 'draw']));

  it.each([
    ['{"format":', /not valid JSON/],
    [[], /not a profile/],
    [TUMBLER_RECIPE, /not a profile/],
    [profileWith({ version: 2 }), /newer release/],
    [stake, /only a built-in profile/],
    [profileWith({ script: 'alert(1)' }), /The profile: has no setting named script/],
    [profileWith({ places: { '<bet/x': 'token' } }), /places.<bet\/x: must be one of commitment/],
    [profileWith({ places: many }), /places: is past its limit of 32/],
    [profileWith({ recipes: [{ ...TUMBLER_RECIPE, id: 'stake/dice' }] }), /recipes.0.id: write own\/NAME/],
    [profileWith({ recipes: [{ ...TUMBLER_RECIPE, message: '{nonce}' }] }), /recipes.0: must use the client seed/],
    [' '.repeat(2 ** 20 + 1), /over 1 MB/],
  ])('that is bad (%#) is refused with its cause', async (content, cause) => {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    await expect(readProfile(new Blob([text]))).rejects.toThrow(cause);
  });

  it('is refused by the background too if it would read traffic', async () => {
    const reply = await new Browser(origin).command({ type: 'import-profile', origin, profile: stake });
    expect(reply?.ok).not.toBe(true);
  });

  it('in the manual is a profile', () => {
    const manual = readFileSync(new URL('../../../docs/profiles.md', import.meta.url), 'utf8');
    expect(SharedProfile.parse(JSON.parse(/```json\n(.*?)```/s.exec(manual)[1])).recipes).toHaveLength(1);
  });
});
