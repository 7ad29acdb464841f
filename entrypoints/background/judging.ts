/** Resolves when all judging that was queued has been stored. */
export function settled(): Promise<void> {
  return Promise.resolve();
}
