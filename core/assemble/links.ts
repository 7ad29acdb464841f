import type { ClientSeedEvent, RoundEvent, Stamp, StatusEvent } from '../model/events';
import { toGame } from '../model/game-names';
import { knownSite } from '../model/known-sites';
import { dailySeeds, parseDaily } from '../schemes/daily';
import { findScheme } from '../schemes/registry';
import type { SeriesRecord } from './record';

/** How well one link of a round is established: see docs/verdicts.md. Best first. */
export const GRADES = ['before', 'after', 'guessed', 'missing'] as const;
export type Grade = (typeof GRADES)[number];

/** The first time zone's date begins this long before UTC's. */
const EARLIEST_DAY_MS = 14 * 3_600_000;

/** Whether the player's side made a new client seed once it had the commitment, which leaves the site nothing to aim at. */
function hasFreshSeed({ commitments, clientSeeds }: SeriesRecord, round: RoundEvent): boolean {
  const last = clientSeeds.findLast(({ by, seq }) => by !== 'extension' && seq <= round.began);
  const first = clientSeeds.find(({ seed, shown }) => seed === last?.seed && !shown);
  return first !== undefined && first.by !== 'site' && !first.known && first.seq > (commitments[0]?.seq ?? first.seq);
}

/** Whether something was fixed before the request that a round answers. */
export function precedes(record: SeriesRecord, { seq, time }: Stamp, round: RoundEvent): boolean {
  // `{type: "stake"}`, which we do not understand, and only then the hash: that may have been the bet.
  if (round.maybeBegan !== undefined && seq > round.maybeBegan && !hasFreshSeed(record, round)) return false;
  // What one document saw can reach us after what another saw later. Then only the browser's clock has their order.
  return seq <= round.began || (time > 0 && time < (round.asked ?? 0));
}

export const precedesPlay = (record: SeriesRecord, stamp: Stamp): boolean =>
  !record.opener || precedes(record, stamp, record.opener);

export interface Daily {
  scheme: string;
  clientSeed: string;
  /** Its seed names the game that was being played, so the site had no choice of seeds. */
  named: boolean;
}

/** A daily needs its site, a date that has come and the name of the game. Any other such seed is a seed like any other. */
export function dailyOf({ series, reveals, clientSeeds, sample }: SeriesRecord): Daily | undefined {
  const reveal = reveals.at(-1);
  const daily = reveal?.seed.startsWith('daily') ? parseDaily(reveal.seed) : undefined;
  if (!reveal || !daily || !(sample || knownSite(series)?.dailies)) return undefined;
  const { scheme, clientSeed } = dailySeeds(daily.date, daily.game);
  if (sample) return { scheme, clientSeed, named: true };
  const game = toGame(daily.game);
  const hasCome = reveal.time === 0 || Date.parse(daily.date) - EARLIEST_DAY_MS <= reveal.time;
  const isPlayers = ({ by, seed }: ClientSeedEvent): boolean =>
    by === 'player' && seed !== clientSeed && clientSeeds.some((other) => other.by === 'site' && other.seed === seed);
  const named =
    series.game !== undefined && (series.game === game || [series.game, game].sort().join() === 'klondike,solitaire');
  return hasCome && game && (named || series.game === undefined) && !clientSeeds.some(isPlayers)
    ? { scheme, clientSeed, named }
    : undefined;
}

/** What the site, its profile or a file gives as a round's scheme, before any arithmetic. */
export interface Declared {
  /** The scheme, then any other that the site may have used without saying so. */
  schemes: readonly string[];
  /** It was fixed before play, so the site could not choose it to suit the result. */
  fixed: boolean;
  /** The round names another scheme than the one announced. */
  changed?: boolean;
}

export function declaredScheme(record: SeriesRecord, round: RoundEvent | undefined): Declared | undefined {
  const { series, statuses, sample } = record;
  const site = knownSite(series);
  const versions = findScheme(site?.schemes[0] ?? '')?.versions;
  const namedIn = ({ scheme, version }: StatusEvent): string | undefined =>
    scheme ?? (version === undefined || !versions ? undefined : (versions[version] ?? `version ${version}`));
  const said = statuses.filter((status) => namedIn(status) !== undefined);
  const early = said.findLast((status) => !round || precedes(record, status, round));
  const status = early ?? said[0];
  const announced = status && namedIn(status);
  const isVersionOf = (a: string | undefined, b: string | undefined): boolean =>
    Object.values(findScheme(a ?? '')?.versions ?? {}).includes(b ?? '');
  // A round cannot overrule the version that was announced for its game.
  const id = early && !sample && isVersionOf(announced, round?.scheme) ? announced : (round?.scheme ?? announced);
  const daily = dailyOf(record);
  const sure = round?.doubt !== 'scheme';
  if (daily && (id === undefined || isVersionOf(daily.scheme, id))) return { schemes: [daily.scheme], fixed: true };
  if (id === undefined) return site && { schemes: site.schemes, fixed: sure };
  const profiled = site ? id === site.schemes[0] : id.startsWith(`${series.operator}/`);
  const changed = !sample && !profiled && early !== undefined && id !== announced;
  return { schemes: [id], fixed: sure && (sample || profiled || (early !== undefined && !changed)), changed };
}

/** For each round, the client seed that the record says was in force; undefined where none was ever seen. */
export function seedsInForce(record: SeriesRecord): (string | undefined)[] {
  const daily = dailyOf(record);
  const events = record.clientSeeds.filter(({ by }) => by !== 'extension');
  let [current, next] = [events[0]?.seed, 0];
  return record.rounds.map((round): string | undefined => {
    if (events.length < 2) return daily?.clientSeed ?? round.clientSeed ?? current;
    // What the player sent while a round was in flight cannot have gone into it.
    for (
      let event = events[next];
      event && event.seq <= (event.by === 'player' ? round.began : round.seq);
      event = events[++next]
    )
      current = event.seed;
    return daily?.clientSeed ?? round.clientSeed ?? current;
  });
}
