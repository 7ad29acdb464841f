import * as z from 'zod/mini';

const CHANNEL = 'fair-witness-store';
/** An auto-bettor changes the store hundreds of times a second; a page need not follow each. */
const QUIET_MS = 150;

const Ids = z.array(z.string());
let announcer: BroadcastChannel | undefined;

export function announceChange(ids: string[]): void {
  announcer ??= new BroadcastChannel(CHANNEL);
  announcer.postMessage(ids);
}

/** Calls back with the ids of the series that changed. Returns the way to stop. */
export function onStoreChange(listener: (ids: string[]) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  let pending: Set<string> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    const ids = pending;
    pending = undefined;
    timer = ids && setTimeout(flush, QUIET_MS);
    if (ids) listener([...ids]);
  };
  channel.onmessage = ({ data }: MessageEvent<unknown>): void => {
    pending = new Set([...(pending ?? []), ...(Ids.safeParse(data).data ?? [])]);
    if (timer === undefined) flush();
  };
  return (): void => {
    clearTimeout(timer);
    channel.close();
  };
}
