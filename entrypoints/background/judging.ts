import { isFollowed } from '../../core/assemble/series-state';
import { study } from '../../core/examine';
import { recipesFor, recipesToKeep } from '../../core/learn/found-recipes';
import { isSameKnowledge, knownFor, relevantTo } from '../../core/learn/known-for';
import { settle } from '../../core/learn/settle';
import type { Audit } from '../../core/model/audit';
import type { SiteKnowledge } from '../../core/model/evidence';
import type { Known } from '../../core/model/knowledge';
import type { Recipe } from '../../core/model/recipe';
import type { Series } from '../../core/model/series';
// Not through `stampsOf`, which loads this on demand: a service worker may not call `import()`.
import { checkStamps } from '../../core/stamps/check';
import { hasStamp, withStampFindings } from '../../core/stamps/findings';
import type { SeriesRecord } from '../../core/store/database';
import { listEntries, loadSeries, UNREADABLE } from '../../core/store/read';
import { listStale, readKnowledge, readRecord } from '../../core/store/records';
import { readSettings } from '../../core/store/settings';
import { inTurn, newQueue, unseenAfter, write } from './writer';

/** When a site's knowledge changes, so many of its latest series are looked at again, if they are small and Incomplete. */
const RECENT_SERIES = 48;
const SMALL_SERIES = 2000;
/** Verdicts are stored at least this often. */
const SLICE_MS = 100;

interface Judged {
  id: string;
  eventCount: number;
  audit: Audit;
  known: Known[] | undefined;
  recipes: Recipe[] | undefined;
}

/** What has been found and is not stored yet. */
interface Slice {
  judged: Map<string, Judged>;
  learned: Map<string, SiteKnowledge>;
}

/** The queue of learning and judging. Its tasks may wait for a turn to write, and no write waits for them. */
export const afterJudging = newQueue();

/** The series to be judged, and whether each has anything new to teach. */
const waiting = new Map<string, boolean>();

let onLearned: (knowledge: SiteKnowledge) => void = () => undefined;

/** Tells of a site's knowledge each time that judging has stored it. */
export function watchKnowledge(listener: typeof onLearned): void {
  onLearned = listener;
}

async function withStamps(series: Series, audit: Audit): Promise<Audit> {
  return hasStamp(series)
    ? withStampFindings(audit, await checkStamps(series, (await readSettings()).timeStampRoots))
    : audit;
}

/** The audit of a series that comes whole, as an import does, and teaches nothing. */
export const auditOf = async (series: Series): Promise<Audit> => withStamps(series, study(series).examination.audit);

/** Judges a series, and adds what it shows to `learned`. */
async function judge(record: SeriesRecord, { judged, learned }: Slice, teaches: boolean): Promise<Judged> {
  const { id, origin, eventCount, state } = record;
  const { header } = state;
  const series = await loadSeries(id);
  if (!series) throw new Error(`No series ${id}.`);
  const knowledge =
    isFollowed(state) && state.seeds.length > 0 ? (learned.get(origin) ?? (await readKnowledge(origin))) : undefined;
  const known = knowledge ? knownFor(state, record.audit, knowledge.known) : header.known;
  const recipes = knowledge ? recipesFor(header.recipes, record.audit, knowledge) : header.recipes;
  const { examination, proposal, opening } = study({ ...series, known, recipes });
  const audit = await withStamps(series, examination.audit);
  const after = knowledge && teaches ? settle(knowledge, proposal, opening, examination.statuses) : knowledge;
  if (knowledge && after && after !== knowledge) {
    learned.set(origin, after);
    const recent = isSameKnowledge(knowledge.known, after.known)
      ? []
      : await listEntries({ origin, limit: RECENT_SERIES });
    for (const entry of recent) {
      const { verdict } = entry.id === id ? audit : (judged.get(entry.id) ?? entry).audit;
      if (verdict === 'incomplete' && entry.eventCount <= SMALL_SERIES && !waiting.has(entry.id))
        waiting.set(entry.id, false);
    }
  }
  const relevant = known && relevantTo(proposal.record, known);
  return { id, eventCount, audit, known: relevant, recipes: knowledge ? recipesToKeep(proposal, relevant) : recipes };
}

async function store(judged: readonly Judged[], knowledge: SiteKnowledge[]): Promise<void> {
  const held = await Promise.all(judged.map(({ id }) => readRecord(id)));
  const records = judged.flatMap(({ eventCount, audit, known, recipes }, at): SeriesRecord[] => {
    const record = held[at];
    if (!record) return [];
    const state = { ...record.state, header: { ...record.state.header, known, recipes } };
    // A series that has grown meanwhile is waiting to be judged again.
    return [
      {
        ...record,
        state,
        audit,
        audited: eventCount,
        stale: record.eventCount === eventCount ? 0 : 1,
        unseen: unseenAfter(record, audit),
      },
    ];
  });
  await write(
    { records, knowledge, derived: true },
    records.map(({ id }) => id),
  );
}

async function judgeWaiting(): Promise<void> {
  while (waiting.size > 0) {
    const [judged, learned, until] = [
      new Map<string, Judged>(),
      new Map<string, SiteKnowledge>(),
      performance.now() + SLICE_MS,
    ];
    for (const [id, teaches] of waiting) {
      if (judged.has(id) || (judged.size > 0 && (!teaches || performance.now() > until))) break;
      waiting.delete(id);
      const record = await readRecord(id);
      if (!record) continue;
      const failed = (error: unknown): Judged => {
        if (error instanceof DOMException) throw error;
        console.error(error);
        const { known, recipes } = record.state.header;
        return { id, eventCount: record.eventCount, audit: UNREADABLE, known, recipes };
      };
      judged.set(id, await judge(record, { judged, learned }, teaches).catch(failed));
    }
    await inTurn(() => store([...judged.values()], [...learned.values()]));
    for (const knowledge of learned.values()) onLearned(knowledge);
  }
}

export function judgeLater(id: string): void {
  waiting.set(id, true);
  // A verdict that could not be stored leaves its series stale, for `judgeStale`.
  afterJudging(judgeWaiting).catch(() => undefined);
}

/** Takes up what a stopped worker, a full disk or an upgrade left unjudged. */
export function judgeStale(): void {
  const resume = async (): Promise<void> => {
    for (const id of await listStale()) waiting.set(id, true);
    await judgeWaiting();
  };
  afterJudging(resume).catch(() => undefined);
}

/** Resolves when all judging that was queued has been stored. */
export const settled = (): Promise<void> => afterJudging(async () => undefined);
