import type { Head } from '../../core/model/ledger';
import { requestStamp } from '../../core/stamps/request';
import { readSettings } from '../../core/store/settings';
import type { Docket } from '../../core/witness/docket';
import { amend } from './amend';

const pending = new Map<string, Promise<unknown>>();

/** Settles once the series' time-stamp, if one is on its way, has been stored or has failed. */
export const timeStampOf = (id: string): Promise<unknown> => pending.get(id) ?? Promise.resolve();

async function stamp(url: string, id: string, commitment: string): Promise<void> {
  const { salt, token } = await requestStamp(url, commitment, fetch);
  await amend(id, (docket, head, stamp) => docket.append(head, { kind: 'time-stamp', ...stamp, salt, token }));
}

/** Marks the new commitments as asked for, and returns the way to ask once that is stored. Play never waits for it. */
export async function claimTimeStamps(docket: Docket, heads: Head[]): Promise<() => void> {
  const fresh = heads.filter((head) => head.commitment && !head.timeStampAsked && head.revealed === undefined);
  const url = fresh.length > 0 ? (await readSettings()).timeStampUrl : undefined;
  if (url === undefined) return (): void => undefined;
  for (const head of fresh) {
    head.timeStampAsked = true;
    docket.touch(head);
  }
  return (): void => {
    for (const { header, commitment } of fresh) {
      // An authority that is slow or down costs nothing but the stamp.
      const settled = stamp(url, header.id, commitment?.hash ?? '').catch(() => undefined);
      pending.set(
        header.id,
        settled.finally(() => pending.delete(header.id)),
      );
    }
  };
}
