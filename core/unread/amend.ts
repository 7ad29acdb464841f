import { type Pointer, wheresOf } from '../model/pointing';
import type { Reading, StatedRound, Statement } from '../model/reading';
import type { SeenFields } from '../model/seen-fields';
import type { LogEntry, OpenRequest } from '../model/site-state';
import { toHash } from '../model/values';
import { readMessage } from '../read/general';
import type { Context } from '../read/general/context';
import { cuesOf, NO_CUES } from '../read/general/cues';
import { toCount, toSeed } from '../read/general/scalars';
import { isCompanion, keyOf } from '../read/traffic/fields';
import { hasSibling } from '../read/traffic/second-draw';
import { withMines } from './mines';
import { withMirrors } from './mirrors';
import { withTwins } from './twins';

export type ReadingEntry = Extract<LogEntry, { reading: Reading }>;
export const isReading = (entry: LogEntry): entry is ReadingEntry => 'reading' in entry;

export const valuesAt = ({ fields }: SeenFields, where: string): unknown[] =>
  fields.flatMap((field) => (field.where === where ? [field.value] : []));

const resultsIn = (seen: SeenFields, pointer: Pointer): unknown[] =>
  (pointer.found ? wheresOf(pointer) : [pointer.where]).flatMap((where) => valuesAt(seen, where));

/** One entry for each message, whose values may have been sent at several times. */
export function byMessage(seen: readonly SeenFields[]): SeenFields[] {
  const messages = new Map<string, SeenFields>();
  for (const each of seen) {
    const name = `${each.page} ${each.tick} ${each.direction}`;
    const held = messages.get(name);
    const added = each.fields.filter(({ where }) => !held?.fields.some((other) => other.where === where));
    messages.set(name, held ? { ...held, fields: [...held.fields, ...added] } : each);
  }
  return [...messages.values()].sort((a, b) => a.time - b.time || a.tick - b.tick);
}

/** The statements with these facts added to the one about the game in play. */
function including(statements: readonly Statement[], facts: (held: Statement) => Statement): Statement[] {
  const live = statements.filter(({ foreign, recap }) => !foreign && !recap);
  const held = live.find(({ part, rounds }) => part && rounds) ?? live[0];
  return held
    ? statements.map((each) => (each === held ? { ...held, ...facts(held) } : each))
    : [...statements, facts({})];
}

const CONTEXT: Context = {
  direction: 'received',
  cues: NO_CUES,
  source: '',
  places: { found: 'outcome' },
  arrival: 'reply',
  hasClientSeed: true,
  roleOf: () => undefined,
};

/** What the general reader makes of a value under a plain name, beside the ids and terms that came with it. */
function readAs(key: string, value: unknown, seen: SeenFields, outcomes?: number): Statement | undefined {
  const companions = seen.fields.filter((field) => isCompanion(field) && valuesAt(seen, field.where).length === 1);
  const message = Object.fromEntries(companions.map((field) => [keyOf(field.where), field.value]));
  return readMessage({ ...message, [key]: value }, CONTEXT, outcomes).statements[0];
}

function readResult(
  seen: SeenFields,
  { where, meaning, found }: Pointer,
  value: unknown,
  isAlone: boolean,
): Statement | undefined {
  const asked = Number((seen.request ?? seen.asked)?.terms?.params?.outcomes) || undefined;
  const statement = readAs(found ? 'found' : meaning === 'cards' ? 'cards' : 'roll', value, seen, asked);
  const marked = (round: StatedRound): StatedRound => ({
    ...round,
    ...(asked && { termsAsked: true }),
    ...(meaning === 'draw' && { vague: found ? undefined : true }),
    ...(found && { also: undefined }),
    ...(meaning === 'draw' && hasSibling(where, seen.fields) && { otherDraw: true }),
    ...(seen.picks && { picks: seen.picks }),
    ...(!isAlone && { nonce: undefined, hand: undefined }),
  });
  return statement?.rounds && { ...statement, rounds: statement.rounds.map(marked) };
}

