import { finding } from '../../model/findings';
import type { Check } from './check';

/** The site kept the hash of a game in play, and the hash that it promised for the next pair. */
export const commitmentKept: Check = ({ facts, opening, rounds }) => {
  const [first, ...later] = facts.commitments;
  const replacement = later.find(({ hash }) => hash !== first?.hash);
  if (!first || !replacement) return [];
  const values = { expected: first.hash, got: replacement.hash };
  if (first.promised) return [finding('commitment-changed', { reason: 'promised-next', ...values })];
  // If the first seed came after all, and no play followed the new hash, that hash was the next game's, sent early.
  const overtaken = opening.state === 'opens' && rounds.every((round) => round.recap || round.seq < replacement.seq);
  return overtaken && rounds.length > 0 ? [] : [finding('commitment-changed', values)];
};
