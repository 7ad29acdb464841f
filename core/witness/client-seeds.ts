import type { ClientSeedEvent } from '../model/events';
import type { Head, SiteMemory } from '../model/ledger';
import type { Statement } from '../model/reading';
import type { Hearing } from './hearing';
import { isCompatible } from './in-play';
import { keepLatest, LIMITS } from './limits';
import { inheritStamp } from './promised-stamps';

type Remembered = SiteMemory['clientSeeds'][number];

function append({ docket }: Hearing, head: Head, event: ClientSeedEvent): void {
  const committed = head.commitment?.seq ?? 0;
  const known = docket.site.clientSeeds.some(
    ({ event: earlier }) =>
      earlier.seed === event.seed && earlier.by !== 'extension' && !earlier.shown && earlier.seq < committed,
  );
  docket.append(head, { ...event, ...(known && event.by === 'player' && { known }) });
}

/** On a site with seed pairs, a fresh seed is offered under one pair and takes effect in the next. */
function carryOffer(hearing: Hearing, head: Head, seed: string): void {
  const offer = hearing.docket.site.clientSeeds.find(({ event }) => event.by === 'extension' && event.seed === seed);
  if (!offer || offer.series === head.header.id || head.sentSeed?.seed === seed || head.statedSeed?.seed === seed)
    return;
  // Its derivation holds here only if it is from this commitment's time-stamp, and this series has that stamp.
  const derived =
    offer.derivedFrom === head.commitment?.hash && inheritStamp(hearing.docket, head)?.series === head.header.id;
  append(hearing, head, { ...offer.event, randomness: derived ? offer.event.randomness : undefined });
}

function carry(hearing: Hearing, head: Head, remembered: Remembered): void {
  const { event } = remembered;
  remembered.carried = true;
  if ((event.by === 'player' ? head.sentSeed : head.statedSeed)?.seed === event.seed) return;
  carryOffer(hearing, head, event.seed);
  append(hearing, head, event);
}

/** Gives a series the seeds that this tab sent or showed before it was clear which series they were for. */
export function carrySeeds(hearing: Hearing, head: Head): void {
  const seedless = !head.sentSeed && !head.statedSeed;
  const fits = ({ tab, series, carried, gameId, game }: Remembered): boolean =>
    tab === hearing.visit.tab && (series === undefined && !carried ? isCompatible(head, { gameId, game }) : seedless);
  for (const by of ['site', 'player'] as const) {
    const latest = hearing.docket.site.clientSeeds.findLast((seed) => seed.event.by === by && fits(seed));
    if (!latest || (by === 'site' && (head.statedSeed || latest.series !== undefined))) continue;
    if (latest.event.seq > (head.sentSeed?.seq ?? 0) || by === 'site') carry(hearing, head, latest);
  }
}

function isRepeat({ sentSeed, statedSeed }: Head, { by, seed, shown }: ClientSeedEvent): boolean {
  // A page that sends its seed with every bet says nothing new, unless the site has named another since.
  if (by === 'player')
    return sentSeed?.seed === seed && (!statedSeed || statedSeed.seed === seed || statedSeed.seq < sentSeed.seq);
  // The site's first word after the player's is its confirmation, and the network outweighs the screen.
  return statedSeed?.seed === seed && (sentSeed?.seq ?? 0) < statedSeed.seq && (shown === true || !statedSeed.shown);
}

/** Records a client seed that the page sent, or that the site stated. `named`: the statement named `head`. */
export function placeClientSeed(
  hearing: Hearing,
  statement: Statement,
  seed: string,
  head: Head | undefined,
  named: boolean,
): void {
  const { clientSeeds } = hearing.docket.site;
  const by = hearing.reading.direction === 'sent' ? 'player' : 'site';
  const event: ClientSeedEvent = {
    kind: 'client-seed',
    ...hearing.stamp,
    seed,
    by,
    ...(hearing.via === 'screen' && { shown: true }),
  };
  if (head) {
    if (isRepeat(head, event)) return;
    if (hearing.isFlooded(head)) return;
    const sent = by === 'site' && clientSeeds.findLast(({ event }) => event.by === 'player' && event.seed === seed);
    if (sent) carry(hearing, head, sent);
    carryOffer(hearing, head, seed);
    append(hearing, head, event);
  }
  const series = head && (named || by === 'site') ? head.header.id : undefined;
  const { gameId, game } = statement;
  keepLatest(clientSeeds, { event, tab: hearing.visit.tab, series, gameId, game }, LIMITS.clientSeeds);
}
