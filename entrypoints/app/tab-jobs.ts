import type { Outcome, TabJob } from '../../core/ui/app/parts/job-status';
import { cancelled, failed, interrupted } from '../../core/ui/app/words';
import { Runner } from './runner';

export interface JobTools {
  /** A worker of its own, which ends with the job. */
  runner(): Runner;
  signal: AbortSignal;
  progress(progress: NonNullable<TabJob['progress']>): void;
}

export type Work = (tools: JobTools) => Promise<Outcome | undefined>;

/** Begins the key under which a running job is noted, and the name of the lock that it holds. */
const RUNNING = 'running job ';

let jobs: readonly TabJob[] = [];
const listeners = new Set<() => void>();

function put(id: string, job: Omit<TabJob, 'id' | 'dismiss'> | undefined): void {
  const next = job && { ...job, id, dismiss: (): void => put(id, undefined) };
  const all = jobs.some((each) => each.id === id)
    ? jobs.map((each) => (each.id === id ? next : each))
    : [...jobs, next];
  jobs = all.filter((each) => each !== undefined);
  for (const listener of listeners) listener();
}

export const tabJobs = (): readonly TabJob[] => jobs;

export function onJobsChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Does the work until it ends or `controller` aborts, and says how it went. */
export async function attempt(
  label: string,
  work: Work,
  controller: AbortController,
  progress: JobTools['progress'],
): Promise<Outcome | undefined> {
  const { signal } = controller;
  function runner(): Runner {
    const own = new Runner();
    signal.addEventListener('abort', () => own.stop());
    return own;
  }
  const aborted = new Promise<Outcome>((resolve) => signal.addEventListener('abort', () => resolve(cancelled(label))));
  const tools: JobTools = { runner, signal, progress: (next) => void (signal.aborted || progress(next)) };
  try {
    return await Promise.race([aborted, work(tools)]);
  } catch (error) {
    return failed(label, error);
  } finally {
    controller.abort();
  }
}

/** Runs a job that goes on whichever page of the tab is shown, beside any others. */
export async function runInTab(label: string, work: Work, canCancel = true): Promise<Outcome | undefined> {
  const [id, controller] = [RUNNING + crypto.randomUUID(), new AbortController()];
  const running = { running: label, cancel: canCancel ? (): void => controller.abort() : undefined };
  jobs = jobs.filter((job) => job.running);
  put(id, running);
  const outcome = await navigator.locks.request(id, () => {
    localStorage.setItem(id, label);
    const ending = attempt(label, work, controller, (progress) => put(id, { ...running, progress }));
    return ending.finally(() => localStorage.removeItem(id));
  });
  put(id, outcome && { outcome });
  return outcome;
}

/** Warns before the tab closes on a job, and tells of any that a closed tab left unfinished. */
export function watchJobs(): void {
  addEventListener('beforeunload', (event) => jobs.some(({ running }) => running) && event.preventDefault());
  for (const id of Object.keys(localStorage).filter((key) => key.startsWith(RUNNING))) {
    // Its lock comes free when it ends, or when its tab does.
    void navigator.locks.request(id, () => {
      const label = localStorage.getItem(id);
      localStorage.removeItem(id);
      if (label !== null) put(id, { outcome: interrupted(label) });
    });
  }
}
