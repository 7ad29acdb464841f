import { finding } from '../../model/findings';
import { explainSeed } from '../../schemes/slips';
import type { Check } from './check';

/** The revealed seed opens the commitment that was stored, whatever hash the site shows now. */
export const seedOpensCommitment: Check = ({ facts, opening: { state, reveal, rule, links } }) => {
  const commitment = facts.commitments[0]?.hash;
  if (state === 'uncommitted') return [finding('no-commitment')];
  if (state === 'unsure') return [finding('scheme-unknown', { reason: 'commitment-rule' })];
  if (state !== 'fails' || !reveal || !rule || !commitment) return [];
  const clientSeed = facts.clientSeeds.at(-1)?.seed ?? facts.rounds[0]?.clientSeed;
  const hints = explainSeed({
    rule,
    serverSeed: reveal.seed,
    commitment,
    clientSeed,
    links,
    neighbours: facts.series.neighbours,
  });
  return [finding('seed-mismatch', { got: rule.commit(reveal.seed, links), expected: commitment, hints })];
};
