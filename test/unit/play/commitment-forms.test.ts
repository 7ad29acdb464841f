import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { Recipe } from '../../../core/model/recipe';
import { openingRule, recipeCommitment, ruleNamed, ruleOf } from '../../../core/schemes/commitments';
import { describeHashing } from '../../../core/ui/sentences/hashing';
import { Browser } from '../../harness/background';
import { draw } from '../../sites/arithmetic';
import { sha256, upTo } from '../../sites/random';
import { verify } from '../files/samples';

const hash = (name, data, as = 'hex') => createHash(name).update(data).digest(as);
const hmac = (name, key, data) => createHmac(name, key).update(data).digest('hex');
const TOKEN = sha256('a login token').slice(0, 40);

const FORMS = {
  sha3: (seed) => hash('sha3-256', seed),
  hex: (seed) => hash('sha512', Buffer.from(seed, 'hex')),
  base64: (seed) => hash('sha256', Buffer.from(seed, 'base64')),
  'twice as text': (seed) => hash('sha256', hash('sha256', seed)),
  'twice as bytes': (seed) => hash('sha256', hash('sha256', seed, 'buffer')),
  'joined by a dash': (seed, salt) => hash('sha256', `${seed}-${salt}`),
  'joined after the salt': (seed, salt) => hash('sha512', `${salt}|${seed}`),
  'joined by nothing': (seed, salt) => hash('sha256', seed + salt),
  'keyed by the salt': (seed, salt) => hmac('sha256', salt, seed),
  'keyed by the seed': (seed, salt) => hmac('sha256', seed, salt),
};
const seedFor = (form, at) => hash('sha256', `seed ${at}`, form === 'base64' ? 'base64' : 'hex');
const saltFor = (at) => sha256(`salt ${at}`).slice(0, 16);

function wheel() {
  const browser = new Browser('https://salted.test');
  browser.burst = 32;
  const page = browser.open();
  let games = 0;
  async function play(commitment, seed, revealed) {
    const [gameId, client] = [`game-${++games}`, `client-${games}`];
    page.http('/api/new-game', {}, { gameId, outcomes: 37, serverSeedHash: commitment });
    page.http('/api/seed', { gameId, clientSeed: client }, { fine: true });
    for (const nonce of upTo(12))
      page.http('/api/spin', { amount: 1 }, { gameId, nonce, pocket: draw({ seed, client }, nonce, 37) });
    page.http('/api/finish', {}, { gameId, status: 'finished', blob: TOKEN, ...revealed });
    return (await browser.audits()).at(-1);
  }
  return { browser, play };
}
const codesOf = ({ findings }) => findings.map(({ code }) => code);

test.each(Object.keys(FORMS).map((form, at) => [form, ['secret', 'zorp', 'hmacKey'][at % 3]]))(
  'a commitment opens in play: %s, beside `%s`',
  async (form, key) => {
    const { browser, play } = wheel();
    const game = (at, seed = seedFor(form, at)) =>
      play(FORMS[form](seedFor(form, at), saltFor(at)), seed, { serverSeed: seed, [key]: saltFor(at) });
    expect([(await game(0)).verdict, (await game(1)).verdict]).toEqual(['reproduced', 'verified']);
    expect(codesOf(await game(2, seedFor(form, 99)))).toContain('seed-mismatch');
    await browser.update();
    expect((await browser.audits()).map(({ verdict }) => verdict)).toEqual(['reproduced', 'verified', 'mismatch']);
    const stored = await browser.dump({ ever: true });
    expect([stored.includes(TOKEN), stored.includes(saltFor(0))]).toEqual([false, FORMS[form].length === 2]);
  },
);

test.each([
  ['characters move from the salt to the seed', 'joined by nothing', (s, t) => [s + t[0], t.slice(1)]],
  ['the salt is given as the seed', 'joined by a dash', (s, t) => [t, s]],
  ['the joined text is given as the seed', 'joined by a dash', (s, t) => [`${s}-${t}`, 'none']],
])('there is no pass when %s', async (_, form, reopen) => {
  const { play } = wheel();
  const [seed, salt] = [seedFor(form, 0), saltFor(0)];
  await play(FORMS[form](seed, salt), seed, { serverSeed: seed, secret: salt });
  const [other, secret] = reopen(seedFor(form, 1), saltFor(1));
  const audit = await play(FORMS[form](seedFor(form, 1), saltFor(1)), other, { serverSeed: other, secret });
  expect(audit.verdict).toBe('incomplete');
  expect(audit.findings).toContainEqual(expect.objectContaining({ code: 'seed-unexplained', alert: true }));
});

