import type { TimeStampEvent } from '../../core/model/events';
import type { Head } from '../../core/model/ledger';
import { requestStamp } from '../../core/stamps/request';
import { readSettings } from '../../core/store/settings';
import type { Docket } from '../../core/witness/docket';
import { keepLatest } from '../../core/witness/limits';
import { inheritStamp, promisedStamp } from '../../core/witness/promised-stamps';
import { amend } from './amend';

const MAX_PROMISED_STAMPS = 8;

const pending = new Map<string, Promise<unknown>>();

/** Settles once the series' time-stamps, if any are on their way, have been stored or have failed. */
export const timeStampOf = (id: string): Promise<unknown> => pending.get(id) ?? Promise.resolve();

async function keepPromised(docket: Docket, hash: string, event: TimeStampEvent): Promise<void> {
  const promised = promisedStamp(docket, hash);
  if (promised) promised.stamp = event;
  // The pair may have begun while the authority was answering.
  for (const head of await docket.find(hash)) inheritStamp(docket, head);
}

async function stamp(url: string, id: string, hash: string): Promise<void> {
  const { salt, token } = await requestStamp(url, hash, fetch);
  await amend(id, async (docket, head, now) => {
    const event: TimeStampEvent = { kind: 'time-stamp', ...now, salt, token };
    if (hash === head.commitment?.hash) docket.append(head, event);
    else await keepPromised(docket, hash, event);
  });
}

/** A fresh seed takes effect with the next pair, so the hash promised for that pair is stamped ahead of it. */
function claimHashes(docket: Docket, head: Head): string[] {
  const hashes: string[] = [];
  if (head.commitment && !head.timeStampAsked) {
    head.timeStampAsked = true;
    docket.touch(head);
    if (!inheritStamp(docket, head)) hashes.push(head.commitment.hash);
  }
  const next = head.promises.at(-1)?.hash;
  if (next !== undefined && next !== head.promiseStamped) {
    head.promiseStamped = next;
    docket.touch(head);
    if (promisedStamp(docket, next)) return hashes;
    docket.site.promisedStamps ??= [];
    keepLatest(docket.site.promisedStamps, { hash: next }, MAX_PROMISED_STAMPS);
    hashes.push(next);
  }
  return hashes;
}

const isUnasked = (head: Head): boolean =>
  head.commitment !== undefined && (!head.timeStampAsked || head.promises.at(-1)?.hash !== head.promiseStamped);

/** Marks the new commitments as asked for, and returns the way to ask once that is stored. Play never waits for it. */
export async function claimTimeStamps(docket: Docket, heads: Head[]): Promise<() => void> {
  const fresh = heads.filter((head) => isUnasked(head) && head.revealed === undefined);
  const url = fresh.length > 0 ? (await readSettings()).timeStampUrl : undefined;
  if (url === undefined) return (): void => undefined;
  const claims = fresh.map((head) => ({ id: head.header.id, hashes: claimHashes(docket, head) }));
  return (): void => {
    for (const { id, hashes } of claims) {
      // An authority that is slow or down costs nothing but the stamp.
      const settled = Promise.allSettled([pending.get(id), ...hashes.map((hash) => stamp(url, id, hash))]);
      pending.set(id, settled);
      void settled.then(() => pending.get(id) === settled && pending.delete(id));
    }
  };
}
