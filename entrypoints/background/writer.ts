import { isFollowed } from '../../core/assemble/series-state';
import type { Audit } from '../../core/model/audit';
import { hasAlert } from '../../core/model/findings';
import { announceChange } from '../../core/store/changes';
import type { SeriesRecord } from '../../core/store/database';
import { type Changes, commit } from '../../core/store/records';
import { readStorageFault, writeStorageFault } from '../../core/store/session';
import { refreshToolbar } from './toolbar';

let faulty: boolean | undefined;

export interface Queue {
  /** Runs each task after all that were given to it before. */
  <T>(task: () => Promise<T>): Promise<T>;
  /** Resolves once no task is running or waiting. */
  idle(): Promise<void>;
}

export function newQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  function add<T>(task: () => Promise<T>): Promise<T> {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return result;
  }
  async function idle(): Promise<void> {
    const awaited = last;
    await awaited;
    if (awaited !== last) await idle();
  }
  return Object.assign(add, { idle });
}

/** The queue of changes to the store. Nothing in it may search or judge, so that a commitment never waits for that. */
export const inTurn = newQueue();

export async function reportFault(error: unknown): Promise<void> {
  faulty = true;
  await writeStorageFault(String(error));
  await refreshToolbar('all');
}

/** Stores the changes, then tells the pages and the toolbar. */
export async function write(changes: Changes, judged: string[]): Promise<void> {
  try {
    await commit(changes);
  } catch (error) {
    await reportFault(error);
    throw error;
  }
  const recovered = faulty ?? (await readStorageFault()) !== undefined;
  faulty = false;
  if (recovered) await writeStorageFault(undefined);
  const ids = [...(changes.records ?? []).map(({ id }) => id), ...(changes.deleted ?? [])];
  if (ids.length > 0 || !changes.visit) announceChange(ids);
  if (recovered || judged.length > 0) await refreshToolbar(recovered ? 'all' : judged);
}

/** What the user has to look at: a mismatch or an alert that is new, or that they had not seen. */
export function unseenAfter(before: SeriesRecord, audit: Audit): SeriesRecord['unseen'] {
  const kind = audit.verdict === 'mismatch' ? 1 : hasAlert(audit.findings) ? 2 : 0;
  const weight = ({ findings, rounds }: Audit): number =>
    findings.filter(({ level, alert }) => level === 'mismatch' || (alert && kind === 2)).length + rounds.mismatched;
  return isFollowed(before.state) && (before.unseen > 0 || weight(audit) > weight(before.audit)) ? kind : 0;
}
