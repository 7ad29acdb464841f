import { describe, expect, test } from 'vitest';
import { readInput } from '../../../core/exports/read';
import { describeProblem } from '../../../core/ui/input-errors';
import { hashOf } from '../../../scripts/practice-table/fairness';
import * as samples from './samples';

const { CLIENT, HASH, SEED, codes, deckRow, diceRow, drawRow, jsonLines, many, tally, verify } = samples;

const ROWS = many(4, diceRow);
const HEADER = 'scheme,serverSeed,commitment,clientSeed,nonce,outcome';
const CSV = `${HEADER}\n${ROWS.map((row) => `${Object.values(row).join()}\n`).join('')}`;
const cells = (change) => CSV.replace(/[^,\n]+/g, change);
const LINES = jsonLines(ROWS);

describe('a file as people save it gives the result of a clean one', () => {
  test.each(
    Object.entries({
      'JSON Lines': LINES,
      'JSON Lines with a byte order mark, CRLF and blank lines': `\uFEFF\r\n${LINES.replaceAll('\n', '\r\n\r\n')}`,
      'JSON Lines with no last line break': LINES.trim(),
      'two marked files joined': `\uFEFF${jsonLines(ROWS.slice(0, 2))}\uFEFF${jsonLines(ROWS.slice(2))}`,
      'a JSON array': JSON.stringify(ROWS),
      'an indented JSON array': `\uFEFF${JSON.stringify(ROWS, null, 2)}`,
      'indented objects end to end': ROWS.map((row) => JSON.stringify(row, null, 1)).join('\n'),
      'rounds under a key': JSON.stringify({ rounds: ROWS }),
      'keys in another case': LINES.replaceAll('serverSeed', 'server_seed').replaceAll('nonce', 'Nonce'),
      'nonces as text and rolls as numbers': jsonLines(
        ROWS.map((row) => ({ ...row, nonce: `${row.nonce}`, outcome: Number(row.outcome), note: '}"{', params: null })),
      ),
      CSV,
      'a byte order mark and CRLF': `\uFEFF${CSV.replaceAll('\n', '\r\n')}`,
      'carriage returns alone': CSV.replaceAll('\n', '\r'),
      semicolons: CSV.replaceAll(',', ';'),
      'a sep= line': `sep=;\n${CSV.replaceAll(',', ';')}`,
      tabs: CSV.replaceAll(',', '\t'),
      'a space after each comma': CSV.replaceAll(',', ', '),
      'a space before each cell that is not empty': CSV.replaceAll(',', ', ').replace(/\d+\.\d+/g, '"$&",'),
      'decimal commas': CSV.replaceAll(',', ';').replaceAll('.', ','),
      'quoted decimal commas': CSV.replace(/(\d+)\.(\d+)/g, '"$1,$2"'),
      'every cell quoted': cells('"$&"'),
      'worded headers': CSV.replace(HEADER, 'SCHEME,Server Seed,Server seed (hashed), client_seed ,Nonce,Result'),
      'an upper-case hash': CSV.replaceAll(HASH, `0x${HASH.toUpperCase()}`),
      'a title and empty rows': `My bets, October\n,,,,,\n\n${CSV.replaceAll('\n', '\n,,,,,\n')}`,
      'empty columns at the end': CSV.replaceAll('\n', ',,\n'),
      'the header again, where files were joined': CSV.replace(/\n(?=.*\n$)/, `\n${HEADER}\n`),
      'a column of notes with line breaks': CSV.replace(/^(?=.)/gm, '"one,\n""two""",'),
    }),
  )('%s', async (_, text) => {
    for (const piece of [7, 50_000]) {
      const result = await verify(text, { piece });
      expect(result).toMatchObject({ problems: [], verdict: 'reproduced', rounds: tally(4) });
      expect(result.series).toHaveLength(1);
    }
  });

  const deck = deckRow().outcome;
  const NAMES = { C: 'Clubs', D: 'Diamonds', H: 'Hearts', S: 'Spades' };
  const SIGNS = { C: '♣', D: '♦', H: '♥', S: '♠' };
  test.each([
    deck.join(' '),
    deck.join(' ').toLowerCase().replaceAll('10', 't'),
    deck.map((card) => card.slice(0, -1) + SIGNS[card.at(-1)]).join('|'),
    `"${deck.map((card) => `${card.slice(0, -1)} of ${NAMES[card.at(-1)]}`).join(', ')}"`,
    `"${JSON.stringify(deck.map((card) => ({ rank: card.slice(0, -1), suit: card.at(-1) }))).replaceAll('"', '""')}"`,
  ])('cards spelled %#', async (cell) => {
    const result = await verify(`${HEADER}\nsuited/shuffle-v2,${SEED},${HASH},${CLIENT},0,${cell}`);
    expect(result).toMatchObject({ problems: [], verdict: 'reproduced', rounds: tally(1) });
  });

  test.each([
    ['params', '"{""outcomes"":37}"'],
    ['params.outcomes', '37'],
    ['Outcomes', '37'],
  ])('parameters under %s', async (column, cell) => {
    const text = `${HEADER},${column}\ngeneric/draw,${SEED},${HASH},${CLIENT},1234,${drawRow(1234).outcome},${cell}`;
    expect(await verify(text)).toMatchObject({ verdict: 'reproduced', rounds: tally(1) });
    expect(await verify(text.replace(',1234,', ',"1,234",'))).toMatchObject({ rounds: tally(1) });
  });

  test('seeds keep their spaces, case and apostrophes', () => {
    const { series } = readInput(`${HEADER}\nstake/dice,AbC ,,'=x ,0,1.00`);
    expect(series[0].events.flatMap((event) => event.seed ?? [])).toEqual(["'=x ", 'AbC ']);
  });
});

