// What happens around the play on an honest site.
import { randomOf, upTo } from './random';
import { playRound } from './round';

function history(site) {
  const entries = site.past.slice(-3).map((series) => ({ ...site.account(series), rounds: series.rounds }));
  site.ask('past', undefined, { history: entries.toReversed() });
}

function strangers(site, random) {
  const history = upTo(2).map(() => {
    const series = site.newSeries();
    const [{ view }] = playRound(site.style, series, 1).steps;
    const { fair } = site.account(series);
    return { username: `guest${random.hex(4)}`, amount: 5, fair: { ...fair, nonce: 1 }, table: view };
  });
  site.wire.push(site.page, 'feed', { history });
}

function reload(site, resumes = true) {
  site.page = site.load();
  if (!resumes) return;
  const offer = site.offer();
  const { state } = site.series;
  if (site.style.flow === 'pair') site.ask('seeds', undefined, offer);
  else site.ask('resume', undefined, { ...state, ...offer, fair: { ...state?.fair, ...offer.fair } });
}

/** Another game in another tab, or one more bet there on the same pair. */
function secondTab(site, random) {
  const { page, series, next } = site;
  site.page = site.load(2);
  if (site.style.flow === 'pair') {
    site.ask('seeds', undefined, site.offer());
    site.send(site.prepare());
  } else {
    site.series = site.newSeries();
    if (site.style.ids === 'table') site.series.ids = { tableId: 'table-8' };
    site.start();
    site.setSeed();
    site.send(site.prepare());
    if (random.chance(0.6)) site.close();
  }
  Object.assign(site, { page, series, next });
}

/** Two bets in flight at once, answered in either order. */
function race(site, random) {
  const bets = upTo(2).map(() => site.prepare().messages[0]);
  const answers = bets.map(({ verb, sent }) => site.wire.request(site.page, verb, sent));
  for (const at of random.chance(0.5) ? [0, 1] : [1, 0]) answers[at](bets[at].reply);
}

/** The player rotates the pair on another device. */
function rotateElsewhere(site) {
  site.past.push(site.series);
  site.advance().confirmed = site.series.client;
}

/** At a shared table, the client seed in force may be another player's. */
function shareTable(site, random) {
  const client = random.hex(16);
  Object.assign(site.series, { client, confirmed: client });
  const players = ['ann', 'bo'].map((username) => ({ username }));
  site.wire.push(site.page, 'seated', { ...site.series.ids, players, fair: { client } });
}

/** Gives a site its surroundings. On a plain site, none of them costs any evidence. */
export function enliven(site) {
  const random = randomOf(`${site.style.name} events`);
  const { chance, pick } = random;
  const { style } = site;
  const odds = 0.6 / site.length;
  site.meanwhile = () => {
    if (style.history && chance(odds)) history(site);
    if (style.feeds && chance(odds)) strangers(site, random);
    if (style.reloads && chance(odds)) reload(site, style.plain || chance(0.7));
    if (chance(odds / 8)) site.browser.restartWorker();
    if (style.plain) return;

    const { state, played, confirmed } = site.series;
    if (style.secondTab && chance(odds)) secondTab(site, random);
    if (state && chance(odds / 3)) site.wire.push(site.page, 'update', state);
    if (chance(odds / 4)) site.series.played += style.flow === 'pair' ? pick([1, 1, 2, 30]) : 1;
    if (chance(odds / 4)) site.ask('deal', site.series.ids, { error: 'Insufficient funds' }, 400);
    if (chance(odds / 4)) site.browser.wait(pick([60_000, 3_600_000]));
    if (style.flow === 'pair' && chance(odds / 5)) rotateElsewhere(site);
    if (['wheel', 'dice'].includes(style.game) && chance(odds / 2)) race(site, random);
    if (style.flow === 'game' && played === 0 && !confirmed && chance(0.15)) shareTable(site, random);
  };
  return site;
}

/** Some series of honest play. Outside plain sites, a game may be left without its seed. */
export async function playHonestly(site, games?) {
  const { chance, pick, below } = randomOf(`${site.style.name} sitting`);
  for (const _ of upTo(games ?? pick([2, 3, 4]))) {
    site.open();
    site.rounds(1 + below(site.length + 1));
    if (site.style.plain || site.style.flow === 'pair' || chance(0.85)) site.close();
    else if (chance(0.5)) site.ask('finish', site.series.ids, { ...site.series.ids, status: 'finished' });
    await site.browser.audits(1);
  }
}
