// The results were printed by Python 3.11, from random.Random(f'harbour:mine:{nonce}').
import { expect, test } from 'vitest';
import { schemeOf } from '../../../core/schemes/registry';
import { auditUnder, search, withOutcome } from '../../rules/trial';

const samplesOf = (outcomes) =>
  outcomes.map((outcome, nonce) => ({
    series: 'one',
    subject: { shape: Array.isArray(outcome) ? `list ${outcome.length}` : 'number' },
    serverSeed: 'harbour',
    clientSeed: 'mine',
    nonces: [nonce],
    outcome,
  }));
const codesOf = ({ findings }) => findings.map(({ code }) => code);

const MINES = '1 5 17,19 11 7,24 0 3,15 7 16,10 6 19,7 19 10,21 24 12,23 6 3,5 22 15,1 9 22'
  .split(',')
  .map((tiles) => tiles.split(' ').map(Number));

test.each([
  ['randint(0, 36)', [3, 22, 1, 31, 20, 14, 24, 12, 10, 3, 14, 19, 20, 5, 2, 31, 33, 30, 36, 3, 26, 7, 26, 0]],
  ['choice', [...'HTHTTHTHHHHTTHHTHTTHTHTHTHTTTHHHTTHHHHHHHTHTHTTTHHHTHTHHTHHHTTHHTTHTHHTHTTTHTHTTHTTTHTTHHTTTTHTH']],
  ['int(random() * 10000)', [491, 6114, 8171, 9843, 3175, 2197, 8528, 7347, 1692, 554]],
  ['sample(range(25), 3)', MINES],
])(
  '%s is found, and a changed round is caught',
  (_, outcomes) => {
    const samples = samplesOf(outcomes);
    const { recipes, settled } = search(samples, { rarest: 3 });
    expect(settled).toBe(true);
    expect(codesOf(auditUnder(recipes, samples))).not.toContain('outcome-mismatch');
    expect(codesOf(auditUnder(recipes, withOutcome(samples, 0, outcomes[1])))).toContain('outcome-mismatch');
  },
  30_000,
);

test('a sample that was learned from three mines gives ten, which Python picks in its other way', () => {
  const [recipe] = search(samplesOf(MINES), { rarest: 2 }).recipes;
  const outcome = [7, 24, 22, 14, 3, 11, 13, 17, 5, 18];
  expect(schemeOf(recipe).dealer('harbour').holds('mine', 10, { outcome })).toBe(true);
}, 30_000);
