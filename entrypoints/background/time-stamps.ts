import { inheritStamp } from '../../core/assemble/client-seeds';
import { keepLatest } from '../../core/assemble/limits';
import type { Transaction } from '../../core/assemble/transaction';
import type { TimeStampEvent } from '../../core/model/events';
import type { PromisedStamp, SeriesState } from '../../core/model/site-state';
import { requestStamp } from '../../core/stamps/request';
import { readRecord } from '../../core/store/records';
import { readStampFailure, writeStampFailure } from '../../core/store/session';
import { readSettings } from '../../core/store/settings';
import { whyNotStamped } from '../../core/ui/sentences/background';
import { amend } from './amend';
import { newQueue } from './writer';

const MAX_PROMISED_STAMPS = 8;
const MAX_WAITING = 16;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [4000, 600_000];

const pending = new Map<string, Promise<unknown>>();

/** Settles once the series' time-stamps, if any are on their way, have been stored or have failed. */
export const timeStampOf = (id: string): Promise<unknown> => pending.get(id) ?? Promise.resolve();

export const promisedStamp = ({ site }: Transaction, hash: string | undefined): PromisedStamp | undefined =>
  site.promisedStamps?.find((promised) => promised.hash === hash);

async function keepPromised(transaction: Transaction, hash: string, event: TimeStampEvent): Promise<void> {
  const promised = promisedStamp(transaction, hash);
  if (promised) promised.stamp = event;
  // The pair may have begun while the authority was answering.
  for (const state of await transaction.find(hash)) inheritStamp(transaction, state);
}

const inOrder = newQueue();
let retry: { timer?: ReturnType<typeof setTimeout>; waitMs: number } = { waitMs: FIRST_WAIT_MS };

function noteFailure(id: string, hash: string, error: unknown): Promise<void> {
  retry.timer ??= setTimeout(retryTimeStamps, retry.waitMs);
  return inOrder(async () => {
    const waiting = ((await readStampFailure())?.waiting ?? []).filter((each) => each.hash !== hash);
    keepLatest(waiting, { id, hash }, MAX_WAITING);
    await writeStampFailure({ reason: whyNotStamped(error), waiting });
  });
}

/** Asks again for the stamps that failed, but for games whose seed is out. `isBack`: the authority has just answered. */
export async function retryTimeStamps(isBack = false): Promise<void> {
  const failure = await inOrder(async () => {
    const held = await readStampFailure();
    if (held) await writeStampFailure(isBack ? undefined : { ...held, waiting: [] });
    return held;
  });
  clearTimeout(retry.timer);
  retry = { waitMs: isBack ? FIRST_WAIT_MS : Math.min(2 * retry.waitMs, LONGEST_WAIT_MS) };
  if (!failure) return;
  const url = (await readSettings()).timeStampUrl;
  if (url === undefined) return writeStampFailure(undefined);
  const asking = failure.waiting.map(async ({ id, hash }) => {
    const state = (await readRecord(id))?.state;
    if (state && !(state.revealed && state.commitment?.hash === hash)) await stamp(url, id, hash);
  });
  await Promise.allSettled(asking);
}

async function stamp(url: string, id: string, hash: string): Promise<void> {
  const { salt, token } = await requestStamp(url, hash, fetch).catch(async (error: unknown) => {
    await noteFailure(id, hash, error);
    throw error;
  });
  void retryTimeStamps(true);
  await amend(id, async (transaction, state, now) => {
    const event: TimeStampEvent = { kind: 'time-stamp', ...now, salt, token };
    if (hash === state.commitment?.hash) transaction.record(state, event);
    else await keepPromised(transaction, hash, event);
  });
}

/** A fresh seed takes effect with the next pair, so the hash promised for that pair is stamped ahead of it. */
function claimHashes(transaction: Transaction, state: SeriesState): string[] {
  const hashes: string[] = [];
  if (state.commitment && !state.timeStampAsked) {
    state.timeStampAsked = true;
    transaction.touch(state);
    if (!inheritStamp(transaction, state)) hashes.push(state.commitment.hash);
  }
  const next = state.promises.at(-1)?.hash;
  if (next !== undefined && next !== state.promiseStamped) {
    state.promiseStamped = next;
    transaction.touch(state);
    if (promisedStamp(transaction, next)) return hashes;
    transaction.site.promisedStamps ??= [];
    keepLatest(transaction.site.promisedStamps, { hash: next }, MAX_PROMISED_STAMPS);
    hashes.push(next);
  }
  return hashes;
}

const isUnasked = (state: SeriesState): boolean =>
  state.commitment !== undefined && (!state.timeStampAsked || state.promises.at(-1)?.hash !== state.promiseStamped);

/** Marks the new commitments as asked for, and returns the way to ask once that is stored. Play never waits for it. */
export async function claimTimeStamps(transaction: Transaction, states: SeriesState[]): Promise<() => void> {
  const fresh = states.filter((state) => isUnasked(state) && state.revealed === undefined);
  const url = fresh.length > 0 ? (await readSettings()).timeStampUrl : undefined;
  if (url === undefined) return (): void => undefined;
  const claims = fresh.map((state) => ({ id: state.header.id, hashes: claimHashes(transaction, state) }));
  return (): void => {
    for (const { id, hashes } of claims) {
      // An authority that is slow or down costs nothing but the stamp.
      const settled = Promise.allSettled([pending.get(id), ...hashes.map((hash) => stamp(url, id, hash))]);
      pending.set(id, settled);
      void settled.then(() => pending.get(id) === settled && pending.delete(id));
    }
  };
}
