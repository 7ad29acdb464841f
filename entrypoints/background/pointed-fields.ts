import { browser } from 'wxt/browser';
import type { Transaction } from '../../core/assemble/transaction';
import { joinRecipes } from '../../core/learn/found-recipes';
import type { Command } from '../../core/model/messages';
import {
  type FieldValue,
  isPending,
  Pointer,
  placesOf,
  pointedIn,
  pointersOf,
  wheresOf,
} from '../../core/model/pointing';
import type { Places, Reading } from '../../core/model/reading';
import type { SeenFields } from '../../core/model/seen-fields';
import type { LogEntry, SiteState, Visit } from '../../core/model/site-state';
import { isCompanion, isSmall } from '../../core/read/traffic/fields';
import { chunksToAppend, readChunks } from '../../core/store/chunks';
import { readKnowledge, readSite } from '../../core/store/records';
import {
  keepSmallValues,
  pruneSmallValues,
  readDeletedUntil,
  readPointedValues,
  readSmallValues,
  writePointedValues,
} from '../../core/store/seen-fields';
import { readTab } from '../../core/store/session';
import { readSettings } from '../../core/store/settings';
import { adopt } from '../../core/unread/adopt';
import { isReading, type Past } from '../../core/unread/amend';
import { type Trial, tryPointers, withSightings } from '../../core/unread/confirm';
import { withMines } from '../../core/unread/mines';
import { withMirrors } from '../../core/unread/mirrors';
import { seenIn } from '../../core/unread/seen';
import { withTwins } from '../../core/unread/twins';
import { afterJudging, judgeStale } from './judging';
import { rebuildFrom } from './rebuild';
import { noteSeries } from './tabs';
import { inTurn, write } from './writer';

/** A guess that has failed so many trials is tried only once in as many, for a site with a seed for each bet. */
const PATIENCE = 16;
const LATEST_READINGS = 500;

const queued = new Set<string>();
const trials = new Map<string, number>();

/** An open page hears of a site's places only in a reply, so it is asked to write. */
async function tellPages(origin: string): Promise<void> {
  for (const { id } of await browser.tabs.query({}))
    if (id !== undefined) browser.tabs.sendMessage(id, { type: 'ask-again', origin }).catch(() => undefined);
}

export async function readSeen(origin: string): Promise<SeenFields[]> {
  const [small, pointed, deletedUntil] = await Promise.all([
    readSmallValues(origin),
    readPointedValues(origin),
    readDeletedUntil(),
  ]);
  return [...small, ...pointed.filter(({ time }) => time > deletedUntil)];
}

/** Undefined where some readings are damaged, since games cannot then be built again. */
export async function readPast(site: SiteState): Promise<Past | undefined> {
  const { origin, requests, seq } = site;
  const { items: log, damaged } = await readChunks('readings', origin, site.log.chunks);
  return damaged > 0 ? undefined : withSightings(site, { log, seen: await readSeen(origin), requests, seq });
}

async function keepOnlyPending(site: SiteState): Promise<void> {
  const { origin, pointed = [], places } = site;
  const taken = { ...places, ...pointedIn(site) };
  const isWanted = ({ where, drawn }: FieldValue): boolean =>
    (drawn && !Object.hasOwn(taken, where)) ||
    pointed.some((each) => wheresOf(each).includes(where) && isPending(each));
  await writePointedValues(origin, withOnly(await readPointedValues(origin), isWanted, isSmall));
}

/** Once an answer's result is known, its other small values can only be amounts or noise. */
async function dropBesideResults(site: SiteState): Promise<void> {
  const results = pointersOf(site).filter((each) => !isPending(each) && /draw|cards/.test(each.meaning));
  const [wheres, pointed] = [results.flatMap(wheresOf), pointedIn(site)];
  // A hand may be one of several that are dealt as numbers.
  const stays: FieldTest = (field) =>
    Object.hasOwn(pointed, field.where) || isCompanion(field) || Array.isArray(field.value);
  await pruneSmallValues(site.origin, (fields) =>
    fields.some(({ where }) => wheres.includes(where)) ? fields.filter(stays) : fields,
  );
}

/** A game that has gained its hash is a new series, which its tab has yet to hear of. */
async function showInTabs(origin: string, log: readonly LogEntry[]): Promise<void> {
  const latest = log.slice(-LATEST_READINGS).filter(isReading);
  for (const [tab, page] of new Map(latest.map((entry) => [entry.tab, entry.page]))) {
    const [state, open] = await Promise.all([readTab(tab), browser.tabs.get(tab).catch(() => undefined)]);
    const top = URL.parse(open?.url ?? '')?.origin;
    const ids = latest.flatMap((entry) => (entry.page === page ? entry.series.flat() : []));
    if (top === origin || state.series) await noteSeries({ tab, top }, [...new Set(ids)]);
  }
}

