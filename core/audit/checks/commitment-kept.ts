import { finding } from '../../model/findings';
import type { Check } from './check';

/** A game kept its hash until it ended. */
export const commitmentKept: Check = ({ facts, opening, rounds }) => {
  const [first, ...later] = facts.commitments;
  const replacement = later.find(({ hash }) => hash !== first?.hash);
  if (!first || !replacement) return [];
  // If the first seed came after all, and no play followed the new hash, that hash was the next game's, sent early.
  const overtaken = opening.state === 'opens' && rounds.every((round) => round.recap || round.seq < replacement.seq);
  if (overtaken && rounds.length > 0) return [];
  return [finding('commitment-changed', { expected: first.hash, got: replacement.hash })];
};

/** A rotation gave the hash that had been promised for it. */
export const promiseKept: Check = ({ facts: { statuses } }) => {
  const broken = statuses.find((status) => status.brokenPromise)?.brokenPromise;
  if (!broken || statuses.some((status) => status.promiseKept)) return [];
  return [finding('commitment-changed', { reason: 'promised-next', expected: broken.promised, got: broken.given })];
};
