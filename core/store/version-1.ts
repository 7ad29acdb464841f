import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { LIMITS } from '../assemble/limits';
import { apply, stateOf } from '../assemble/series-state';
import { digestOfRound } from '../assemble/which-series';
import { Audit } from '../model/audit';
import type { SeriesEvent } from '../model/events';
import { Finding } from '../model/findings';
import { emptySite, SeriesState, SiteState, Visit } from '../model/site-state';
import { Count } from '../model/values';
import { EventV1, eventsFrom, Fit, HeaderV1, knownFrom, lastCountIn } from '../model/version-1';
import type { SeriesRecord, Upgrade } from './database';

// It all happens in the one transaction that raises the version, so an interruption leaves version 1 as it was. That
// transaction ends at the first wait for anything but itself, which rules out the browser's own SHA-256.

const orNone = <T extends z.ZodMiniType>(schema: T) => z.catch(z.optional(schema), undefined);
const listOf = <T extends z.ZodMiniType>(item: T) =>
  z.pipe(
    z.catch(z.array(z.unknown()), []),
    z.transform((values) => values.flatMap((value) => item.safeParse(value).data ?? [])),
  );

const ChunkV1 = z.object({ series: z.string(), index: Count, json: z.string(), digest: z.string() });

/** What a series' events do not tell. */
const HeadV1 = z.extend(
  z.pick(SeriesState, { tableId: true, chosen: true, seedFirst: true, timeStampAsked: true, promiseStamped: true }),
  { header: HeaderV1, keys: z.array(z.string()), networked: z.optional(z.literal(true)) },
);

const AuditV1 = z.extend(z.omit(Audit, { cardsSeen: true, learned: true }), { findings: listOf(Finding) });

/** Each part that is damaged is lost by itself. */
const RecordV1 = z.object({
  origin: z.catch(z.string(), ''),
  created: z.catch(Count, 0),
  updated: z.catch(Count, 0),
  chunkCount: orNone(Count),
  unseen: z.catch(z.literal([0, 1]), 0),
  audit: orNone(AuditV1),
  head: orNone(HeadV1),
});

const VisitV1 = z.extend(z.omit(Visit, { page: true }), { opened: Count });

const SiteV1 = z.object({
  seq: Count,
  quota: orNone(SiteState.shape.quota),
  inPlay: listOf(z.object({ id: z.string(), visit: z.string(), tab: z.number() })),
  retired: listOf(z.string()),
  clientSeeds: listOf(SiteState.shape.clientSeeds.def.element),
  promisedStamps: orNone(SiteState.shape.promisedStamps),
  spent: listOf(SiteState.shape.spent.def.element),
  sightings: listOf(SiteState.shape.sightings.def.element),
  places: z.catch(SiteState.shape.places, {}),
  fits: listOf(Fit),
});

const NOT_JUDGED: z.infer<typeof AuditV1> = {
  verdict: 'incomplete',
  lines: { witnessed: 'unknown', seed: 'unknown', rounds: 'unknown' },
  rounds: { matched: 0, mismatched: 0, unchecked: 0 },
  findings: [],
  cardsCompared: 0,
  spoilers: false,
};

const digestOf = (json: string): string => bytesToHex(sha256(new TextEncoder().encode(json)));

/** Converts a series' chunks in place. A damaged one is left as it is, so that it still shows as damaged. */
async function upgradeEvents(upgrade: Upgrade, id: string): Promise<{ events: SeriesEvent[]; chunkCount: number }> {
  const store = upgrade.objectStore('chunks');
  const values = await store.getAll(IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]));
  const chunks = values.flatMap((value) => {
    const chunk = ChunkV1.safeParse(value).data;
    if (!chunk || digestOf(chunk.json) !== chunk.digest) return [];
    // The digest shows that the events are as they were parsed, so only those with a mark that has gone need it again.
    const changes = /"(?:repeated|unanswered|unlabelled)":/.test(chunk.json);
    const events: EventV1[] = JSON.parse(chunk.json);
    return { chunk, changes, events: changes ? events.map((event) => EventV1.safeParse(event).data ?? event) : events };
  });
  const last = lastCountIn(chunks.flatMap(({ events }) => events));
  const all: SeriesEvent[][] = [];
  for (const { chunk, changes, events } of chunks) {
    all.push(changes ? events.flatMap((event) => eventsFrom(event, event === last)) : events);
    const json = changes && JSON.stringify(all.at(-1));
    if (json) await store.put({ ...chunk, json, digest: digestOf(json) });
  }
  return { events: all.flat(), chunkCount: values.length };
}

