import { replayLog } from '../assemble/replay';
import { Transaction } from '../assemble/transaction';
import { sightingOf } from '../assemble/unlabelled';
import { type FieldValue, isPending, type Pointer, pointersOf } from '../model/pointing';
import type { Moment } from '../model/reading';
import type { Recipe } from '../model/recipe';
import type { SeenFields } from '../model/seen-fields';
import type { Series } from '../model/series';
import { emptySite, type LogEntry, type SiteState } from '../model/site-state';
import { toHash } from '../model/values';
import { isCompanion } from '../read/traffic/fields';
import { commitmentsOf } from '../schemes/commitments';
import { type Agreement, agreement } from './agreement';
import { amend, isReading, type Past, textsIn, valuesAt } from './amend';
import { wasInPlay } from './tied';
import { weighTwins } from './twins';

/** What a field must add to the agreement. A wrong one does so by chance about once in a million tries. */
const CONFIRMING_BITS = 20;
/** A field is tried on so many of the latest readings. */
const TRIED_READINGS = 2000;

export function latestOf(past: Past, readings: number): Past {
  const log = past.log.slice(-readings);
  const since = log.length < past.log.length ? (log.find(isReading)?.reading.time ?? 0) : 0;
  return { ...past, log, seen: past.seen.filter(({ time }) => time >= since) };
}

/** Files a log in memory alone. */
export async function replayed({ origin, places }: SiteState, log: readonly LogEntry[]): Promise<Transaction> {
  const transaction = new Transaction({ ...emptySite(origin), places });
  await replayLog(transaction, structuredClone(log));
  return transaction;
}

export async function seriesIn(transaction: Transaction): Promise<Series[]> {
  const all: Series[] = [];
  for (const [id, events] of transaction.appended) {
    const state = await transaction.get(id);
    if (state?.revealed) all.push({ ...state.header, events: events.toSorted((a, b) => a.seq - b.seq) });
  }
  return all;
}

/**
 * Adds the earlier times at which a pointed string was seen. Only its digest was kept then, and the page has now shown
 * the string again: a client seed that stays the same from one visit to the next.
 */
export function withSightings(site: SiteState, past: Past): Past {
  const earlier = new Map<string, SeenFields>();
  for (const { where, value } of past.seen.flatMap(({ fields }) => fields)) {
    const sighting = typeof value === 'string' ? sightingOf(site, value) : undefined;
    if (sighting?.where !== where || earlier.has(sighting.digest)) continue;
    const { seq, time, sent } = sighting;
    const next = past.log.filter(isReading).find((entry) => entry.seq >= seq);
    const isSeenThen = past.seen.some((each) => each.time === time && valuesAt(each, where).includes(value));
    if (!next || next.page > seq || isSeenThen) continue;
    const tick = next.seq === seq ? next.reading.tick : 0;
    const direction = sent ? 'sent' : 'received';
    earlier.set(sighting.digest, {
      page: next.page,
      tab: next.tab,
      seq,
      tick,
      time,
      direction,
      fields: [{ where, value }],
    });
  }
  return { ...past, seen: [...earlier.values(), ...past.seen] };
}

/** The time, with the messages of one millisecond in their order. */
const orderOf = ({ time, tick }: Moment): number => time + (tick % 1000) / 1000;

/** Each text at a place, with the time at which the site first sent it. */
function textsAt(past: Past, pointer: Pointer): [text: string, time: number][] {
  const received = past.seen.filter(({ direction }) => direction !== 'sent').sort((a, b) => orderOf(a) - orderOf(b));
  const firsts = new Map<string, number>();
  for (const each of received)
    for (const text of textsIn(each, pointer)) if (!firsts.has(text)) firsts.set(text, orderOf(each));
  return [...firsts];
}

/** The pointed hashes and seeds that hashing ties to one another, or to those that were read. */
function provenByHashing(past: Past, pointers: readonly Pointer[]): Pointer[] {
  const known = (meaning: 'commitment' | 'serverSeed'): [text: string, time: number][] => [
    ...past.log
      .filter(isReading)
      .flatMap(({ reading }) =>
        reading.statements.flatMap(({ [meaning]: text }): [string, number][] =>
          text === undefined ? [] : [[text, orderOf(reading)]],
        ),
      ),
    ...pointers.flatMap((pointer) => (pointer.meaning === meaning ? textsAt(past, pointer) : [])),
  ];
  const hashes = new Set(known('commitment').map(([text]) => toHash(text)));
  const revealed = new Map<string | undefined, number>();
  for (const [seed, time] of known('serverSeed').sort((a, b) => b[1] - a[1]))
    for (const hash of commitmentsOf(seed)) revealed.set(hash, time);
  // Of a seed that no game took, only the digest was stored.
  const strays = past.log.filter(isReading).flatMap(({ spent, reading }) => (spent ? orderOf(reading) : []));
  const reveals = [...revealed.values(), ...strays];
  return pointers.filter((pointer) => {
    const texts = textsAt(past, pointer);
    if (pointer.meaning === 'commitment') return wasInPlay(texts, revealed, reveals);
    return (
      pointer.meaning === 'serverSeed' && texts.some(([seed]) => commitmentsOf(seed).some((hash) => hashes.has(hash)))
    );
  });
}

