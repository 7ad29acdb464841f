import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { ClientSeedEvent } from '../../core/model/events';
import { emptyVisit } from '../../core/model/ledger';
import { commitmentsOf } from '../../core/schemes/commitments';
import { deriveClientSeed } from '../../core/stamps/derive';
import { findIds } from '../../core/store/records';
import { NO_COMMITMENT_YET } from '../../core/ui/sentences/background';
import { absorbWaiting } from '../../core/witness/absorb';
import { Hearing } from '../../core/witness/hearing';
import { keepLatest, LIMITS } from '../../core/witness/limits';
import { promisedStamp } from '../../core/witness/promised-stamps';
import { addSeed } from '../../core/witness/reveals';
import { amend } from './amend';
import { timeStampOf } from './time-stamps';

const STAMP_WAIT_MS = 2000;

/** A client seed that the site cannot have known when it committed. */
export async function offerSeed(id: string): Promise<{ seed: string }> {
  await Promise.race([timeStampOf(id), new Promise((resolve) => setTimeout(resolve, STAMP_WAIT_MS))]);
  return amend(id, async (docket, head, stamp) => {
    if (!head.commitment) throw new Error(NO_COMMITMENT_YET);
    const next = promisedStamp(docket, head.promises.at(-1)?.hash);
    const promised = next?.stamp && next.series === undefined ? next : undefined;
    const token = (promised?.stamp ?? (await docket.events(head)).find((event) => event.kind === 'time-stamp'))?.token;
    const randomness = bytesToHex(randomBytes(32));
    const seed =
      token === undefined
        ? randomness.slice(0, 32)
        : deriveClientSeed(promised?.hash ?? head.commitment.hash, token, randomness);
    const event: ClientSeedEvent = {
      kind: 'client-seed',
      ...stamp,
      seed,
      by: 'extension',
      ...(token && { randomness }),
    };
    docket.append(head, promised ? { ...event, randomness: undefined } : event);
    keepLatest(
      docket.site.clientSeeds,
      { event, tab: -1, series: id, derivedFrom: promised?.hash },
      LIMITS.clientSeeds,
    );
    return { seed };
  });
}

/** Completes every stored game whose commitment the seed opens. */
export async function pasteSeed(seed: string): Promise<{ ids: string[] }> {
  const ids: string[] = [];
  for (const id of new Set((await Promise.all(commitmentsOf(seed).map(findIds))).flat())) {
    ids.push(id);
    await amend(id, async (docket, head, { seq, time }) => {
      if (head.header.source !== 'captured') return addSeed(docket, head, seed, time, 'user');
      if (head.seeds.includes(seed)) return;
      const tab = docket.site.inPlay.find((mention) => mention.id === id)?.tab ?? -1;
      const hearing = new Hearing(
        docket,
        emptyVisit('', tab, seq, time),
        { tick: 0, time, direction: 'shown', statements: [] },
        undefined,
      );
      await absorbWaiting(hearing, head, seed, head.header.gameId);
      docket.append(head, { kind: 'reveal', ...hearing.stamp, seed, via: 'user' });
      hearing.retire(head);
    });
  }
  return { ids };
}

export function rememberCards(id: string, nonce: number, cards: string[]): Promise<null> {
  return amend(id, (docket, head, stamp) => {
    docket.append(head, {
      kind: 'round',
      ...stamp,
      began: stamp.seq - 1,
      nonce,
      outcome: cards,
      partial: true,
      remembered: true,
    });
    return null;
  });
}
