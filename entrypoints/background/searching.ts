import { browser } from 'wxt/browser';
import { areTooFew, COMMON, type WantedSearch, wantedSearch, withDiscovery } from '../../core/learn/discover';
import { isSameKnowledge } from '../../core/learn/known-for';
import { type Discovery, type Progress, searchRule } from '../../core/learn/search';
import { isDue, type Search, type SiteKnowledge } from '../../core/model/evidence';
import type { Recipe } from '../../core/model/recipe';
import type { SeriesRecord } from '../../core/store/database';
import { listEntries } from '../../core/store/read';
import { listOrigins, readKnowledge, readRecord } from '../../core/store/records';
import { writeSearchProgress } from '../../core/store/session';
import { readSettings } from '../../core/store/settings';
import type { Run } from '../../core/unread/find-result';
import { afterJudging, judgeStale, settled, watchKnowledge } from './judging';
import { inSlices } from './slices';
import { inTurn, newQueue, write } from './writer';

/** When a rule is found, so many of the site's latest series are looked at again. */
const PAST_SERIES = 1000;
/** Telling of its progress also keeps the browser from stopping the worker. */
const PROGRESS_MS = 250;
const MOST_NAMES = 2;

/** One search runs at a time. */
const afterSearching = newQueue();
/** The origins that may have a search due, the latest played last. What is due is stored, so a restart loses nothing. */
const waiting = new Set<string>();
let running: { origin: string; isAbandoned: boolean } | undefined;

/** What the site's open pages call the game, as in `/games/limbo`. A word is kept only in a rule that it fits. */
export async function namesInTabs(origin: string): Promise<string[]> {
  const urls = (await browser.tabs.query({})).flatMap(({ url = '' }) => URL.parse(url) ?? []);
  const words = urls.flatMap((url) => (url.origin === origin ? url.pathname.split('/').toReversed() : []));
  return words.filter((word) => /^[a-z-]{3,24}$/i.test(word)).slice(0, MOST_NAMES);
}

function withProgress<Result>(origin: string, work: Generator<Progress, Result>): Promise<Result | undefined> {
  let tellAt = 0;
  return inSlices(work, (progress) => {
    if (performance.now() >= tellAt && progress.tried > 0) {
      tellAt = performance.now() + PROGRESS_MS;
      void writeSearchProgress({ origin, ...progress });
    }
    return !running?.isAbandoned;
  });
}

/** Gives a search of another kind its turn. What it runs shows progress, and can be stopped. */
export function queueSearch(origin: string, task: (run: Run) => Promise<void>): Promise<void> {
  return afterSearching(async (): Promise<void> => {
    running = { origin, isAbandoned: false };
    try {
      await settled();
      await task((work) => withProgress(origin, work));
    } finally {
      running = undefined;
      await writeSearchProgress(undefined);
    }
  });
}

/** Gives nothing if it was abandoned. */
async function run(origin: string, { samples, options }: WantedSearch): Promise<Discovery | undefined> {
  try {
    const names = await namesInTabs(origin);
    return await withProgress(origin, searchRule(samples, { ...options, ...(areTooFew(samples) && COMMON), names }));
  } catch (error) {
    // It counts as a search in vain, or it would be run again at every start.
    console.error(error);
    return { recipes: [], bits: 0, settled: false, tried: 1 };
  }
}

/** Marks the revealed series that have no verdict yet as stale, so that a restarted worker takes them up too. */
async function undecided(ids: readonly string[]): Promise<SeriesRecord[]> {
  const records = await Promise.all(ids.map(readRecord));
  return records.flatMap((record): SeriesRecord[] => (record ? [{ ...record, stale: 1 }] : []));
}

/** Changes a site's knowledge outside judging, and has its past games judged again if there is a new rule for them. */
export function changeKnowledge(origin: string, change: (held: SiteKnowledge) => SiteKnowledge): Promise<void> {
  const idsOf = (recipes: readonly Recipe[] = []): string => String(recipes.map(({ id }) => id));
  return afterJudging(async (): Promise<void> => {
    const held = await readKnowledge(origin);
    const knowledge = change(held);
    if (knowledge === held) return;
    const hasNews = idsOf(held.recipes) !== idsOf(knowledge.recipes) || !isSameKnowledge(held.known, knowledge.known);
    const ids = (hasNews ? await listEntries({ origin, limit: PAST_SERIES }) : [])
      .filter(({ source, audit }) => source === 'captured' && audit.verdict === 'incomplete' && audit.serverSeed)
      .map(({ id }) => id);
    await inTurn(async () => write({ knowledge: [knowledge], records: await undecided(ids), derived: true }, []));
    if (hasNews) judgeStale();
    searchIfDue(knowledge);
  });
}

async function searchNext(): Promise<void> {
  const origin = [...waiting].at(-1);
  if (origin === undefined) return;
  waiting.delete(origin);
  const current = { origin, isAbandoned: false };
  running = current;
  try {
    await settled();
    const [knowledge, { recipes }] = await Promise.all([readKnowledge(origin), readSettings()]);
    const wanted = wantedSearch(knowledge, recipes[origin]);
    const discovery = wanted && (await run(origin, wanted));
    if (discovery)
      await changeKnowledge(origin, (held) =>
        current.isAbandoned ? held : withDiscovery(held, wanted, discovery, recipes[origin]),
      );
  } finally {
    running = undefined;
    await writeSearchProgress(undefined);
  }
}

function searchIfDue({ origin, searches }: SiteKnowledge): void {
  if (!searches?.some(isDue)) return;
  const wasWaiting = waiting.delete(origin);
  waiting.add(origin);
  // A result that could not be stored leaves its search due.
  if (!wasWaiting) afterSearching(searchNext).catch(() => undefined);
}

/** Takes up what a stopped worker left unsearched, and from then on searches whenever judging calls for it. */
export function startSearching(): void {
  watchKnowledge(searchIfDue);
  const resume = async (): Promise<void> => {
    await writeSearchProgress(undefined);
    const due: [SiteKnowledge, number][] = [];
    for (const origin of await listOrigins()) {
      await inTurn.idle();
      const knowledge = await readKnowledge(origin);
      if (knowledge.searches?.some(isDue))
        due.push([knowledge, (await listEntries({ origin, limit: 1 }))[0]?.updated ?? 0]);
    }
    for (const [knowledge] of due.sort((a, b) => a[1] - b[1])) searchIfDue(knowledge);
  };
  afterSearching(resume).catch(() => undefined);
}

/** Ends the site's search, if it is running, and drops what it may have found. */
export function abandonSearch(origin: string): void {
  if (running?.origin === origin) running.isAbandoned = true;
}

const changeSearches = (origin: string, change: (search: Search) => Search): Promise<void> =>
  changeKnowledge(origin, (held) => (held.searches?.length ? { ...held, searches: held.searches.map(change) } : held));

export function stopSearch(origin: string): Promise<void> {
  abandonSearch(origin);
  return changeSearches(origin, (search) => (isDue(search) ? { ...search, stopped: true } : search));
}

export const searchAgain = (origin: string): Promise<void> =>
  changeSearches(origin, (search) => ({ ...search, dueAt: 0, stopped: undefined }));

/** Makes every search that the user has not stopped due again. */
export async function renewSearches(): Promise<void> {
  for (const origin of await listOrigins()) await changeSearches(origin, (search) => ({ ...search, dueAt: 0 }));
}

/** Resolves when no search is due, and all that was found has been judged and stored. */
export async function searched(): Promise<void> {
  do {
    await afterSearching.idle();
    await settled();
  } while (waiting.size > 0 || running);
}
