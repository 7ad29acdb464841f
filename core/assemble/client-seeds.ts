import type { ClientSeedEvent } from '../model/events';
import type { Statement } from '../model/reading';
import type { PromisedStamp, SeriesState } from '../model/site-state';
import type { Filing } from './filing';
import { keepLatest, LIMITS } from './limits';
import type { Transaction } from './transaction';

/** Gives a series the time-stamp that was asked for while its commitment was only a promise, once that has come. */
export function inheritStamp(transaction: Transaction, state: SeriesState): PromisedStamp | undefined {
  const promised = transaction.site.promisedStamps?.find(({ hash }) => hash === state.commitment?.hash);
  if (promised?.stamp && promised.series === undefined) {
    promised.series = state.header.id;
    transaction.record(state, { ...promised.stamp, seq: transaction.site.seq });
  }
  return promised;
}

function append(filing: Filing, state: SeriesState, event: ClientSeedEvent): void {
  const { site, transaction } = filing;
  const earlier = site.clientSeeds.filter((other) => other.event.seed === event.seed);
  // On a site with seed pairs, a fresh seed is offered under one pair and takes effect in the next.
  const offer = earlier.find((other) => other.event.by === 'extension');
  if (offer && offer.series !== state.header.id && !state.clientSeeds.includes(event.seed)) {
    const derived =
      offer.derivedFrom === state.commitment?.hash && inheritStamp(transaction, state)?.series === state.header.id;
    transaction.record(state, { ...offer.event, randomness: derived ? offer.event.randomness : undefined });
  }
  const known = earlier.some(
    ({ event: { by, shown, seq } }) => by !== 'extension' && !shown && seq < (state.commitment?.seq ?? 0),
  );
  filing.append(state, { ...event, known: (known && event.by === 'player') || undefined });
}

/** Gives a series the seeds that this tab sent or showed before it was clear which series they were for. */
export function carrySeeds(filing: Filing, state: SeriesState): void {
  const here = filing.site.clientSeeds.filter(({ tab }) => tab === filing.visit.tab);
  const stated = here.findLast(({ event, series }) => event.by === 'site' && series === undefined);
  if (stated && !state.statedSeed) append(filing, state, stated.event);
  // A page may keep its seed from one game to the next, and send it only once.
  const seedless = !state.sentSeed && !state.statedSeed;
  const sent = here.findLast(({ event, series }) => event.by === 'player' && (series === undefined || seedless));
  if (sent && sent.event.seq > (state.sentSeed?.seq ?? 0)) append(filing, state, sent.event);
  for (const each of here) each.series ??= state.header.id;
}

function isRepeat({ sentSeed, statedSeed }: SeriesState, { by, seed, shown }: ClientSeedEvent): boolean {
  // A page that sends its seed with every bet says nothing new, unless the site has named another since.
  if (by === 'player')
    return sentSeed?.seed === seed && (!statedSeed || statedSeed.seed === seed || statedSeed.seq < sentSeed.seq);
  // The site's first word after the player's is its confirmation, and the network outweighs the screen.
  return statedSeed?.seed === seed && (sentSeed?.seq ?? 0) < statedSeed.seq && (shown === true || !statedSeed.shown);
}

/** Records a client seed that the page sent, or that the site stated. `named`: it is surely for `state`. */
export function placeClientSeed(
  filing: Filing,
  { clientSeed: seed, seen }: Statement,
  state: SeriesState | undefined,
  named: boolean,
): void {
  if (seed === undefined) return;
  const { clientSeeds } = filing.site;
  const { seq, time } = seen ?? filing.stamp;
  const by = filing.reading.direction === 'sent' || seen?.sent ? 'player' : 'site';
  const event: ClientSeedEvent = {
    kind: 'client-seed',
    seq,
    time,
    seed,
    by,
    shown: filing.via === 'screen' || undefined,
  };
  if (state) {
    if (isRepeat(state, event) || filing.isFlooded(state)) return;
    const sent =
      by === 'site' && clientSeeds.findLast((other) => other.event.by === 'player' && other.event.seed === seed);
    if (sent && state.sentSeed?.seed !== seed) append(filing, state, sent.event);
    append(filing, state, event);
  }
  const series = named || by === 'site' ? state?.header.id : undefined;
  keepLatest(clientSeeds, { event, tab: filing.visit.tab, series }, LIMITS.clientSeeds);
}