/** The messages that have this field, each as its values by their places. */
function messagesWith(past: Past, where: string): Map<string, string>[] {
  const messages = new Map<string, FieldValue[]>();
  for (const { page, tick, fields } of past.seen.filter((each) => valuesAt(each, where).length > 0))
    messages.set(`${page} ${tick}`, [...(messages.get(`${page} ${tick}`) ?? []), ...fields]);
  return [...messages.values()].map((fields) => new Map(fields.map((field) => [field.where, String(field.value)])));
}

/** Whether a field only repeats what another said one round earlier, as `last` does. It agrees with the seeds one nonce off. */
export function isEcho(past: Past, { where, meaning }: Pointer): boolean {
  if (meaning !== 'draw' && meaning !== 'cards') return false;
  const rounds = messagesWith(past, where);
  const repeats = (other: string): number =>
    rounds.filter((round, at) => round.get(where) === rounds[at - 1]?.get(other)).length;
  return [...(rounds[0]?.keys() ?? [])].some((other) => other !== where && repeats(other) > rounds.length * 0.75);
}

const MOST_RIVALS = 32;

/**
 * Tries the other fields of its messages in a pointer's place, since a capped copy of the result agrees with the seeds
 * in most rounds and would accuse the site of the rest.
 */
async function withRivals(
  past: Past,
  pointer: Pointer,
  agreementWith: (pointer: Pointer) => Promise<Agreement>,
): Promise<Pointer> {
  const { where, meaning } = pointer;
  if (meaning === 'clientSeed') return pointer;
  const messages = messagesWith(past, where);
  const sameAs = (other: string): number => messages.filter((each) => each.get(other) === each.get(where)).length;
  const beside = past.seen.flatMap((each) => (valuesAt(each, where).length > 0 ? each.fields : []));
  const rivals = [...new Set(beside.filter((field) => !isCompanion(field)).map((field) => field.where))]
    .filter((other) => other !== where && !isEcho(past, { ...pointer, where: other }))
    .sort((a, b) => sameAs(b) - sameAs(a))
    .slice(0, MOST_RIVALS);
  const own = await agreementWith(pointer);
  const twins: string[] = [];
  let best: { held: number; where?: string } = { held: own.held };
  for (const other of rivals) {
    const { held } = await agreementWith({ ...pointer, where: other, also: undefined });
    if (held > best.held) best = { held, where: other };
    if (held === own.held && meaning === 'draw' && sameAs(other) * 2 > messages.length) twins.push(other);
  }
  return { ...pointer, better: best.where, twins: twins.length > 0 ? twins : undefined };
}

const MOST_COMBINATIONS = 48;

/** Each choice of some fields, with no two for one meaning. The smallest come first. */
function combinationsOf(pointers: readonly Pointer[]): Pointer[][] {
  const all: Pointer[][] = [[]];
  for (const pointer of pointers) {
    const without = all.filter((others) => others.every(({ meaning }) => meaning !== pointer.meaning));
    all.push(...without.map((others) => [...others, pointer]));
  }
  return all.sort((a, b) => a.length - b.length).slice(0, MOST_COMBINATIONS);
}

export interface Trial {
  /** The pointers that the seeds bear out, with those that they had before. */
  confirmed: Pointer[];
  /** Those that agree with the seeds, but less well than the field that each names as `better`. */
  outdone: Pointer[];
  /** There was a revealed seed to try the others against. */
  hasSeed: boolean;
}

/** Tries the user's guesses on a copy of the site's past. A client seed and a result may each need the other. */
export async function tryPointers(site: SiteState, whole: Past, recipes: readonly Recipe[]): Promise<Trial> {
  const past = latestOf(whole, TRIED_READINGS);
  const pointers = pointersOf(site);
  const proven = provenByHashing(past, pointers);
  const sure = pointers.filter((pointer) => !isPending(pointer) || proven.includes(pointer));
  const open = pointers.filter(
    (pointer) =>
      !sure.includes(pointer) &&
      !isEcho(past, pointer) &&
      pointer.meaning !== 'commitment' &&
      pointer.meaning !== 'serverSeed' &&
      past.seen.some((each) => textsIn(each, pointer).length > 0),
  );
  const seriesWith = async (some: readonly Pointer[]): Promise<Series[]> =>
    seriesIn(await replayed(site, amend(past, [...sure, ...some]).log));
  const trials: { subset: Pointer[]; bits: number }[] = [];
  let hasSeed = false;
  for (const subset of combinationsOf(open)) {
    const series = await seriesWith(subset);
    hasSeed ||= series.length > 0;
    trials.push({ subset, bits: open.length > 0 ? agreement(series, recipes).bits : 0 });
  }
  // A wrong field must not come in beside a right one, so each has to be needed.
  const earned = trials.filter(({ subset, bits }) =>
    trials.every(
      (other) =>
        other.subset.length >= subset.length ||
        other.subset.some((pointer) => !subset.includes(pointer)) ||
        bits - other.bits >= CONFIRMING_BITS,
    ),
  );
  const best = earned.sort((a, b) => b.bits - a.bits)[0]?.subset ?? [];
  const [kept, added]: [Pointer[], Pointer[]] = [[], []];
  for (const pointer of sure) kept.push(pointer.parted ? weighTwins(pointer, await seriesWith([]), recipes) : pointer);
  for (const pointer of best) {
    const others = best.filter((other) => other !== pointer);
    added.push(await withRivals(past, pointer, async (one) => agreement(await seriesWith([...others, one]), recipes)));
  }
  // The others were borne out only together with it.
  const outdone = added.filter(({ better }) => better !== undefined);
  return { confirmed: outdone.length > 0 ? kept : [...kept, ...added], outdone, hasSeed };
}
