import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { writeCsv } from '../../../core/exports/csv';
import { exportFileName } from '../../../core/exports/file-name';
import { readInput } from '../../../core/exports/read';
import { shuffleV2 } from '../../../scripts/practice-table/fairness';
import {
  CLIENT,
  capturedGame,
  diceRow,
  drawRow,
  HASH,
  jsonLines,
  partlySeenGame,
  SEED,
  stamped,
  tally,
  verify,
} from './samples';

const HOSTILE = [
  '=cmd|x',
  '+1',
  '-1',
  '@a',
  "'",
  "'=",
  '',
  ' a ',
  'a;=1',
  '007',
  '1e5',
  'MAR1',
  'TRUE',
  'a\r\nb',
  '\\u0041',
  '"',
];

test('seeds come back exactly, and no cell is a formula', async () => {
  const seed = fc.oneof(fc.constantFrom(...HOSTILE), fc.string({ unit: 'binary', maxLength: 12 }));
  const property = fc.asyncProperty(seed, seed, async (serverSeed, clientSeed) => {
    const game = capturedGame({ serverSeed: serverSeed || 'x', clientSeed, hands: 1 });
    const csv = writeCsv([{ ...game, game: '=HYPERLINK("x")' }]);
    expect(csv.replaceAll('\r\n', '')).not.toMatch(/[\p{Cc};]/u);
    for (const cell of Papa.parse(csv).data.flat()) expect(cell).not.toMatch(/^\s*[=+\-@]/);
    const result = await verify(csv);
    expect(result).toMatchObject({ verdict: 'reproduced', series: [{ serverSeed: serverSeed || 'x', clientSeed }] });
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

test.each(['007', '1e5', '12345678901234567890', '1/2', 'MAR1', 'TRUE'])(
  'the seed %s is marked as text',
  (clientSeed) => {
    expect(writeCsv([capturedGame({ clientSeed, hands: 1 })])).toContain(`,'${clientSeed},`);
  },
);

test('a mismatch, parameters and each round’s own client seed come back', async () => {
  expect(await verify(writeCsv([capturedGame({ stacked: 1 })]))).toMatchObject({ rounds: tally(2, 1) });
  const { series } = readInput(jsonLines([drawRow(0), drawRow(1, SEED, 'other'), diceRow(2)]));
  expect(await verify(writeCsv(series))).toMatchObject({ verdict: 'reproduced', rounds: tally(3) });
});

test('a round that could not be judged does not come back as a mismatch', async () => {
  const start = [
    { kind: 'commitment', hash: HASH, via: 'network' },
    { kind: 'client-seed', seed: CLIENT, by: 'player' },
  ];
  const deck = shuffleV2(SEED, CLIENT, 0);
  for (const round of [
    { partial: true, outcome: deck.slice(10, 23) },
    { doubt: 'reading', outcome: deck.toReversed() },
    { open: true, outcome: deck.slice(0, 3) },
  ]) {
    const game = stamped([
      ...start,
      { kind: 'round', nonce: 0, ...round },
      { kind: 'reveal', seed: SEED, via: 'network' },
    ]);
    const { verdict, problems } = await verify(writeCsv([game]));
    expect(problems).toEqual([]);
    expect(verdict).not.toBe('mismatch');
  }
});

test('a deal seen in part lists its cards, and a rigged draw does not come back as a pass', async () => {
  expect(await verify(writeCsv([partlySeenGame()]))).toMatchObject({ verdict: 'reproduced', rounds: tally(4) });
  const [csv, deck] = [writeCsv([partlySeenGame({ rigged: 2 })]), shuffleV2(SEED, CLIENT, 2)];
  const row = Papa.parse(csv, { header: true }).data[2];
  expect(row).toMatchObject({
    status: 'mismatched',
    outcome: '',
    strays: expect.stringContaining(`${deck[45]} for ${deck[21]}`),
  });
  expect([row.seen.split(' ').length, JSON.parse(row.expected)]).toEqual([12, deck]);
  expect(await verify(csv)).toMatchObject({ verdict: 'incomplete', problems: [] });
});

test('a file name holds nothing of a site’s but letters and digits', () => {
  expect(exportFileName([capturedGame()], 'json')).toBe(`fair-witness-cards.test-${HASH.slice(0, 8)}.json`);
  const hostile = { ...capturedGame(), origin: 'https://../..\\a:b\u202e' };
  expect(exportFileName([hostile, hostile], 'csv')).toMatch(/^fair-witness-+a-b-+2-games\.csv$/);
});
