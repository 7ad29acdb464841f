import type { Transaction } from '../assemble/transaction';
import { learnPlace, sightingOf } from '../assemble/unlabelled';
import type { ClientSeedEvent } from '../model/events';
import type { LooseString } from '../model/reading';
import type { Series } from '../model/series';
import type { SiteState } from '../model/site-state';
import { isClientSeedOf } from './client-seed';

const MOST_CANDIDATES = 16;
/** A longer series is known by its first rounds. */
const FIRST_EVENTS = 200;

export interface FoundClientSeed {
  event: ClientSeedEvent;
  /** The places that have held it. */
  places: string[];
}

/** Tries unlabelled strings as the client seed of a series that has none. It lets other work run between tries. */
export async function searchClientSeed(
  series: Series,
  site: SiteState,
  strings: readonly LooseString[],
): Promise<FoundClientSeed | undefined> {
  if (series.events.some(({ kind }) => kind === 'client-seed')) return undefined;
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
    if (!isClientSeedOf({ ...series, events }, event)) continue;
    const places = strings.filter((each) => each.text === text).map((each) => each.where);
    return { event, places: [...places, sighting?.where ?? where] };
  }
  return undefined;
}

/** Gives the series its client seed, and has the site's later ones read from the same places. */
export async function adoptClientSeed(transaction: Transaction, id: string, found: FoundClientSeed): Promise<void> {
  const state = await transaction.get(id);
  if (state) transaction.record(state, found.event);
  for (const where of found.places) learnPlace(transaction.site, where, 'clientSeed');
}
