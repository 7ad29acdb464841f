import { describe, expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { draftOf, readDraft } from '../../../core/exports/form';
import { readInput } from '../../../core/exports/read';
import { BUILT_IN_RECIPES } from '../../../core/schemes/operators';
import { allSchemes, schemeOf } from '../../../core/schemes/registry';
import { inspect } from '../../../core/ui/actions/inspect';
import { describeFinding } from '../../../core/ui/sentences/findings';
import { foundRuleNote, foundRuleTitle } from '../../../core/ui/sentences/found-rule';
import { siteAndGame } from '../../../core/ui/sentences/scheme-names';
import { PUBLISHED_ROUNDS } from '../../fixtures/published-rounds';
import { hash, hmac, shuffleV2, times } from './reference';
import { lucky } from './reference-operators';

const seriesOf = (rows) => readInput(rows.map((row) => JSON.stringify(row)).join('\n')).series[0];
const codes = ({ findings }) => findings.map(({ code }) => code);

describe.each(PUBLISHED_ROUNDS)('the published round of $scheme', (published) => {
  const round = { ...published, commitment: hash(published.serverSeed) };

  test('is reproduced by itself', () => {
    expect(audit(seriesOf([round]))).toMatchObject({ verdict: 'reproduced', rounds: { matched: 1 } });
  });

  test('is a mismatch with another result', () => {
    const { outcome } = round;
    const other = Array.isArray(outcome) ? outcome.with(0, 1) : String(outcome).replace(/^\d/, '3$&');
    expect(codes(audit(seriesOf([{ ...round, outcome: other }])))).toContain('outcome-mismatch');
  });
});

test.each([
  ['duckdice/dice', 9545],
  ['duckdice/dice-whole', '95.45'],
])('under %s, the right roll written as %s is neither passed nor accused', (scheme, outcome) => {
  const round = PUBLISHED_ROUNDS.find((each) => each.outcome === '95.45');
  const result = audit(seriesOf([{ ...round, commitment: hash(round.serverSeed), scheme, outcome }]));
  expect(result.verdict).toBe('incomplete');
  expect(result.findings[0]).toMatchObject({ code: 'scheme-unknown', reason: 'other-form' });
});

describe('Skin.Club’s salted commitment', () => {
  const round = PUBLISHED_ROUNDS.find(({ scheme }) => scheme === 'skinclub/roll');
  const commitment = hmac('0dcc509a6f75849b', round.serverSeed);

  test.each([
    ['0dcc509a6f75849b', 'reproduced'],
    ['0dcc509a6f75849c', 'mismatch'],
    [undefined, 'incomplete'],
  ])('with the salt %s is %s, pasted or in the form', (salt, verdict) => {
    const pasted = seriesOf([{ ...round, commitment, salt }]);
    const [typed] = readDraft(draftOf(pasted, round.scheme), []).series;
    expect([audit(pasted).verdict, audit(typed).verdict]).toEqual([verdict, verdict]);
  });
});

describe('on a site that names no rule', () => {
  const hundredths = (count) => ((count % 1e4) / 100).toFixed(2);
  const group = (hex, at) => Number.parseInt(hex.slice(at, at + 5), 16);
  const limbo = (hex) => 98 / (1 - Number.parseInt(hex.slice(0, 13), 16) / 2 ** 52);
  const multiplier = (steps) => Math.max(1, steps / 100).toFixed(2);

  function play(name, separator, resultOf, count = 200) {
    const serverSeed = hash(name);
    return times(count, (nonce) => {
      const outcome = resultOf(hmac(serverSeed, `abc${separator}${nonce}`, 'sha512'));
      return { serverSeed, commitment: hash(serverSeed), clientSeed: 'abc', nonce, outcome };
    });
  }

  test('an operator’s rule is shown as found, and the site is not given the operator’s name', async () => {
    const series = seriesOf(play('same', '-', (hex) => hundredths(lucky(hex))));
    const { examination, rules } = await inspect(series, []);
    expect(examination.audit.verdict).toBe('reproduced');
    expect(series.operator).toBeUndefined();
    expect(foundRuleTitle(rules[0])).toBe('Found how this site rolls');
    expect(foundRuleNote(rules[0])).toContain('the same as Primedice’s rule for dice, which any site may use');
    expect(examination.audit.findings.map(describeFinding).join().replaceAll('Primedice’s rule', '')).not.toMatch(
      /primedice/i,
    );
  });

  test('one altered round is a mismatch', () => {
    const rounds = play('same', '-', (hex) => hundredths(lucky(hex)));
    expect(audit(seriesOf(rounds.with(50, { ...rounds[50], outcome: '50.00' }))).rounds.mismatched).toBe(1);
  });

  const sliding = (hex) => times(100, (at) => group(hex, at)).find((number) => number < 1e6);
  test.each([
    ['never skips', '-', (hex) => hundredths(group(hex, 0))],
    ['moves on by one digit', '-', (hex) => hundredths(sliding(hex))],
    [
      'skips from 1,040,000',
      '-',
      (hex) => hundredths(times(25, (at) => group(hex, 5 * at)).find((n) => n < 1_040_000)),
    ],
    ['has an instant bust', ',', (hex) => (BigInt(`0x${hex}`) % 33n ? multiplier(Math.floor(limbo(hex))) : '1.00')],
    ['rounds its multiplier', ',', (hex) => multiplier(Math.round(limbo(hex)))],
    ['has a lower cap', ',', (hex) => multiplier(Math.min(10_000, Math.floor(limbo(hex))))],
  ])('a sister that %s is not accused', (name, separator, resultOf) => {
    for (let site = 0; site < 12; site++)
      expect(audit(seriesOf(play(`${name} ${site}`, separator, resultOf))).rounds.mismatched).toBe(0);
  });
});

test('every scheme has a site and a game that no other has', () => {
  const names = allSchemes().map(({ id }) => siteAndGame(id));
  expect(names.map(({ site }) => site)).not.toContain('Not known');
  expect(new Set(names.map(({ site, game }) => `${site} ${game}`)).size).toBe(names.length);
});

test('only the schemes that the manual explains are not recipes, and a recipe deals SuitedGames’ standard deck', () => {
  const coded = allSchemes().filter(({ id }) => !BUILT_IN_RECIPES.some((recipe) => recipe.id === id));
  expect(coded.map(({ id }) => id)).toEqual([
    'suited/shuffle-v2',
    'suited/shuffle-v1',
    'cardentropy/deck',
    'pyth/entropy',
  ]);
  const recipe = {
    id: 'own/standard',
    commitment: { hash: 'sha256', seed: 'text' },
    ...coded[0].mixing,
    arrangement: { kind: 'list', items: { deck: 'by-suit', suits: 'CDHS' }, pick: 'shuffle-down' },
  };
  expect(schemeOf(recipe).dealer('seed').deal('abc', 3, {})).toEqual(shuffleV2('seed', 'abc', 3));
});
