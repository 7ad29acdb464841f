import type { SearchProgress } from '../../../core/model/rule-report';

/** Starts a task or, without `start`, asks a task that yields for its next value. */
export interface Request {
  id: number;
  start?: { task: string; args: unknown[] };
}

export type Reply = { id: number; done: boolean; value: unknown } | { id: number; error: string };

/** Sent unasked while a task searches for a rule, and without `progress` when it has done so. */
export interface Searching {
  id?: undefined;
  progress?: SearchProgress;
}
