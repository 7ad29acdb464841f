import { audit } from '../../../core/examine';
import { readDraft } from '../../../core/exports/form';
import { EMPTY_DRAFT } from '../../../core/model/draft';
import {
  type EarlierRound,
  earlierRounds,
  PUBLISHED_CHAINS,
  type WalkResult,
  walkChain,
} from '../../../core/schemes/chains';
import { isChain } from '../../../core/schemes/commitments';
import { findScheme } from '../../../core/schemes/registry';
import type { CrashRound } from '../../../core/ui/app/tools/crash-view';
import type { Context } from './context';

/** Lets every walk in this worker, the audit's included, stop at a round that was walked before. */
export function recallCheckpoints({ checkpoints, recipes }: Context): void {
  for (const checkpoint of checkpoints) {
    const rule = findScheme(checkpoint.scheme, recipes)?.commitment;
    if (rule && isChain(rule) && checkpoint.links > 0) rule.walker.remember(checkpoint);
  }
}

export async function* walk(round: CrashRound, end: string, context: Context): AsyncGenerator<number | WalkResult> {
  const scheme = findScheme(round.scheme, context.recipes);
  recallCheckpoints(context);
  yield scheme ? yield* walkChain(scheme, round.hash, { end }) : { status: 'refused', reason: 'not-a-chain' };
}

export function roundsBefore(round: CrashRound, count: number, { recipes }: Context): EarlierRound[] {
  const scheme = findScheme(round.scheme, recipes);
  return scheme ? earlierRounds(scheme, round.hash, round.salt || undefined, count) : [];
}

/** The published chains under whose rule the hash gives this multiplier. */
export function chainsGiving(hash: string, outcome: string): string[] {
  return Object.entries(PUBLISHED_CHAINS).flatMap(([scheme, published]) => {
    const { series } = readDraft(
      { ...EMPTY_DRAFT, scheme, serverSeed: hash, outcome, params: { salt: published?.salt ?? '' } },
      [],
    );
    return series.some((each) => audit(each).rounds.matched > 0) ? scheme : [];
  });
}
