import { setTimeout } from 'node:timers/promises';

/** Polls until `read` gives something truthy, and returns it. */
export async function until(what: string, read, timeout = 20_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const value = await read();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await setTimeout(25);
  }
}
