import type { Audit } from '../../core/model/audit';
import { announceChange } from '../../core/store/changes';
import type { SeriesRecord } from '../../core/store/database';
import { type Changes, commit } from '../../core/store/records';
import { readStorageFault, writeStorageFault } from '../../core/store/session';
import { refreshToolbar } from './toolbar';

let queue: Promise<unknown> = Promise.resolve();
let faulty: boolean | undefined;

/** Runs a change to the store after all that were asked for before it. */
export function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = queue.then(task);
  queue = result.catch(() => undefined);
  return result;
}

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

/** Whether the user has a mismatch to look at: a new one, or one that they had not seen. */
export function unseenAfter(before: SeriesRecord | undefined, audit: Audit): 0 | 1 {
  if (audit.verdict !== 'mismatch') return 0;
  const weight = ({ findings, rounds }: Audit): number =>
    findings.filter(({ level }) => level === 'mismatch').length + rounds.mismatched;
  return !before || before.unseen === 1 || weight(audit) > weight(before.audit) ? 1 : 0;
}
