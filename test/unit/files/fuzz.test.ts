import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeCsv } from '../../../core/exports/csv';
import { writeProof } from '../../../core/exports/proof';
import { readInput } from '../../../core/exports/read';
import { reportItems } from '../../../core/exports/report-items';
import { Series } from '../../../core/model/series';
import { allSchemes } from '../../../core/schemes/registry';
import { describeVerification } from '../../../core/ui/cli/verification';
import { describeProblem } from '../../../core/ui/input-errors';
import { renderReport } from '../../../core/ui/report/report';
import { CLIENT, capturedGame, deckRow, diceRow, drawRow, HASH, jsonLines, SEED, verify } from './samples';

const RUNS = { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 250) };
const screen = { paint: (_, text) => text, width: 80 };

/** Nothing throws, what is read can be stored and exported, and no control character is printed. */
async function survives(text) {
  const result = await verify(text, { piece: 97 });
  const printed = [describeVerification(result, screen), ...result.problems.map(describeProblem)].join('\n');
  expect(printed.replaceAll('\n', '')).not.toMatch(/\p{Cc}|\u202e/u);
  if (result.problems.length > 0 || result.rounds.matched === 0)
    expect(result.verdict).not.toMatch(/reproduced|verified/);
  const { series, problems } = readInput(text);
  for (const each of series) Series.parse(each);
  if (problems.length > 0 || series.length === 0) return;

  const { verdict, rounds } = result;
  expect(await verify(writeProof(series))).toMatchObject({ verdict, rounds, problems: [] });
  if (verdict !== 'mismatch') expect((await verify(writeCsv(series))).verdict).not.toBe('mismatch');
  expect(renderReport(await reportItems(series)).replaceAll('\n', '')).not.toMatch(/\p{Cc}|\u202e/u);
}

const FILES = [
  jsonLines([diceRow(0), drawRow(1), deckRow(2)]),
  JSON.stringify([diceRow(0), drawRow(1)], null, 1),
  writeCsv([capturedGame({ hands: 2 })]),
  writeProof([capturedGame({ hands: 1 })]),
  JSON.stringify({ serverSeed: SEED, clientSeed: CLIENT, hash: HASH, version: 2, deck: deckRow().outcome }),
  `Server seed: ${SEED}\nHash: ${HASH}\nClient seed: ${CLIENT}\nNonce: 3\nResult: 12`,
];

test('a damaged file never breaks the reader', async () => {
  const noise = fc.oneof(
    fc.constantFrom(...'"{}[],;:\\\n\r\t\u001b\u009b\u202e\ud800', ''),
    fc.string({ maxLength: 4 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), noise), { minLength: 1, maxLength: 4 });
  const damage = (text, [at, cut, added]) =>
    text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...FILES), edits, (file, list) => survives(list.reduce(damage, file))),
    RUNS,
  );
});

test('no value in any field of any scheme breaks it', async () => {
  const names = ['deck', 'deckSize', 'outcomes', 'mines', 'rows', 'held', 'actions', 'salt', 'difficulty', '__proto__'];
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('', 'AS', ['AS', 'AS'], [[]], 0, 3, 1e9, 1e300, 'constructor', '\u001b[2J', HASH),
  );
  const params = fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 3 });
  const change = fc.dictionary(fc.constantFrom('serverSeed', 'clientSeed', 'outcome', 'version', 'doubt'), value, {
    maxKeys: 2,
  });
  const scheme = fc.constantFrom(undefined, ...allSchemes().map(({ id }) => id));
  await fc.assert(
    fc.asyncProperty(scheme, params, change, (id, given, changed) =>
      survives(jsonLines([{ ...diceRow(), scheme: id, params: given, ...changed }])),
    ),
    RUNS,
  );
});

test('a file cut short anywhere inside a record does not pass', async () => {
  for (const file of [FILES[0].trim(), FILES[1], FILES[3]]) {
    for (let length = 0; length < file.length; length += 23) {
      const text = file.slice(0, length);
      if (file === FILES[0] && /\}\n?$/.test(text)) continue;
      expect((await verify(text)).problems, text).not.toEqual([]);
    }
  }
});

test.each([
  `{"scheme":"suited/shuffle-v2","serverSeed":"a","outcome":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
  `{"format":"fair-witness-proof","version":1,"x":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
  `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`,
  `serverSeed,nonce,outcome\n"${'a\n'.repeat(600_000)}`,
  `serverSeed,nonce,outcome\n"${'""\n'.repeat(100_000)}`,
  'a '.repeat(400_000),
])('absurd input is refused: %#', async (text) => {
  expect((await verify(text)).problems).not.toEqual([]);
});
