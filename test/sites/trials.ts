// What is asked of every random site. A trial plays one site, and calls `count` once for each game that it checks.
import assert from 'node:assert/strict';
import { siteOf } from '.';
import { CHEATS, gamesOf, rigOne } from './cheats';
import { playHonestly } from './events';
import { ALL_GAMES, DRAWING_GAMES } from './games';
import { randomOf, upTo } from './random';

const isAlert = ({ findings }) => findings.some(({ alert }) => alert);
const hasRounds = ({ rounds }) => rounds.matched + rounds.mismatched + rounds.unchecked > 0;
/** A mismatch that can no longer be proved has not improved: only a pass counts as better. */
const merit = (audit) => ({ reproduced: 1, verified: 2 })[audit?.verdict] ?? 0;
const outcomeOf = (audit) => (audit.verdict !== 'mismatch' && isAlert(audit) ? 'alert' : audit.verdict);
const codesOf = ({ findings }) =>
  findings.map(({ code, reason, alert }) => `${code}${reason ? `/${reason}` : ''}${alert ? '!' : ''}`);
const summary = (audit) => (audit ? [audit.verdict, ...new Set(codesOf(audit))].join(' ') : 'no series');
const inTurn = (list, number) => list[number % list.length];
const assertNotAccused = ({ browser }) => assert.equal(JSON.stringify(browser.accusations), '[]');

async function honest({ make, number, count, games }) {
  const site = make({ game: inTurn(ALL_GAMES, number), plain: false });
  await playHonestly(site, games);
  for (const audit of (await site.browser.audits()).filter(hasRounds)) count(outcomeOf(audit));
  assertNotAccused(site);
}

async function plain({ make, number, count, games = 1 }) {
  const site = make({ game: inTurn(ALL_GAMES, number), plain: true });
  await site.teach();
  for (const _ of upTo(games)) {
    const audit = await site.auditOf(site.playSeries());
    count(audit?.verdict);
    assert.equal(audit?.verdict, 'verified', summary(audit));
    assert.deepEqual(audit.rounds, { matched: site.length, mismatched: 0, unchecked: 0 });
  }
  assertNotAccused(site);
  assert.equal(JSON.stringify(site.browser.alerts), '[]');
  assert.match((await site.browser.toolbar()).title, /^Verified/);
}

async function oneChange({ make, number, count, games = 2 }) {
  const site = make({ game: inTurn(ALL_GAMES, number), plain: true });
  await site.teach();
  for (const at of upTo(games)) {
    // A long run goes on with games of one round, which leave the least to go by.
    const change = rigOne(
      site,
      at % 2 && DRAWING_GAMES.includes(site.style.game) ? 'drawn' : 'dealt',
      at < 2 ? site.length : 1,
    );
    const audit = await site.auditOf(site.past.at(-1));
    const said = `game ${at}: ${summary(audit)}, for ${JSON.stringify(change)}`;
    count(audit && outcomeOf(audit));
    assert(audit && merit(audit) === 0, `passed, ${said}`);
  }
  assert.notEqual((await site.browser.toolbar()).badge, '');
}

async function cheat({ make, number, count, games = 1 }) {
  const names = Object.keys(CHEATS);
  const name = inTurn(names, number);
  const { needs, code, verdict, orAlert, play } = CHEATS[name];
  // Each cheat starts at another game, so that a short run covers them all.
  const site = make({
    game: inTurn(gamesOf(name), Math.floor(number / names.length) + names.indexOf(name)),
    plain: true,
    ...needs,
  });
  await site.teach();
  for (const at of upTo(games)) {
    const audits = await site.watch(() => play(site));
    const said = `${name}, game ${at}: ${audits.map(summary).join('; ') || 'no series'}`;
    const isFound = audits.some(
      (audit) => audit.verdict === verdict && audit.findings.some((finding) => finding.code === code),
    );
    count(isFound ? 'its finding' : audits.some(isAlert) ? 'alert' : 'neither');
    assert(isFound || (orAlert && audits.some(isAlert)), `no ${verdict} with ${code}, ${said}`);
    // A broken promise is the fault of one pair, and the one before it was played honestly.
    if (verdict !== 'verified' && name !== 'replaced-next')
      assert(!audits.some((audit) => audit.verdict === 'verified'), `verified, ${said}`);
  }
}

/** The same play is told in clear, and with words turned to nonsense or one value unreadable. Half of the sites cheat. */
async function obscured({ make, number, count, games }) {
  const random = randomOf(`obscured ${number}`);
  const game = inTurn(ALL_GAMES, number);
  const trick = random.chance(0.5)
    ? CHEATS[random.pick(Object.keys(CHEATS).filter((name) => gamesOf(name).includes(game)))]
    : undefined;
  const fixed = trick ? { game, plain: true, ...trick.needs } : { game, plain: random.chance(0.6), plainWords: true };
  async function play(site) {
    if (!trick) return playHonestly(site, games);
    await site.teach();
    site.taught = site.wire.values;
    for (const _ of upTo(games ?? 1)) trick.play(site);
  }
  const clear = make(fixed);
  await play(clear);
  const { taught = 0, wire } = clear;
  const change = random.chance(0.5)
    ? { nonsense: random.pick([0.15, 0.5, 1]) }
    : { unreadable: taught + random.below(wire.values - taught) };
  const site = make({ ...fixed, ...change });
  await play(site);

  const before = await clear.browser.audits();
  // A feed in nonsense words cannot be told from the player's own history, and is not the player's game.
  const isOwn = ({ commitment }) => !commitment || [...site.past, site.series].some(({ hash }) => hash === commitment);
  for (const audit of (await site.browser.audits()).filter(hasRounds).filter(isOwn)) {
    const twins = before.filter(({ commitment }) => commitment === audit.commitment);
    const best = Math.max(0, ...twins.map(merit));
    count(merit(audit) > best ? 'better' : merit(audit) < best ? 'worse' : 'as it was');
    assert(
      merit(audit) <= best,
      `${JSON.stringify(change)} gives ${summary(audit)}, but in clear: ${twins.map(summary).join('; ')}`,
    );
  }
  if (!trick) assertNotAccused(site);
}

/** Series are a view of the stored readings, so building them again changes nothing. */
async function rebuilt({ make, number, count, games }) {
  const site = make({ game: inTurn(ALL_GAMES, number), plain: number % 3 === 0 });
  await playHonestly(site, games);
  const view = async () =>
    (await site.browser.entries()).map(({ id, audit }) => `${id} ${summary(audit)} ${JSON.stringify(audit.rounds)}`);
  const before = await view();
  await site.browser.update();
  assert.deepEqual(await view(), before);
  for (const _ of before) count('the same');
}

export const TRIALS = { honest, plain, 'one-change': oneChange, cheat, obscured, rebuilt };

/** Plays one numbered site. Gives what went wrong, if anything, with the site's messages. */
export async function runTrial(name, number, count, games?) {
  let site: ReturnType<typeof siteOf> | undefined;
  const make = (fixed) => {
    site = siteOf(`${name} ${number}`, fixed);
    return site;
  };
  try {
    await TRIALS[name]({ make, number, count, games });
  } catch (error) {
    return { message: `${name} ${number} (${site?.style.game}): ${error.message}`, site };
  }
}
