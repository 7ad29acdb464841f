// Pointing and reporting on random sites. SITES and FIRST make a longer run.
import { expect, test } from 'vitest';
import { RecentPage } from '../../../core/model/recent-page';
import { siteReport } from '../../../core/unread/report';
import { survey } from '../../../core/unread/survey';
import { record, verifyTexts } from '../../harness/recorder';
import { siteOf } from '../../sites';
import { rigOne } from '../../sites/cheats';
import { ALL_GAMES } from '../../sites/games';
import { upTo } from '../../sites/random';

const NUMBERS = upTo(Number(process.env.SITES ?? 3)).map((at) => at + Number(process.env.FIRST ?? 0));
const QUIET = { plain: true, reloads: false };
const roundsOf = ({ rounds }) => rounds.matched + rounds.mismatched + rounds.unchecked;
const RENAMED = [
  ['wheel', 'pocket', 'gefallen', 'results'],
  ['dice', 'roll', 'wurf', 'results'],
  [undefined, 'client', 'playerKey', 'clientSeed'],
  [undefined, 'seed', 'serverKey', 'seed'],
  [undefined, 'hash', 'ticket', 'hash'],
];

test.each(NUMBERS)('on site %i, trying the fields on offer repairs its games and accuses nobody', async (number) => {
  const [game = ['wheel', 'dice', 'rummy', 'holdem'][number % 4], meaning, name, part] =
    RENAMED[number % RENAMED.length];
  const [site, twin] = upTo(2).map(() =>
    siteOf(`pointing ${number}`, { game, ...QUIET, feeds: false, history: false }),
  );
  const { key } = site.wire.words;
  site.wire.words.key = (wanted) => (wanted === meaning ? name : key(wanted));
  for (const each of [site, twin]) await each.teach();
  const { browser } = site;
  const played = async ({ browser }) =>
    (await browser.audits())
      .filter(roundsOf)
      .map((audit) => `${audit.commitment?.slice(0, 6)} ${audit.rounds.matched}`);

  const audit = (await browser.audits()).findLast(roundsOf) ?? (await browser.shown());
  const { candidates } = survey(RecentPage.parse(site.page.recent()).messages, audit.verdict && audit)[part];
  for (const { where, also, meaning } of candidates.toReversed()) {
    await browser.command({ type: 'point', origin: browser.origin, where, also, meaning });
    await browser.entries();
  }
  expect(browser.accusations).toEqual([]);
  expect(await played(site)).toEqual(await played(twin));
  // A seed pair that was already open is a past game too.
  expect((await site.auditOf(site.playSeries()))?.verdict).toMatch(/reproduced|verified/);
  expect((await site.auditOf(site.playSeries()))?.verdict).toBe('verified');
  rigOne(site, 'dealt', site.length);
  expect((await site.auditOf(site.past.at(-1))).verdict).toMatch(/mismatch|incomplete/);
});

test.each(NUMBERS)('the report of site %i gives the verdicts that a whole recording does', async (number) => {
  const site = siteOf(`report ${number}`, { game: ALL_GAMES[number % ALL_GAMES.length], ...QUIET });
  const recorder = record(site.browser);
  site.page = site.load();
  await site.teach();
  rigOne(site, 'dealt', site.length);
  const report = siteReport(RecentPage.parse(site.page.recent()), { known: [], places: {} }, '0.0.0');
  const verdictsOf = async (text) =>
    (await verifyTexts(text)).series.map((each) => `${each.verdict} ${roundsOf(each)}`);
  const whole = await verdictsOf(recorder.text());
  expect(whole.length).toBeGreaterThan(2);
  expect(await verdictsOf(report)).toEqual(whole);
});
