import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { fileReading } from '../../core/assemble/file-reading';
import { Filing } from '../../core/assemble/filing';
import { keepLatest, LIMITS } from '../../core/assemble/limits';
import type { ClientSeedEvent } from '../../core/model/events';
import { emptyVisit } from '../../core/model/site-state';
import { commitmentsOf } from '../../core/schemes/commitments';
import { deriveClientSeed } from '../../core/stamps/derive';
import { findIds } from '../../core/store/records';
import { NO_COMMITMENT_YET } from '../../core/ui/sentences/background';
import { amend } from './amend';
import { markLostWrites } from './refused-writes';
import { promisedStamp, timeStampOf } from './time-stamps';

const STAMP_WAIT_MS = 2000;

/** A client seed that the site cannot have known when it committed. */
export async function offerSeed(id: string): Promise<{ seed: string }> {
  await Promise.race([timeStampOf(id), new Promise((resolve) => setTimeout(resolve, STAMP_WAIT_MS))]);
  return amend(id, async (transaction, state, stamp) => {
    if (!state.commitment) throw new Error(NO_COMMITMENT_YET);
    const next = promisedStamp(transaction, state.promises.at(-1)?.hash);
    const promised = next?.stamp && next.series === undefined ? next : undefined;
    const token = (promised?.stamp ?? (await transaction.events(state)).find((event) => event.kind === 'time-stamp'))
      ?.token;
    const randomness = bytesToHex(randomBytes(32));
    const seed =
      token === undefined
        ? randomness.slice(0, 32)
        : deriveClientSeed(promised?.hash ?? state.commitment.hash, token, randomness);
    const event: ClientSeedEvent = {
      kind: 'client-seed',
      ...stamp,
      seed,
      by: 'extension',
      ...(token && { randomness }),
    };
    transaction.record(state, promised ? { ...event, randomness: undefined } : event);
    keepLatest(
      transaction.site.clientSeeds,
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
    await amend(id, async (transaction, state, { seq, time }) => {
      const tab = transaction.site.inPlay.find((mention) => mention.id === id)?.tab ?? -1;
      const visit = emptyVisit('', tab, seq, time);
      await markLostWrites(transaction, visit, true);
      const statements = [{ serverSeed: seed, commitment: state.commitment?.hash, recap: true as const }];
      await fileReading(new Filing(transaction, visit, { tick: 0, time, direction: 'shown', statements }, 'user'));
    });
  }
  return { ids };
}

export function rememberCards(id: string, nonce: number, cards: string[]): Promise<null> {
  return amend(id, (transaction, state, stamp) => {
    transaction.record(state, {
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