/** What the series of an origin tell of its pins: the version that they are for, and when each was first relied on. */
interface Usage {
  version?: number;
  since: Map<string, number>;
}
const nameOf = ({ topic, subject, choice }: Fit): string => JSON.stringify([topic, subject, choice]);

async function upgradeSeries(upgrade: Upgrade, id: string, usages: Map<string, Usage>): Promise<void> {
  const store = upgrade.objectStore('series');
  const { head, audit = NOT_JUDGED, ...old } = RecordV1.parse(await store.get(id));
  const { events, chunkCount } = await upgradeEvents(upgrade, id);
  const lost = { id, source: 'restored', origin: old.origin || undefined, damaged: 1 } as const;
  const {
    header: { known: fits = [], ...header } = { ...lost, known: [] },
    keys = [],
    networked,
    ...untold
  } = head ?? {};

  const state = Object.assign(stateOf(header), untold);
  for (const event of events) apply(state, event);
  const rounds = events.filter((event) => event.kind === 'round');
  state.keys = [...new Set([...keys, ...state.keys])];
  state.recent = rounds
    .slice(-LIMITS.recentRounds / 2)
    .flatMap((round) => [digestOfRound(round), round.id ?? []].flat());
  Object.assign(state.status, { networked, hasDeals: rounds.some(({ partial }) => partial) || undefined });
  const version = Count.safeParse(state.status.version).data;
  if (fits.length > 0) state.header.known = knownFrom(fits, version);

  if (header.source === 'captured') {
    const usage: Usage = usages.get(old.origin) ?? { since: new Map() };
    usages.set(old.origin, usage);
    usage.version = version ?? usage.version;
    for (const name of fits.filter(({ pinned }) => pinned).map(nameOf)) {
      const began = rounds[0]?.began;
      if (began !== undefined) usage.since.set(name, Math.min(began, usage.since.get(name) ?? began));
    }
  }
  const counts = { eventCount: events.length, chunkCount: old.chunkCount ?? chunkCount, audited: 0 };
  // The old verdict stays until the new one is made, so that a mismatch which was seen is not raised again.
  const until = { ...audit, cardsSeen: audit.cardsCompared, learned: [] };
  await store.put({ id, ...old, ...counts, stale: 1, audit: until, state } satisfies SeriesRecord);
}

async function upgradeSite(upgrade: Upgrade, origin: string, pages: Map<string, number>, usage?: Usage): Promise<void> {
  const store = upgrade.objectStore('sites');
  // With its count lost, a site goes on from a number that no earlier event can have reached.
  const old = SiteV1.safeParse(await store.get(origin)).data ?? SiteV1.parse({ seq: Date.now() });
  const { fits, inPlay, retired, quota, ...same } = old;
  const site: SiteState = { ...emptySite(origin, old.seq), ...same, ...(quota && { quota }) };
  site.inPlay = inPlay.map(({ id, visit, tab }) => ({ id, tab, page: pages.get(visit) ?? 0 }));
  site.retired = retired.map((id) => ({ id, tab: -1 }));
  await store.put(site);
  const known = knownFrom(fits, usage?.version, (fit) => usage?.since.get(nameOf(fit)) ?? old.seq);
  if (known.length > 0) await upgrade.objectStore('knowledge').put({ origin, known, samples: [] });
}

export async function upgradeFromVersion1(upgrade: Upgrade): Promise<void> {
  // A failure reaches whoever is opening the database.
  upgrade.done.catch(() => undefined);
  const visits = upgrade.objectStore('visits');
  const [pages, usages] = [new Map<string, number>(), new Map<string, Usage>()];
  const old = await visits.getAll();
  await visits.clear();
  for (const { opened: page, ...visit } of listOf(VisitV1).parse(old)) {
    pages.set(visit.id, page);
    await visits.put({ ...visit, page } satisfies Visit);
  }
  for (const id of await upgrade.objectStore('series').getAllKeys()) await upgradeSeries(upgrade, id, usages);
  for (const origin of await upgrade.objectStore('sites').getAllKeys()) {
    await upgradeSite(upgrade, origin, pages, usages.get(origin));
  }
}