/** Makes the confirmed fields places of the site, gives past games their values, and has those judged again. */
async function storeTrial(origin: string, { confirmed, outdone, hasSeed }: Trial, added?: Pointer): Promise<void> {
  const site = await readSite(origin);
  if (added) site.pointed = [...(site.pointed ?? []).filter(({ where }) => where !== added.where), added];
  for (const pointer of site.pointed ?? []) {
    const isIt = ({ where, meaning }: Pointer): boolean => where === pointer.where && meaning === pointer.meaning;
    const tried = confirmed.find(isIt);
    if (tried) {
      Object.assign(pointer, { state: 'confirmed', better: tried.better, twins: tried.twins, parted: tried.parted });
      site.places = { ...placesOf(pointer), ...site.places };
    } else if (hasSeed && isPending(pointer))
      Object.assign(pointer, { state: 'unconfirmed', better: outdone.find(isIt)?.better });
  }
  const past = confirmed.length > 0 ? await readPast(site) : undefined;
  const log = past && (await adopt(site, past, confirmed));
  if (log) {
    const readings = await chunksToAppend('readings', origin, 0, log);
    site.log.chunks = readings.length;
    await rebuildFrom(site, log, { deletedReadings: origin, readings });
    await showInTabs(origin, log);
  } else await write({ site }, []);
  await keepOnlyPending(site);
  if (confirmed.length === 0) return;
  await dropBesideResults(site);
  await tellPages(origin);
}

/** Takes a field that was found to hold the results, as if the user had pointed at it and the seeds had confirmed that. */
export const storeFound = (origin: string, pointer: Pointer): Promise<void> =>
  storeTrial(origin, { confirmed: [pointer], outdone: [], hasSeed: false }, pointer);

function tryLater(origin: string): void {
  if (queued.has(origin)) return;
  queued.add(origin);
  const task = async (): Promise<void> => {
    queued.delete(origin);
    const [site, { recipes }, knowledge] = await Promise.all([readSite(origin), readSettings(), readKnowledge(origin)]);
    const past = await readPast(site);
    const trial = past && (await tryPointers(site, past, joinRecipes(recipes[origin], knowledge.recipes)));
    if (trial) await inTurn(() => storeTrial(origin, trial));
  };
  afterJudging(task).catch(console.error);
  judgeStale();
}

type FieldTest = (field: FieldValue) => boolean;

/** The messages that have a wanted field, with that, its companions and whatever else may stay beside it. */
function withOnly(all: SeenFields[], isWanted: FieldTest, mayStay?: FieldTest): SeenFields[] {
  const stays: FieldTest = (field) => isWanted(field) || isCompanion(field) || Boolean(mayStay?.(field));
  return all
    .filter(({ fields }) => fields.some(isWanted))
    .map((each) => ({ ...each, fields: each.fields.filter(stays) }));
}

/** Before readings are filed, notes on their rounds what the twins of a pointed result, or the mirrors of a found one, have told. */
export function noteTwins(site: SiteState, readings: Reading[]): void {
  for (const pointer of pointersOf(site).filter(({ mirrors }) => mirrors))
    for (const reading of readings) reading.statements = withMirrors(reading.statements, reading.fields ?? [], pointer);
  for (const pointer of pointersOf(site))
    for (const reading of readings) reading.statements = withMines(reading.statements, pointer);
  for (const pointer of pointersOf(site).filter(({ twins }) => twins?.length)) {
    for (const reading of readings) {
      const statements = withTwins(reading.statements, reading.fields ?? [], pointer);
      if (statements !== reading.statements) pointer.parted = true;
      reading.statements = statements;
    }
  }
}

