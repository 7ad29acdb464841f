import { siteOf } from '../../sites';
import type { Site } from '../../sites/site';

const { SITES, FIRST_SITE, GAME } = process.env;

/** A long survey has no time limit. */
export const LIMIT = { timeout: SITES ? 0 : 120_000 };
export const isPass = ({ verdict }) => verdict === 'verified' || verdict === 'reproduced';
export const isAlert = ({ findings }) => findings.some(({ alert }) => alert);
export const hasRounds = ({ rounds }) => rounds.matched + rounds.mismatched + rounds.unchecked > 0;

export const summary = (audit) =>
  audit
    ? [
        audit.verdict,
        ...new Set(
          audit.findings.map(({ code, reason, alert }) => `${code}${reason ? `/${reason}` : ''}${alert ? '!' : ''}`),
        ),
      ].join(' ')
    : 'no series';

/**
 * Tries `check` on numbered sites, whose games go round `games`. It gets a way to make the site and one to count a verdict.
 * SITES says how many, FIRST_SITE from which number, and GAME keeps to one game's. Every site is tried before it fails.
 */
export async function survey(title, { games, count }, check) {
  const [first, counts, failures] = [Number(FIRST_SITE ?? 0), {}, []];
  let story: string | undefined;
  for (let number = first; number < first + Number(SITES ?? count); number++) {
    const game = games[number % games.length];
    if (GAME && game !== GAME) continue;
    const tally = (verdict) => {
      counts[game] ??= {};
      counts[game][verdict] = (counts[game][verdict] ?? 0) + 1;
    };
    let site: Site | undefined;
    const make = (fixed) => {
      site = siteOf(`${title} ${number}`, { game, ...fixed });
      return site;
    };
    try {
      await check(make, tally, number);
    } catch (error) {
      tally('FAILED');
      failures.push(`${number} ${game}: ${String(error.message).split('\n')[0].slice(0, 300)}`);
      story ??= `Play it again with FIRST_SITE=${number} SITES=1.\n${error.stack}\n${site?.story}`;
    }
  }
  if (SITES) {
    const rows = Object.entries(counts).map(([game, row]) => `  ${game.padEnd(13)} ${JSON.stringify(row)}\n`);
    process.stdout.write(`${title}\n${rows.join('')}`);
  }
  if (story)
    throw new Error(`${failures.length} of the sites failed:\n${failures.slice(0, 40).join('\n')}\n\n${story}`);
  return counts;
}
