import type { Head, PromisedStamp } from '../model/ledger';
import type { Docket } from './docket';

export function promisedStamp({ site }: Docket, hash: string | undefined): PromisedStamp | undefined {
  return site.promisedStamps?.find((promised) => promised.hash === hash);
}

/** Gives a series the time-stamp that was asked for while its commitment was only a promise, once that has come. */
export function inheritStamp(docket: Docket, head: Head): PromisedStamp | undefined {
  const promised = promisedStamp(docket, head.commitment?.hash);
  if (promised?.stamp && promised.series === undefined) {
    promised.series = head.header.id;
    docket.append(head, { ...promised.stamp, seq: docket.site.seq });
  }
  return promised;
}
