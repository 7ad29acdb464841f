import { MATCHED } from '../judge/guesses';
import type { Opening } from '../judge/opening';
import { decisiveTelling } from '../judge/outcomes';
import type { Proposal } from '../judge/proposal';
import { explainRounds, explainSeed } from '../schemes/slips';

const HINT_ROUNDS = 8;
/** A slip that fits by luck more often than this excuses nothing. */
const TELLING_CHANCE = 0.01;

/** Looks for the slips, such as a stray space, that would explain a seed or rounds that fail. */
export function findSlips(proposal: Proposal, { state, rule, links }: Opening, statuses: Uint8Array): void {
  const { record, seed: serverSeed, clientSeeds } = proposal;
  const [commitment, { neighbours }] = [record.commitments[0]?.hash, record.series];
  if (serverSeed === undefined) return;
  if (state === 'fails' && rule && commitment) {
    const clientSeed = record.clientSeeds.at(-1)?.seed ?? record.rounds[0]?.clientSeed;
    proposal.seedHints = explainSeed({ rule, serverSeed, commitment, clientSeed, links, neighbours });
  }
  if (!statuses.includes(0)) return;
  for (const [{ indices, isDeal, first }, method] of proposal.methods) {
    const { scheme, grade } = method;
    const failed = indices.filter((index) => statuses[index] !== MATCHED);
    if (!scheme || grade === 'guessed' || isDeal || first.outcome === undefined || failed.length === 0) continue;
    const explain = (some: number[]): ReturnType<typeof explainRounds> => {
      const rounds = some.map((index) => ({
        clientSeed: clientSeeds[index] ?? '',
        nonce: Math.max(0, proposal.nonce(index)),
        round: decisiveTelling(proposal, index),
      }));
      return explainRounds({ scheme, serverSeed, commitment, neighbours, rounds });
    };
    method.hints = explain(failed.slice(0, HINT_ROUNDS));
    // Nothing is typed in live play, and a slip in a file would have spoiled the rounds that hold as well.
    const all = [...new Set([...failed.slice(0, 32), ...indices.slice(0, 16)])];
    method.slipped =
      record.sample && method.hints.length > 0 && explain(all).some(({ chance }) => chance < TELLING_CHANCE);
  }
}
