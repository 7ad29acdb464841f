import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { readBackup, writeBackup } from '../../../core/exports/backup';
import { mergeRecipes } from '../../../core/exports/merge-settings';
import { STARTING_RECIPE } from '../../../core/ui/app/recipe/recipe-text';
import { backupOf, recorded } from '../../fixtures/rounds';

async function read(...chunks) {
  const found = { series: [], problem: [], settings: [], site: [] };
  for await (const item of readBackup(chunks)) for (const key in item) found[key].push(item[key]);
  return found;
}

const recipes = { 'https://dice.test': [STARTING_RECIPE] };
const all = [recorded({ rounds: 2500 }).series, recorded({ rounds: 0 }).series, recorded({ source: 'file' }).series];
const asRestored = all.map((series) => ({ ...series, source: series.source === 'file' ? 'file' : 'restored' }));
const text = backupOf(all, recipes);
const lines = text.split('\n');

test('a backup is written in the documented form', async () => {
  let written = '';
  for await (const line of writeBackup(all, { recipes, timeStampUrl: 'https://stamps.test' })) written += line;
  const checked = (line) => `${line},"check":"${createHash('sha256').update(line).digest('hex').slice(0, 16)}"}`;
  expect(written).toBe(text.replace(/^(.+)\}$/gm, (_, line) => checked(line)));
});

test('it reads back whole, in any pieces, with what was captured marked as restored', async () => {
  const whole = {
    series: asRestored,
    settings: [{ recipes, timeStampRoots: [], profiles: {} }],
    site: [],
    problem: [],
  };
  expect(await read(...text.match(/.{1,777}/gs))).toEqual(whole);
  expect(await read(`\ufeff${text.replaceAll('\n', '\r\n\r\n')}`)).toEqual(whole);
});

test('cut anywhere, it gives a problem and no part of a series', async () => {
  const property = fc.asyncProperty(fc.nat(text.length - 2), async (length) => {
    const { series, problem } = await read(text.slice(0, length));
    expect(problem).not.toEqual([]);
    expect(series).toEqual(asRestored.slice(0, series.length));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('with any line missing, it gives a problem and no part of a series', async () => {
  for (let line = 0; line < lines.length - 1; line++) {
    const { series, problem } = await read(lines.toSpliced(line, 1).join('\n'));
    expect(problem, `line ${line}`).not.toEqual([]);
    for (const each of series) expect(each).toEqual(asRestored.find(({ id }) => id === each.id));
  }
});

test('a damaged line is named, and costs only its own series', async () => {
  const { series, problem } = await read(lines.with(3, lines[3].replace('"nonce":1001', '"nonce":-1')).join('\n'));
  expect(series).toEqual(asRestored.slice(1));
  expect(problem).toEqual([
    { code: 'line-unreadable', line: 4 },
    { code: 'series-broken', line: 2, series: 'https://wheel.test' },
  ]);
});

test.each([
  ['', 'not-a-backup'],
  ['{"format":"fair-witness-proof","version":1}', 'not-a-backup'],
  [text.replace('"version":5', '"version":6'), 'newer-version'],
])('other files are refused (%#)', async (other, code) => {
  expect(await read(other)).toMatchObject({ series: [], settings: [], problem: [{ code }] });
});

test('an endless line stops the reading', async () => {
  const { problem } = await read(`${lines[0]}\n`, ...Array(100).fill('x'.repeat(2 ** 20)));
  expect(problem).toEqual([{ code: 'line-too-long', line: 2 }]);
});

test('a restored recipe never replaces one of the same name', () => {
  const [changed, other] = [
    { ...STARTING_RECIPE, draw: 'mod' },
    { ...STARTING_RECIPE, id: 'own/other' },
  ];
  expect(mergeRecipes(recipes, { 'https://dice.test': [changed, other, STARTING_RECIPE] })).toEqual({
    recipes: { 'https://dice.test': [STARTING_RECIPE, other] },
    added: 1,
    kept: [STARTING_RECIPE.id],
  });
});

test.each([1, 2, 3])('a backup in format %i opens', async (version) => {
  const found = await read(
    readFileSync(`${import.meta.dirname}/../../fixtures/formats/backup-v${version}.jsonl`, 'utf8'),
  );
  expect(found.problem).toEqual([]);
  expect(found.settings[0].recipes['https://dice.test'][0].id).toBe('own/my-dice');
  expect(found.series.map((series) => audit(series).verdict)).toEqual(['reproduced', 'mismatch', 'waiting']);
});

test('a backup in format 4 opens, with the found rule that its games rest on', async () => {
  const found = await read(readFileSync(`${import.meta.dirname}/../../fixtures/formats/backup-v4.jsonl`, 'utf8'));
  expect(found.problem).toEqual([]);
  expect(found.series.map((series) => audit(series).verdict)).toEqual(['reproduced', 'reproduced', 'mismatch']);
});

test('a backup in format 5 opens, with its dates, roots and what was learned', async () => {
  const found = await read(readFileSync(`${import.meta.dirname}/../../fixtures/formats/backup-v5.jsonl`, 'utf8'));
  expect(found).toMatchObject({ problem: [], site: [{ origin: 'https://wheel.test' }] });
  expect(found.site[0].known.map(({ topic }) => topic)).toContain('rule');
  expect(found.settings[0].timeStampRoots).toHaveLength(1);
  expect(found.series.map((series) => audit(series).verdict)).toEqual(['reproduced', 'waiting']);
  expect(new Date(found.series[0].dates.created).toISOString()).toMatch(/^2026-12-01/);
});

test('a backup in format 1 keeps its pins and its lost bets, and loses its addresses', async () => {
  const known = [{ topic: 'scheme', subject: 'roulette 37', choice: 'generic/draw', bits: 50, games: 2, pinned: true }];
  const { series } = recorded({ url: 'https://wheel.test/alice', known, rounds: 4, missing: [1] });
  Object.assign(series.events[4], { unanswered: 1 });
  const found = await read(backupOf([series]).replace('"version":5', '"version":1'));
  expect(found).toMatchObject({ problem: [], series: [{ known: [{ rules: [{ scheme: 'generic/draw' }] }] }] });
  expect(JSON.stringify(found)).not.toContain('alice');
  expect(audit(found.series[0]).findings).toContainEqual(
    expect.objectContaining({ code: 'round-unanswered', nonce: 1 }),
  );
});