/** `previous/hash` is no hash of the game in play, where a previous pair's seed is as good as any. */
function isOfOtherGame(where: string): boolean {
  const { previous, next, past } = cuesOf(where.split('/').slice(1, -1).at(-1) ?? '');
  return Boolean(previous || past || (next && !cuesOf(where).round));
}

/** The different texts that a message has in the places of a pointed hash or seed. */
export function textsIn(seen: SeenFields, pointer: Pointer): string[] {
  const wheres = wheresOf(pointer).filter((where) => pointer.meaning === 'serverSeed' || !isOfOtherGame(where));
  return [...new Set(wheres.flatMap((where) => valuesAt(seen, where).map(String)))];
}

function withResults(statements: Statement[], seen: SeenFields, pointer: Pointer): Statement[] {
  const { meaning, found } = pointer;
  const values = resultsIn(seen, pointer);
  const read = values.flatMap((value) => readResult(seen, pointer, value, values.length === 1) ?? []);
  const isTold = ({ outcome, cards, vague }: StatedRound): boolean =>
    meaning === 'draw'
      ? outcome !== undefined && !(found && vague)
      : Array.isArray(outcome) || cards?.zones.some(({ role }) => role === 'own') === true;
  if (read.length === 0 || statements.some(({ rounds }) => rounds?.some(isTold))) return statements;
  const amended = including(statements, ({ rounds: [held, ...rest] = [], ...stated }) => {
    const [first, ...others] = read.flatMap(({ rounds = [] }) => rounds);
    const zones = [...(first?.cards?.zones ?? []), ...(held?.cards?.zones ?? [])];
    const cards = zones.length > 0 ? { ...held?.cards, zones } : undefined;
    // Beside no result, the nonce was taken for a count of the rounds played.
    return {
      ...read[0],
      ...stated,
      counter: undefined,
      rounds: [{ ...held, ...first, cards }, ...others, ...rest],
    };
  });
  return withMines((found ? withMirrors : withTwins)(amended, seen.fields, pointer), pointer);
}

function withNonces(statements: Statement[], values: readonly unknown[]): Statement[] {
  const { rounds } = statements.find(({ foreign, recap }) => !foreign && !recap) ?? {};
  if (rounds?.length !== values.length || rounds.some(({ nonce }) => nonce !== undefined)) return statements;
  return including(statements, () => ({
    rounds: rounds.map((round, at) => ({ ...round, nonce: toCount(values[at]) })),
  }));
}

/** The statements with what a field adds to them. What the reader made of the site's own labels is never replaced. */
function withField(statements: Statement[], seen: SeenFields, pointer: Pointer): Statement[] {
  const { meaning } = pointer;
  const values = /Seed|commitment/.test(meaning) ? textsIn(seen, pointer) : resultsIn(seen, pointer);
  if (values.length === 0 || (seen.direction === 'sent' && meaning !== 'clientSeed')) return statements;
  if (meaning === 'draw' || meaning === 'cards') return withResults(statements, seen, pointer);
  if (meaning === 'nonce') return withNonces(statements, values);
  const text = meaning === 'commitment' ? toHash(String(values[0])) : toSeed(values[0]);
  // Of several in one message, nothing says which is this game's.
  if (text === undefined || values.length > 1 || statements.some((each) => each[meaning] !== undefined))
    return statements;
  // What came beside a hash had no game to go to, and so was not stored.
  const beside = meaning === 'commitment' ? readAs('serverSeedHash', text, seen) : undefined;
  return including(statements, (held) => ({ ...(held.rounds ? undefined : beside), ...held, [meaning]: text }));
}

type Point = Pick<ReadingEntry, 'seq' | 'page'> & Pick<Reading, 'tick' | 'time'>;

/**
 * The `seq` for a message that left none. What the page sent goes as early as it can have been, and what the site said as
 * late, so that no order looks better than it was.
 */
function seqOf(seen: SeenFields, points: readonly Point[], last: number): number {
  const isLater = ({ seq, page, tick, time }: Point): boolean =>
    page === seen.page ? tick > seen.tick : seq > seen.page && time > seen.time;
  const next = points.find(isLater)?.seq ?? last;
  const previous = points.findLast(({ page, tick }) => page === seen.page && tick <= seen.tick)?.seq ?? seen.page;
  if (seen.direction === 'sent') return previous;
  return Math.max(previous, next - 1 > previous ? next - 1 : next);
}

