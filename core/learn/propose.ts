import type { SeriesRecord } from '../assemble/record';
import type { Opening } from '../judge/opening';
import { Proposal } from '../judge/proposal';
import { SETTLING_BITS } from '../model/knowledge';
import { openingRule } from '../schemes/commitments';
import { chooseMethods } from './methods';
import { numberRounds } from './nonces';
import { resizeTables } from './table-sizes';

const PROBE_ROUNDS = 16;

/** Finds how a series' rounds may follow from this seed. `reach`: how far to look for a round that is not in its turn. */
export function propose(record: SeriesRecord, seed: string | undefined, reach = Number.POSITIVE_INFINITY): Proposal {
  const proposal = new Proposal(record, seed);
  chooseMethods(proposal);
  numberRounds(proposal, reach);
  resizeTables(proposal);
  return proposal;
}

/** Whether a seed gives the first rounds of a series too well for luck, with `onlySure` counting only those that are surely its own. */
export function explainsRounds(record: SeriesRecord, seed: string, onlySure = false): boolean {
  const proposal = propose(record, seed, PROBE_ROUNDS);
  const lastCurrent = record.statuses.findLast(({ current }) => current)?.seq ?? -1;
  let [bits, held, compared, searched] = [-proposal.searchBits, 0, 0, false];
  for (const [index, { tie, seq }] of record.rounds.slice(0, PROBE_ROUNDS).entries()) {
    const method = proposal.method(index);
    // Under a seed pair, a round that did not name it may have been played after a rotation on another device.
    if (onlySure && tie && seq > lastCurrent && !(record.isOneGame && method?.scheme?.seedPerGame)) continue;
    const agreed = proposal.isCheckable(index) ? proposal.bits(index) : 0;
    const holds =
      agreed >= SETTLING_BITS / 2 || (agreed > 0 && proposal.holds(index, Math.max(0, proposal.nonce(index))));
    [bits, held, compared] = [bits + (holds ? agreed : 0), held + Number(holds), compared + 1];
    searched ||= method?.grade === 'guessed';
  }
  return held * 2 > compared && bits >= SETTLING_BITS / 2 + (searched ? 12 : 0);
}

/** Of the seeds that came near a series without being given for it, the one that is its own. */
export function ownStray(record: SeriesRecord): Opening['reveal'] {
  const [commitment] = record.commitments;
  if (!commitment || record.reveals.length > 0) return undefined;
  const opening = record.strays.find(({ seed }) => openingRule(seed, commitment.hash, commitment.salt));
  if (opening || commitment.spent) return opening;
  const giver = record.strays.find(({ seed }) => explainsRounds(record, seed));
  return giver && { ...giver, guessed: !explainsRounds(record, giver.seed, true) };
}
