import { learnPlace, sightingOf } from '../../core/assemble/unlabelled';
import { isClientSeedOf } from '../../core/learn/client-seed';
import type { ClientSeedEvent } from '../../core/model/events';
import type { LooseString } from '../../core/model/reading';
import type { SeriesState, SiteState } from '../../core/model/site-state';
import { loadSeries } from '../../core/store/read';
import { readKnowledge } from '../../core/store/records';
import { afterJudging, judgeStale } from './judging';
import { Update } from './update';
import { inTurn } from './writer';

const MOST_CANDIDATES = 16;
/** A longer series is known by its first rounds. */
const FIRST_EVENTS = 200;

export const lacksClientSeed = ({ revealed, rounds, clientSeeds }: SeriesState): boolean =>
  revealed !== undefined && rounds > 0 && clientSeeds.length === 0;

async function search(id: string, site: SiteState, strings: readonly LooseString[]): Promise<void> {
  const [series, { known }] = await Promise.all([loadSeries(id), readKnowledge(site.origin)]);
  if (!series || series.events.some(({ kind }) => kind === 'client-seed')) return;
  const events = series.events.filter(({ kind }, at) => at < FIRST_EVENTS || kind === 'reveal');
  // A field that changes with every round is no client seed, so the last two values of each are enough.
  const latest = strings.filter(
    ({ where }, at) => strings.slice(at).filter((other) => other.where === where).length <= 2,
  );
  const candidates = latest.map(({ text, where }) => ({ text, where, sighting: sightingOf(site, text) }));
  for (const { text, where, sighting } of candidates
    .sort((a, b) => Number(a.sighting?.sent ?? 0) - Number(b.sighting?.sent ?? 0))
    .slice(-MOST_CANDIDATES)
    .reverse()) {
    const { seq, time } = sighting ?? { seq: site.seq, time: Date.now() };
    const event: ClientSeedEvent = {
      kind: 'client-seed',
      seq,
      time,
      seed: text,
      by: sighting?.sent ? 'player' : 'site',
    };
    await new Promise((resume) => setTimeout(resume));
    if (!isClientSeedOf({ ...series, known, events }, event)) continue;
    return inTurn(async (): Promise<void> => {
      const update = await Update.open(site.origin);
      const { transaction } = update;
      const state = await transaction.get(id);
      if (state) transaction.record(state, event);
      for (const each of strings) if (each.text === text) learnPlace(transaction.site, each.where, 'clientSeed');
      learnPlace(transaction.site, sighting?.where ?? where, 'clientSeed');
      await update.store();
    });
  }
}

/** Tries unlabelled strings as the client seed of a series that has none. They stay in memory unless one is. */
export function findClientSeed(id: string, site: SiteState, strings: readonly LooseString[]): void {
  afterJudging(() => search(id, site, strings)).catch(console.error);
  judgeStale();
}
