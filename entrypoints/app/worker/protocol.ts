/** Starts a task or, without `start`, asks a task that yields for its next value. */
export interface Request {
  id: number;
  start?: { task: string; args: unknown[] };
}

export type Reply = { id: number; done: boolean; value: unknown } | { id: number; error: string };