/** Gives each request to the first reading after it, which may now be one that was not stored before. */
function withRequests(entries: readonly LogEntry[], unlogged: readonly OpenRequest[]): LogEntry[] {
  const readings = entries.filter(isReading);
  const firsts = new Map<number, OpenRequest>();
  for (const request of [...readings.flatMap((entry) => entry.requests ?? []), ...unlogged])
    if (!firsts.has(request.seq)) firsts.set(request.seq, request);
  const waiting = [...firsts.values()].sort((a, b) => a.seq - b.seq);
  let next = 0;
  return entries.map((entry) => {
    if (!isReading(entry)) return entry;
    const from = next;
    while ((waiting[next]?.seq ?? entry.seq) < entry.seq) next++;
    const changed = (entry.requests ?? []).filter((request) => firsts.get(request.seq) !== request);
    const requests = [...waiting.slice(from, next), ...changed];
    return { ...entry, requests: requests.length > 0 ? requests : undefined };
  });
}

/** A site's stored readings, and what waits apart from them. */
export interface Past {
  log: readonly LogEntry[];
  seen: readonly SeenFields[];
  /** The requests that are still open, and the site's latest `seq`. */
  requests: readonly OpenRequest[];
  seq: number;
}

export interface Amended {
  log: LogEntry[];
  /** The readings that have gained something, each with the fields that gave it. */
  changes: Map<Reading, Pointer[]>;
}

/** The log as it would be had these fields been read. A message that was stored is amended, and never added again. */
export function amend({ log, seen, requests, seq: last }: Past, pointers: readonly Pointer[]): Amended {
  const entries = log.map((entry) => ({ ...entry }));
  const readings = entries.filter(isReading);
  const asked = [
    ...readings.flatMap((entry) => entry.requests ?? []),
    ...requests,
    ...seen.flatMap((each) => each.asked ?? []),
  ];
  const points: Point[] = [
    ...readings.map(({ seq, page, reading: { tick, time } }) => ({ seq, page, tick, time })),
    ...asked,
    ...seen.flatMap(({ seq, page, tick, time }) => (seq === undefined ? [] : { seq, page, tick, time })),
  ].sort((a, b) => a.seq - b.seq);
  const nameOf = (page: number, { tick, direction }: Pick<Reading, 'tick' | 'direction'>): string =>
    `${page} ${tick} ${direction}`;
  const stored = new Map(readings.map((entry) => [nameOf(entry.page, entry.reading), entry]));
  const gains = new Map<ReadingEntry, Pointer[]>();

  // A nonce needs its result to be there.
  for (const pointer of pointers.toSorted((a, b) => Number(a.meaning === 'nonce') - Number(b.meaning === 'nonce'))) {
    for (const each of pointer.found ? byMessage(seen) : seen) {
      const { page, tab, tick, time, direction, request, game } = each;
      const held = stored.get(nameOf(page, each));
      const before = held?.reading.statements ?? [];
      const statements = withField(before, each, pointer);
      if (statements === before) continue;
      const reading = {
        tick,
        time,
        direction,
        request,
        ...held?.reading,
        game: held?.reading.game ?? game,
        statements,
      };
      const own =
        each.seq ?? (held ? undefined : points.find((point) => point.page === page && point.tick === tick)?.seq);
      const entry = held ?? { seq: own ?? seqOf(each, points, last), page, tab, series: [], reading };
      entry.reading = reading;
      if (!held) entries.push(entry);
      stored.set(nameOf(page, each), entry);
      gains.set(entry, [...(gains.get(entry) ?? []), pointer]);
    }
  }
  const tickOf = (entry: LogEntry): number => (isReading(entry) ? entry.reading.tick : Number.MAX_SAFE_INTEGER);
  entries.sort((a, b) => a.seq - b.seq || tickOf(a) - tickOf(b));
  return {
    log: withRequests(entries, asked),
    changes: new Map([...gains].map(([{ reading }, used]) => [reading, used])),
  };
}
