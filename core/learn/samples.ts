import { type Group, isSameSubject, MINES_SHAPE, PATH_SHAPE } from '../assemble/groups';
import type { Proposal } from '../judge/proposal';
import type { Sample } from '../model/evidence';
import type { Recipe } from '../model/recipe';
import { Dealers } from '../schemes/dealers';

/** Enough for 40 bits of coin flips, and for a few whole games of cards. */
export function mostSamples({ shape }: Sample['subject']): number {
  const [kind, length] = shape.split(' ');
  if (kind === 'number') return 96;
  if (shape === MINES_SHAPE || shape === PATH_SHAPE) return 48;
  // A short list, such as two mines, says little more than a number.
  return kind === 'list' && Number(length) > 0 ? Math.max(16, Math.ceil(96 / Number(length))) : 16;
}

export const poolOf = (samples: readonly Sample[], subject: Sample['subject']): Sample[] =>
  samples.filter((sample) => isSameSubject(sample.subject, subject));

/** A round's nonce if the site counts as most do, and if it counts the other usual way. */
export function usualNonces(proposal: Proposal, index: number): number[] {
  const { statuses, sample, rounds } = proposal.record;
  const { nonce, hand, began, recap } = proposal.round(index);
  if (nonce !== undefined) return sample ? [nonce] : [nonce, Math.max(0, nonce - 1)];
  if (hand !== undefined) return [Math.max(0, hand - 1), hand];
  const counter =
    statuses.find(({ counter, seq }) => counter !== undefined && seq <= began && seq <= (rounds[0]?.began ?? 0))
      ?.counter ?? 0;
  const turn = counter + (recap ? rounds.slice(0, index).filter((round) => round.recap).length : index);
  return [turn, turn + 1];
}

/** The first rounds of a group. `clientSeed`: one to try in place of the seed in force. */
export function samplesOf(proposal: Proposal, group: Group, clientSeed?: string): Sample[] {
  const { record, seed: serverSeed = '', clientSeeds } = proposal;
  const { subject, indices, isDeal } = group;
  const schemes = proposal.methods.get(group)?.declared?.schemes.slice();
  return indices.slice(0, mostSamples(subject)).map((index): Sample => {
    const { params, outcome, settings } = proposal.round(index);
    const played = isDeal ? { deal: record.deals.get(index) } : { outcome, ...(settings && { settings }) };
    return {
      series: record.series.id,
      subject,
      schemes,
      serverSeed,
      clientSeed: clientSeed ?? clientSeeds[index] ?? '',
      nonces: proposal.nonce(index) >= 0 ? [proposal.nonce(index)] : usualNonces(proposal, index),
      params,
      ...played,
    };
  });
}

/** Gives each sample the dealers of its seed, keying each seed once. */
export type DealersOf = (sample: Sample) => Dealers;

export function dealersBySeed(recipes: readonly Recipe[] | undefined): DealersOf {
  const all = new Map<string, Dealers>();
  return ({ serverSeed }) =>
    all.get(serverSeed) ?? (all.set(serverSeed, new Dealers(serverSeed, recipes)).get(serverSeed) as Dealers);
}

/** The ways of counting that the samples leave open, and a sample's nonce under one. */
export const countings = (samples: readonly Sample[]): number[] =>
  samples.some(({ nonces }) => nonces.length > 1) ? [0, 1] : [0];
export const nonceOf = ({ nonces }: Sample, counting: number): number => nonces[counting] ?? nonces[0] ?? 0;
