import type { Outcome } from '../model/values';
import { isChain } from './commitments';
import { BUILT_IN_RECIPES } from './operators';
import { type Checkpoint, MAX_LINKS } from './parts/walk';
import type { Scheme } from './scheme';

export { type Checkpoint, MAX_LINKS };

export const MAX_EARLIER_ROUNDS = 10_000;

/** What each crash operator announced, by scheme id. Not every one's chain end is known. */
export const PUBLISHED_CHAINS: Readonly<Record<string, { salt: string; end?: string; firstLink?: number }>> =
  Object.fromEntries(BUILT_IN_RECIPES.flatMap(({ id, published }) => (published ? [[id, published]] : [])));

export type WalkResult =
  /** Keep `checkpoint`: a later round of the chain then walks only as far as this one. */
  | { status: 'reached'; links: number; checkpoint: Checkpoint }
  | { status: 'not-reached'; links: number }
  | { status: 'refused'; reason: 'not-a-chain' | 'no-end' | 'bad-seed' | 'too-many-links' };

export interface WalkOptions {
  /** The hash to look for; the operator's published end unless given. */
  readonly end?: string;
  /** The most links to walk; {@link MAX_LINKS} unless given. */
  readonly links?: number;
  /** From this user's earlier walks under this scheme. They are believed, so never take them from a site or a file. */
  readonly checkpoints?: readonly Checkpoint[];
}

/**
 * Hashes a round's seed until it becomes the chain's end. Yields the count of links every few hundredths of a second:
 * call `next` to go on, or drop the generator to cancel.
 */
export function* walkChain(scheme: Scheme, seed: string, options: WalkOptions = {}): Generator<number, WalkResult> {
  const { end = PUBLISHED_CHAINS[scheme.id]?.end, links: most = MAX_LINKS, checkpoints = [] } = options;
  const rule = scheme.commitment;
  if (!isChain(rule)) return { status: 'refused', reason: 'not-a-chain' };
  if (!end) return { status: 'refused', reason: 'no-end' };
  if (!Number.isInteger(most) || most < 1 || most > MAX_LINKS) return { status: 'refused', reason: 'too-many-links' };
  const start = rule.commit(seed);
  if (!start) return { status: 'refused', reason: 'bad-seed' };
  for (const checkpoint of checkpoints) if (checkpoint.links > 0) rule.walker.remember(checkpoint);
  const checkpoint = yield* rule.walker.walk(start, most - 1, end);
  const links = checkpoint.links + 1;
  return checkpoint.end === end ? { status: 'reached', links, checkpoint } : { status: 'not-reached', links };
}

export interface EarlierRound {
  /** 1 for the round just before. */
  readonly back: number;
  readonly seed: string;
  readonly outcome: Outcome | undefined;
}

/** The rounds before this one, latest first, as far as the chain's published end. */
export function earlierRounds(scheme: Scheme, seed: string, salt: string | undefined, count: number): EarlierRound[] {
  const rounds: EarlierRound[] = [];
  const round = salt === undefined ? {} : { params: { salt } };
  const end = PUBLISHED_CHAINS[scheme.id]?.end;
  let earlier = scheme.commitment.chained ? scheme.commitment.commit(seed) : undefined;
  while (earlier && earlier !== end && rounds.length < Math.min(count, MAX_EARLIER_ROUNDS)) {
    rounds.push({ back: rounds.length + 1, seed: earlier, outcome: scheme.dealer(earlier).deal('', 0, round) });
    earlier = scheme.commitment.commit(earlier);
  }
  return rounds;
}