test('a site that hashes text cannot give that text in hex as the seed', async () => {
  const { play } = wheel();
  await play(sha256(seedFor('', 0)), seedFor('', 0), { serverSeed: seedFor('', 0) });
  const spelled = Buffer.from(seedFor('', 1)).toString('hex');
  expect(codesOf(await play(sha256(seedFor('', 1)), spelled, { serverSeed: spelled }))).toContain('seed-unexplained');
});

test('an unknown form, or a salt that was not seen, accuses nobody', async () => {
  const { browser, play } = wheel();
  const game = (at, commitment, secret) => play(commitment, seedFor('', at), { serverSeed: seedFor('', at), secret });
  expect(codesOf(await game(0, sha256(`v2/${seedFor('', 0)}/${saltFor(0)}`), saltFor(0)))).toContain(
    'seed-unexplained',
  );
  await game(1, sha256(`${seedFor('', 1)}:${saltFor(1)}`), saltFor(1));
  expect(codesOf(await game(2, sha256(`${seedFor('', 2)}:${saltFor(2)}`), undefined))).toContain('seed-unexplained');
  expect(browser.accusations).toEqual([]);
  expect(await browser.dump({ ever: true })).not.toContain(saltFor(0));
});

test('a seed for each bet opens together with its nonce', async () => {
  const browser = new Browser('https://nonced.test');
  const page = browser.open();
  const commit = (nonce) => sha256(`${seedFor('', nonce)}:${nonce}`);
  page.http('/api/fair', undefined, { serverSeedHash: commit(0) });
  for (const nonce of upTo(14)) {
    const seeds = { seed: seedFor('', nonce), client: `mine-${nonce}` };
    const told = {
      nonce,
      pocket: draw(seeds, nonce, 37),
      serverSeed: seeds.seed,
      nextServerSeedHash: commit(nonce + 1),
    };
    page.http('/api/spin', { amount: 1, outcomes: 37, clientSeed: seeds.client }, told);
  }
  const played = (await browser.audits()).filter(({ serverSeed }) => serverSeed);
  expect(played.map(({ lines, rounds }) => [lines.seed, rounds.matched])).toEqual(upTo(14).map(() => ['yes', 1]));
});

const FILES = {
  'pasted text': (hash, seed, salt) => `Server seed hash: ${hash}\nServer seed: ${seed}\nSecret: ${salt}`,
  'an export': (hash, seed, salt) => JSON.stringify({ secret: salt, seed, hash }),
  'a row of JSON': (commitment, serverSeed, zorp) =>
    JSON.stringify({ commitment, serverSeed, zorp, clientSeed: 'c', nonce: 1, outcome: 5 }),
  'a table': (hash, seed, salt) =>
    `server seed hash,server seed,sel,client seed,nonce,result\n${hash},${seed},${salt},c,1,5`,
};

test.each(Object.keys(FILES))('every form opens in %s', async (kind) => {
  for (const [form, commit] of Object.entries(FORMS)) {
    const [seed, salt] = [seedFor(form, 0), saltFor(0)];
    const audit = (await verify([FILES[kind](commit(seed, salt), seed, salt)])).series[0];
    expect([form, audit.lines.seed]).toEqual([form, 'yes']);
  }
});

test.each(Object.keys(FORMS))('a recipe can name the form: %s', (form) => {
  const [seed, salt] = [seedFor(form, 0), saltFor(0)];
  const expected = FORMS[form](seed, salt);
  const rule = openingRule(seed, expected, salt);
  const commitment = Recipe.shape.commitment.parse(recipeCommitment(rule));
  expect([ruleOf(commitment, salt).commit(seed), ruleNamed(rule.name, salt).commit(seed)]).toEqual([
    expected,
    expected,
  ]);
  expect(describeHashing(rule.name)).toMatch(/SHA.* of the /);
});

test('in a file, a secret that is hashed in an unknown way is no mismatch', async () => {
  const [seed, secret] = [seedFor('', 0), saltFor(0)];
  const { verdict, findings } = await verify([FILES['pasted text'](sha256(`v2/${seed}/${secret}`), seed, secret)]);
  expect(verdict).toBe('incomplete');
  expect(findings).toContainEqual(expect.objectContaining({ reason: 'commitment-rule' }));
});