/** Once a batch is stored, keeps its values that wait apart, and tries the user's guesses if it brings something to try. */
export function keepFields({ site, appended, afterStoring }: Transaction, visit: Visit, readings: Reading[]): void {
  const { origin } = site;
  const pointers = pointersOf(site);
  const pointerAt = ({ where }: FieldValue): Pointer | undefined =>
    pointers.find((each) => wheresOf(each).includes(where));
  const mirrored = pointers.flatMap(({ mirrors = [] }) => mirrors.map(({ where }) => where));
  const seenOf = (some: Reading[]): SeenFields[] =>
    some.flatMap((each) => (each.fields ? seenIn(site, visit, each) : []));
  const small = withOnly(
    seenOf(readings.filter(({ recalled }) => !recalled)),
    (field) => isSmall(field) && !isCompanion(field) && !/Seed|commitment/.test(pointerAt(field)?.meaning ?? ''),
  );
  const pointed = withOnly(
    seenOf(readings),
    (field) => field.drawn ?? pointerAt(field) !== undefined,
    (field) => isSmall(field) || mirrored.includes(field.where),
  );
  const arrived = pointed.flatMap(({ fields }) => fields.flatMap((field) => pointerAt(field) ?? []));
  // A page sends a confirmed field's values only for the messages that came before it heard of the field.
  const isUrgent =
    arrived.some(({ state }) => state === 'confirmed') ||
    readings.some(({ recalled, fields }) => recalled && fields?.some(pointerAt));
  const hasNewSeed =
    pointers.some((pointer) => isPending(pointer) || pointer.parted) &&
    (arrived.some(({ meaning }) => meaning === 'serverSeed') ||
      readings.some(({ statements }) => statements.some(({ serverSeed, foreign }) => serverSeed && !foreign)) ||
      [...appended.values()].some((events) => events.some(({ kind }) => kind === 'reveal')));
  const amounts = readings.flatMap((reading) => reading.amounts ?? []);
  const isNoAmount: FieldTest = (field) => !amounts.includes(field.where) || pointerAt(field) !== undefined;
  afterStoring.push(async (): Promise<void> => {
    if (small.length > 0) await keepSmallValues(origin, site.seq, small);
    if (amounts.length > 0) await pruneSmallValues(origin, (fields) => fields.filter(isNoAmount));
    if (pointed.length > 0) await writePointedValues(origin, [...(await readPointedValues(origin)), ...pointed]);
    const count = (trials.get(origin) ?? 0) + 1;
    if (hasNewSeed) trials.set(origin, count);
    if (isUrgent || (hasNewSeed && (count < PATIENCE || count % PATIENCE === 0))) tryLater(origin);
  });
}

async function storePointers(site: SiteState): Promise<void> {
  await write({ site }, []);
  await keepOnlyPending(site);
  await tellPages(site.origin);
}

export async function point({ origin, where, also, meaning }: Extract<Command, { type: 'point' }>): Promise<void> {
  const site = await readSite(origin);
  const all = site.pointed ?? [];
  const held = all.find((other) => other.where === where && other.meaning === meaning && !isPending(other));
  if (Object.hasOwn(site.places, where) && site.places[where] !== meaning && !held?.found)
    throw new Error('that field is already known to hold something else.');
  // The user has now said which field is shown, so its mirrors no longer count.
  const pointer: Pointer = { where, also, meaning, state: 'waiting', ...held, mirrors: undefined, since: site.seq };
  const others = all.filter((other) => other.where !== where && !(other.meaning === meaning && isPending(other)));
  site.pointed = [...others, held ? { ...pointer, state: 'confirmed' } : pointer];
  if (held) site.places = { ...placesOf(pointer), ...site.places };
  trials.delete(origin);
  await storePointers(site);
  tryLater(origin);
}

/** Takes places that a file claims for the site as guesses like the user's own. */
export async function addCandidates(origin: string, places: Places): Promise<void> {
  const site = await readSite(origin);
  for (const [where, meaning] of Object.entries(places)) {
    const isKnown = Object.hasOwn(site.places, where) || site.pointed?.some((other) => other.where === where);
    const pointer = Pointer.safeParse({ where, meaning, state: 'waiting', since: site.seq }).data;
    if (pointer && !isKnown) site.pointed = [...(site.pointed ?? []), pointer];
  }
  await storePointers(site);
  tryLater(origin);
}

/** What the seeds have confirmed stays with its games, so that no mismatch can be undone. */
export async function unpoint({ origin, where }: { origin: string; where: string }): Promise<void> {
  const site = await readSite(origin);
  const pointer = site.pointed?.find((other) => other.where === where);
  if (!pointer) return;
  if (isPending(pointer)) site.pointed = site.pointed?.filter((other) => other !== pointer);
  else {
    pointer.state = 'undone';
    // The last one that was read would be carried into games whose own goes unread.
    if (pointer.meaning === 'clientSeed')
      site.clientSeeds = site.clientSeeds.filter(({ event }) => event.by === 'extension');
    site.places = Object.fromEntries(
      Object.entries(site.places).filter(([other]) => !wheresOf(pointer).includes(other)),
    );
  }
  await storePointers(site);
}
