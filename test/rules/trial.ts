import { seriesOf } from '../../core/assemble/files/series-of';
import { audit } from '../../core/examine';
import { searchRule } from '../../core/learn/search';
import { sha256 } from '../sites/random';

/** Runs a search to its end. */
export function search(samples, options = {}) {
  const steps = searchRule(samples, options);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** The audit of one seed pair's rounds, given as a file, with these recipes among the candidates. */
export function auditUnder(recipes, samples) {
  const [{ serverSeed, clientSeed }] = samples;
  const rounds = samples.map(({ nonces: [nonce], outcome, params }) => ({
    kind: 'round',
    seq: 0,
    time: 0,
    began: 0,
    nonce,
    outcome,
    params,
  }));
  return audit({ ...seriesOf({ serverSeed, clientSeed, commitment: sha256(serverSeed) }, rounds, []), recipes });
}

export const withOutcome = (samples, at, outcome) => samples.with(at, { ...samples[at], outcome });
