import { inheritStamp } from '../../core/assemble/client-seeds';
import { keepLatest } from '../../core/assemble/limits';
import type { Transaction } from '../../core/assemble/transaction';
import type { TimeStampEvent } from '../../core/model/events';
import type { PromisedStamp, SeriesState } from '../../core/model/site-state';
import { requestStamp } from '../../core/stamps/request';
import { readSettings } from '../../core/store/settings';
import { amend } from './amend';

const MAX_PROMISED_STAMPS = 8;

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

async function stamp(url: string, id: string, hash: string): Promise<void> {
  const { salt, token } = await requestStamp(url, hash, fetch);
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