describe('lines and series', () => {
  test('each line is counted, a repeated one too', async () => {
    const result = await verify(jsonLines([diceRow(3), diceRow(3), diceRow(9), diceRow(1, SEED, 'other')]));
    expect(result).toMatchObject({ verdict: 'reproduced', rounds: tally(4), series: [{ commitment: HASH }] });
  });

  test('a wrong line is named', async () => {
    const result = await verify(jsonLines([diceRow(0), { ...diceRow(1), outcome: '101.00' }, diceRow(2)]));
    expect(result).toMatchObject({ verdict: 'mismatch', rounds: tally(2, 1) });
    expect(result.findings[0]).toMatchObject({ code: 'outcome-mismatch', file: 'file0', line: 2, nonce: 1 });
  });

  test('a second commitment for one seed is judged too', async () => {
    const result = await verify(jsonLines([diceRow(0), { ...diceRow(1), commitment: hashOf('another') }]));
    expect(result.series.map(({ verdict }) => verdict)).toEqual(['reproduced', 'mismatch']);
    expect(result.findings[0]).toMatchObject({ code: 'seed-mismatch', line: 2 });
  });

  test('lines that differ in their links are each judged', async () => {
    const end = hashOf(hashOf(HASH));
    const line = (links) => ({
      scheme: 'stake/crash',
      serverSeed: SEED,
      commitment: end,
      params: { salt: 'a', links },
    });
    const result = await verify(jsonLines([3, 4].map((links) => ({ ...line(links), outcome: '1.00' }))));
    expect(result.series.map(({ lines }) => lines.seed)).toEqual(['yes', 'no']);
  });

  test('a seed from the next line is named as the slip', async () => {
    const result = await verify(
      jsonLines([
        { ...diceRow(0), serverSeed: 'earlier' },
        { ...diceRow(0, 'later'), serverSeed: SEED },
      ]),
    );
    expect(result.series).toMatchObject([
      { verdict: 'incomplete', findings: expect.arrayContaining([expect.objectContaining({ reason: 'slip' })]) },
      { verdict: 'mismatch' },
    ]);
    expect(result.series[0].findings[0].hints).toMatchObject([{ slip: 'neighbouring-seed' }]);
  });

  test('a line borrows no client seed from another', async () => {
    const result = await verify(jsonLines([diceRow(0), { ...diceRow(1), clientSeed: undefined }]));
    expect(result).toMatchObject({ verdict: 'incomplete', rounds: tally(1, 0, 1) });
    expect(codes(result.findings)).toContain('no-client-seed');
  });

  test.each([
    [{ serverSeed: undefined, commitment: hashOf('unrevealed') }, 'waiting'],
    [{ commitment: undefined }, 'incomplete'],
    [{ outcome: undefined }, 'incomplete'],
    [{ nonce: undefined }, 'incomplete'],
    [{ scheme: 'nobody/dice' }, 'incomplete'],
  ])('a line with %o does not pass', async (change, verdict) => {
    expect(await verify(jsonLines([diceRow(0), { ...diceRow(5), ...change }]))).toMatchObject({
      verdict,
      problems: [],
    });
  });
});

describe('a long file', () => {
  test('is one series, with its findings on the right rounds and lines', async () => {
    const rows = many(20_000, diceRow).with(17_000, { ...diceRow(17_000), outcome: '101.00' });
    const result = await verify(jsonLines(rows));
    expect(result).toMatchObject({ rounds: tally(19_999, 1), series: [{ verdict: 'mismatch' }] });
    expect(result.findings[0]).toMatchObject({ round: 17_000, nonce: 17_000, line: 17_001 });
    expect(codes(result.findings)).toEqual(['outcome-mismatch', 'commitment-not-witnessed']);
  });

  test('with no scheme is fitted in every slice', async () => {
    const rows = many(8200, (nonce) => ({ ...diceRow(nonce), scheme: undefined }));
    expect(await verify(jsonLines(rows))).toMatchObject({ verdict: 'reproduced', rounds: tally(8200) });
  });

  test('of many seeds counts them all, and lists a mismatch at its very end', async () => {
    const rows = [...many(30_000, (index) => diceRow(0, `seed ${index}`)), { ...diceRow(), outcome: '101.00' }];
    const result = await verify(jsonLines(rows));
    expect(result).toMatchObject({ rounds: tally(30_000, 1), verdicts: { reproduced: 30_000, mismatch: 1 } });
    expect(result.series.length).toBeLessThan(30_000);
    expect(result.series.at(-1)).toMatchObject({ verdict: 'mismatch', line: 30_001 });
  });
});

