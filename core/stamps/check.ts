import type { ClientSeedEvent } from '../model/events';
import type { Series } from '../model/series';
import type { DerivedSeed, StampReport } from '../model/stamp-report';
import { clientSeedText, deriveClientSeed } from './derive';
import { invalid, verifyToken } from './verify';

export { withStampFindings } from './findings';
export { rootNames } from './trust';

/** How many rounds the record has under each client seed. An offer alone puts no seed in play. */
function roundsBySeed({ events }: Series): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  const ids = new Set<string>();
  const stated: ClientSeedEvent[] = [];
  for (const event of events) {
    if (event.kind === 'client-seed' && event.by !== 'extension') stated.push(event);
    if (event.kind !== 'round' || (event.id !== undefined && ids.has(event.id))) continue;
    if (event.id !== undefined) ids.add(event.id);
    // What the player sent while a round was in flight cannot have gone into it.
    const seed = event.clientSeed ?? stated.findLast(({ by, seq }) => by === 'site' || seq <= event.began)?.seed;
    counts.set(seed, (counts.get(seed) ?? 0) + 1);
  }
  return counts;
}

/** One report for each time-stamp, and one more if a seed claims a derivation that no stamp gives. Uses no network. */
export async function checkStamps(series: Series, userRootsPem: readonly string[]): Promise<StampReport[]> {
  const stamps = series.events.filter((event) => event.kind === 'time-stamp');
  const claims = series.events.flatMap((event) =>
    event.kind === 'client-seed' && event.randomness ? [{ seed: event.seed, randomness: event.randomness }] : [],
  );
  if (stamps.length + claims.length === 0) return [];

  const played = roundsBySeed(series);
  const rounds = [...played.values()].reduce((sum, count) => sum + count, 0);
  const commitment = series.events.find((event) => event.kind === 'commitment')?.hash;
  if (commitment === undefined) return [{ ...invalid('no-commitment'), seeds: [], rounds }];

  const reports: StampReport[] = [];
  const unexplained = new Set(claims);
  for (const stamp of stamps) {
    const report = await verifyToken(commitment, stamp, userRootsPem);
    const seeds: DerivedSeed[] = [];
    for (const claim of unexplained) {
      if (deriveClientSeed(commitment, stamp.token, claim.randomness) !== claim.seed) continue;
      unexplained.delete(claim);
      const text = clientSeedText(commitment, stamp.token, claim.randomness);
      if (report.status !== 'invalid') seeds.push({ ...claim, text, rounds: played.get(claim.seed) ?? 0 });
    }
    reports.push({ ...report, seeds, rounds });
  }
  if (unexplained.size > 0) reports.push({ ...invalid('derivation'), seeds: [], rounds });
  return reports;
}
