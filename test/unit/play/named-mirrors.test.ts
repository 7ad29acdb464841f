import { expect, test } from 'vitest';
import { Browser } from '../../harness/background';
import { draw } from '../../sites/arithmetic';
import { sha256, upTo } from '../../sites/random';

const RIGGED = 3;

/**
 * Two games of a wheel: 20 honest spins, and then six of which one is odd. `answer` and `ask` are told which.
 * Gives the second game's verdict, and the reasons of all alerts and accusations.
 */
async function play(answer, ask = (_isOdd) => ({}), honest = 20) {
  const browser = new Browser('https://wheel.test');
  browser.burst = 32;
  const page = browser.open();
  for (const [game, spins] of [honest, 6].entries()) {
    const seeds = { seed: sha256(`seed ${game}`), client: sha256(`client ${game}`).slice(0, 12) };
    page.http('/api/new-game', {}, { serverSeedHash: sha256(seeds.seed), outcomes: 37 });
    page.http('/api/seed', { clientSeed: seeds.client }, { fine: true });
    for (const nonce of upTo(spins)) {
      const isOdd = game === 1 && nonce === RIGGED;
      page.http('/api/spin', { amount: 2.5, ...ask(isOdd) }, answer(draw(seeds, nonce, 37), isOdd, nonce));
    }
    page.http('/api/reveal', {}, { serverSeed: seeds.seed });
    await browser.entries();
  }
  const reasons = (findings) => [...new Set(findings.map(({ reason }) => reason))];
  const { verdict } = (await browser.audits()).at(-1);
  return { verdict, alerts: reasons(browser.alerts), accusations: reasons(browser.accusations) };
}

const other = (pocket, isOdd) => (isOdd ? ((pocket + 10) % 36) + 1 : pocket);
const beside = (fields) => (pocket, isOdd, nonce) => ({ nonce, pocket, ...fields(pocket, isOdd) });
const shown = beside((pocket, isOdd) => ({ shown: other(pocket, isOdd) }));
const quiet = (verdict) => ({ verdict, alerts: [], accusations: [] });
const alert = (reason) => ({ verdict: 'incomplete', alerts: [reason], accusations: [] });

test.each([
  ['beside it', shown],
  ['in an object', beside((pocket, isOdd) => ({ display: { lucky_number: other(pocket, isOdd) } }))],
  ['times 100', beside((pocket, isOdd) => ({ angle: String(other(pocket, isOdd) * 100) }))],
])('a copy of a named result, %s, must go on telling it', async (_, answer) => {
  expect(await play(answer)).toEqual({ verdict: 'mismatch', alerts: [], accusations: ['second-field'] });
});

test('an honest copy passes', async () => {
  expect(await play(beside((pocket) => ({ shown: pocket })))).toEqual(quiet('verified'));
});

test('a copy that parts early, is 0 or follows a new setting only alerts', async () => {
  expect(await play(shown, undefined, 8)).toEqual(alert('second-field'));
  expect(await play(beside((pocket, isOdd) => ({ shown: isOdd ? 0 : pocket })))).toEqual(alert('second-field'));
  expect(await play(shown, (isOdd) => ({ reversed: isOdd }))).toEqual(alert('second-field'));
});

test('fields that agree by chance, or only in rounds that were won, are no copies', async () => {
  const fields = (pocket) => ({ row: pocket % 19, level: 7, score: pocket > 9 ? pocket : 0 });
  expect(await play(beside(fields), undefined, 60)).toEqual(quiet('verified'));
});

test('a second roll that comes only to differ alerts', async () => {
  expect(await play(beside((pocket, isOdd) => (isOdd ? { roll: other(pocket, true) } : {})))).toEqual(
    alert('second-field'),
  );
});

test.each([
  ['under another key', (pocket) => ({ pkt: pocket })],
  ['in another spelling', (pocket) => ({ pocket: `${pocket}x` })],
])('a result %s alerts if it is rigged, and only then', async (_, reworded) => {
  const answer = (change) => (pocket, isOdd, nonce) => ({ nonce, ...(isOdd ? reworded(change(pocket)) : { pocket }) });
  expect(await play(answer((pocket) => other(pocket, true)))).toEqual(alert('reading-unconfirmed'));
  expect(await play(answer((pocket) => pocket))).toMatchObject({ alerts: [], accusations: [] });
});

test.each([
  [{ error: 'too fast' }],
  [{ nonce: RIGGED, code: 12 }],
  [{ nonce: RIGGED, retryAfter: 3 }],
  [{ left: 3 }],
  [{}],
])('the refusal %j raises no alert', async (refusal) => {
  expect(await play((pocket, isOdd, nonce) => (isOdd ? refusal : { nonce, pocket }))).toEqual(quiet('incomplete'));
});

test('another game, which a setting asks for, is not taken for a renamed result', async () => {
  const answer = (pocket, isOdd, nonce) => (isOdd ? { nonce, height: 250 } : { nonce, pocket });
  expect(await play(answer, (isOdd) => ({ variant: isOdd ? 7 : 3 }))).toEqual(quiet('incomplete'));
});
