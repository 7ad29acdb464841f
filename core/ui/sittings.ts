import { toGame } from '../model/game-names';
import type { SeriesRow } from '../model/snapshot';
import { VERDICTS, type Verdict } from '../model/verdict';

/** A run of bets on a site that has a seed, and so a series, for each. It is derived for a list, and never stored. */
export interface Sitting extends Pick<SeriesRow, 'source' | 'origin' | 'game' | 'created' | 'updated' | 'unseen'> {
  /** Newest first. */
  series: readonly SeriesRow[];
  bets: number;
  counts: Readonly<Record<Verdict, number>>;
  /** The worst of its series'. */
  verdict: Verdict;
  alerts: number;
  damaged: boolean;
}

export type Folded = SeriesRow | Sitting;

const MINUTE = 60_000;
export const FEWEST_BETS = 5;

/** How many bets make a sitting, and the longest pause in one. It takes more to fold hands of cards away. */
const RUNS = {
  bets: { fewest: FEWEST_BETS, pause: 30 * MINUTE },
  hands: { fewest: 20, pause: 5 * MINUTE },
};
type Kind = keyof typeof RUNS;

const BETTING_GAMES =
  /^(?:blackjack|baccarat|video-?poker|hilo|roulette|dice|limbo|mines|keno|plinko|crash|wheel|coinflip)$/;
/** A hand of blackjack or video poker shows fewer cards than a whole game does. */
const MOST_CARDS_IN_A_BET = 12;

interface Run {
  /** Unknown until one of its series has a round. */
  kind?: Kind;
  series: SeriesRow[];
}

export const isSitting = (item: Folded): item is Sitting => 'series' in item;

export const roundsOf = ({ rounds }: SeriesRow): number => rounds.matched + rounds.mismatched + rounds.unchecked;
export const hasAlert = ({ alert, verdict }: SeriesRow): boolean => alert === true && verdict !== 'mismatch';

/** `game`: it keeps a line of its own. `unplayed`: a hash that got no bet, such as the one on offer at a reload. */
function kindOf(row: SeriesRow): Kind | 'game' | 'unplayed' {
  const rounds = roundsOf(row);
  const game = toGame(row.game);
  if (rounds > 1 || row.origin === undefined || (game && !BETTING_GAMES.test(game))) return 'game';
  if (rounds === 0) return 'unplayed';
  if (row.cardsSeen === 0) return 'bets';
  return game || row.cardsSeen <= MOST_CARDS_IN_A_BET ? 'hands' : 'game';
}

function continues({ kind, series }: Run, row: SeriesRow, next: Kind | undefined): boolean {
  const later = series.at(-1);
  if (!kind || later?.source !== row.source) return false;
  return (next ?? kind) === kind && later.created - row.created <= RUNS[kind].pause;
}

export function countVerdicts(rows: readonly SeriesRow[]): Record<Verdict, number> {
  const counts = { mismatch: 0, waiting: 0, incomplete: 0, reproduced: 0, verified: 0 };
  for (const { verdict } of rows) counts[verdict] += 1;
  return counts;
}

function sittingOf(latest: SeriesRow, series: readonly SeriesRow[], bets: number): Sitting {
  const counts = countVerdicts(series);
  return {
    source: latest.source,
    origin: latest.origin,
    game: series.every(({ game }) => (game ?? latest.game) === latest.game) ? latest.game : undefined,
    created: latest.created,
    updated: latest.updated,
    series,
    bets,
    counts,
    verdict: VERDICTS.find((verdict) => counts[verdict] > 0) ?? latest.verdict,
    alerts: series.filter(hasAlert).length,
    unseen: series.some(({ unseen }) => unseen),
    damaged: series.some(({ damaged }) => damaged),
  };
}

/**
 * Puts each sitting in place of its series, which come newest first. A sitting ends with a bet: the hash for the next
 * one is always waiting, and would make every sitting Waiting.
 */
export function foldSittings(rows: readonly SeriesRow[]): Folded[] {
  const runs: Run[] = [];
  const runsBySite = new Map<string | undefined, Run>();
  for (const row of rows) {
    const kind = kindOf(row);
    const known = kind === 'game' || kind === 'unplayed' ? undefined : kind;
    let run = runsBySite.get(row.origin);
    if (!run || kind === 'game' || !continues(run, row, known)) {
      run = { kind: known, series: [] };
      runs.push(run);
      runsBySite.set(row.origin, run);
    }
    run.series.push(row);
  }
  const folded = runs.flatMap(({ kind, series }): Folded[] => {
    const [latest] = series;
    const bets = series.filter((row) => roundsOf(row) > 0).length;
    return latest && kind && bets >= RUNS[kind].fewest ? [sittingOf(latest, series, bets)] : series;
  });
  return folded.sort((a, b) => b.created - a.created);
}

/** Mismatches, then alerts, then the rest by verdict; newest first among equals. */
export function badFirst(series: readonly SeriesRow[]): SeriesRow[] {
  const rank = (row: SeriesRow): number => (hasAlert(row) ? 0.5 : VERDICTS.indexOf(row.verdict));
  return series.toSorted((a, b) => rank(a) - rank(b));
}

/** A sitting has no id, and grows at both ends as it is played and read, so it is known by any one of its series. */
export const isOpen = (open: ReadonlySet<string>, { series }: Sitting): boolean =>
  open.size > 0 && series.some(({ id }) => open.has(id));

/** Adds the series to a set of ids, or takes them out. */
export function withSeries(ids: Iterable<string>, series: readonly SeriesRow[], wanted: boolean): Set<string> {
  const next = new Set(ids);
  for (const { id } of series) {
    if (wanted) next.add(id);
    else next.delete(id);
  }
  return next;
}