describe('bad input names the line and the cause, and never passes', () => {
  const second = (change) => jsonLines([ROWS[0], { ...ROWS[1], ...change }]);
  test.each([
    ['', { code: 'empty' }],
    ['\uFEFF \r\n', { code: 'empty' }],
    ['[]', { code: 'empty' }],
    [`${HEADER}\n`, { code: 'empty' }],
    ['Dear support, I lost.\nPlease help me.', { code: 'unrecognised' }],
    ['s\0c\0h\0e\0m\0e\0', { code: 'not-text' }],
    [`${LINES}{"scheme":"stake/di`, { code: 'bad-json', line: 5 }],
    [`oops\n${LINES}`, { code: 'bad-json', line: 1 }],
    [`${LINES}{"hello":1}`, { code: 'not-a-round', line: 5 }],
    [`${LINES}null`, { code: 'not-a-round', line: 5 }],
    [`${LINES}[]`, { code: 'not-a-round', line: 5 }],
    [JSON.stringify(ROWS).slice(0, -1), { code: 'cut-short' }],
    [JSON.stringify([...ROWS, 7], null, 1), { code: 'bad-json', line: 34 }],
    [JSON.stringify(ROWS, null, 1).replace('"nonce": 1,', '"nonce": 1,,'), { code: 'bad-json', line: 15 }],
    [second({ nonce: -1 }), { code: 'bad-field', field: 'nonce', line: 2 }],
    [second({ nonce: 1.5 }), { code: 'bad-field', field: 'nonce', line: 2 }],
    [second({ nonce: 2 ** 60 }), { code: 'bad-field', field: 'nonce', line: 2 }],
    [second({ commitment: HASH.slice(1) }), { code: 'bad-field', field: 'commitment', line: 2 }],
    [second({ clientSeed: 'x'.repeat(5000) }), { code: 'bad-field', field: 'clientSeed', line: 2 }],
    [second({ outcome: true }), { code: 'bad-field', field: 'outcome', line: 2 }],
    [second({ serverSeed: null, commitment: null }), { code: 'no-seed', line: 2 }],
    [second({ scheme: 'own/wheel' }), { code: 'recipe-missing', line: 2 }],
    [second({ scheme: 'bustabit/crash', params: { links: 1e12 } }), { code: 'too-many-links', line: 2 }],
    [second({ scheme: 'cardentropy/deck', nonce: 1e12, outcome: [1] }), { code: 'too-many-links', line: 2 }],
    [second({ ...deckRow(), outcome: deckRow().outcome.with(3, 'Pik As') }), { code: 'bad-card', value: 'Pik As' }],
    [CSV.replace(/\.(\d+\n)$/, ',$1'), { code: 'cell-count', line: 5 }],
    [CSV.replace(/,[\d.]+\n$/, ''), { code: 'cell-count', line: 5 }],
    [CSV.replace(/[\d.]+\n$/, '"1,234"'), { code: 'ambiguous-number', line: 5 }],
    [CSV.replace(/[\d.]+\n$/, '12-Mar'), { code: 'bad-field', field: 'outcome', line: 5 }],
    [CSV.replace(`,${CLIENT},2`, `,"${CLIENT},2`), { code: 'bad-quotes', line: 4 }],
    [CSV.replace('nonce', 'Server Seed'), { code: 'duplicate-column', line: 1 }],
    [CSV.replace(`${CLIENT},1`, '1.23457E+18,1'), { code: 'seed-is-number', field: 'clientSeed', line: 3 }],
    [CSV.replace(`${CLIENT},1`, '1234567890123450000,1'), { code: 'seed-is-number', line: 3 }],
    [CSV.replace(SEED, '"5,20E+63"'), { code: 'seed-is-number', field: 'serverSeed', line: 2 }],
    [second({ clientSeed: 1.2e30 }), { code: 'seed-is-number', line: 2 }],
    [CSV.replace(`${CLIENT},1`, 'caf\uFFFD,1'), { code: 'seed-not-utf8', line: 3 }],
    ['{"format":"fair-witness-backup","version":1}', { code: 'backup' }],
  ])('case %#', async (text, problem) => {
    const result = await verify(text);
    expect(result).toMatchObject({ verdict: 'incomplete', problems: [problem] });
    expect(readInput(text).problems).toMatchObject([problem]);
    expect(describeProblem(result.problems[0])).toMatch(problem.line ? `file0, line ${problem.line}: ` : /^file0/);
  });

  test('a real seed that looks like a spreadsheet’s number still passes', async () => {
    expect(await verify(jsonLines([diceRow(0, SEED, '1.5E+10')]))).toMatchObject({ verdict: 'reproduced' });
  });

  test('reading stops after a hundred problems', async () => {
    const { problems } = await verify(`${LINES}${'{"a":1}\n'.repeat(10_000)}`);
    expect(problems).toHaveLength(101);
    expect(problems.at(-1).code).toBe('too-many-problems');
  });
});
