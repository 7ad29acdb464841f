import { spawn, spawnSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { writeProof } from '../../../core/exports/proof';
import { requestStamp } from '../../../core/stamps/request';
import { hashOf, pocket, shuffleV1, shuffleV2 } from '../../../scripts/practice-table/fairness';
import { makeAuthority } from '../../harness/time-stamp-authority';
import * as samples from '../files/samples';
import { dice, roundsOf } from '../files/unnamed-rules';

const { CLIENT, HASH, RECIPE, SEED, capturedGame, deckRow, diceRow, jsonLines, many, tally } = samples;

// Built into a folder with no node_modules above it.
const folder = mkdtempSync(join(tmpdir(), 'fair-witness-command-'));
const COMMAND = join(folder, 'cli/fair-witness.js');
beforeAll(() =>
  build({ configFile: 'entrypoints/cli/vite.config.ts', logLevel: 'error', build: { outDir: join(folder, 'cli') } }),
);
afterAll(() => rmSync(folder, { recursive: true }));

const run = (args, input = '') =>
  spawnSync(process.execPath, [COMMAND, ...(args.split?.(' ') ?? args)], { input, cwd: folder, encoding: 'utf8' });
const json = (args, input) => JSON.parse(run(`${args} --json`, input).stdout);
const save = (name, content) => writeFileSync(join(folder, name), content);

const HONEST = jsonLines([deckRow(0), diceRow(1)]);
const RIGGED = jsonLines([{ ...deckRow(), outcome: samples.swapped(deckRow().outcome) }]);

describe('verify, where no rule is named', () => {
  const ROUNDS = jsonLines(roundsOf(dice));

  test('finds the rule, says it in words, and adds it to the JSON', () => {
    const { status, stdout, stderr } = run('verify -', ROUNDS);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/Found the rule\n {2}1\. .*HMAC-SHA256 of clientSeed-nonce/);
    expect(json('verify -', ROUNDS).rules).toMatchObject([{ state: 'found', recipe: { message: '{client}-{nonce}' } }]);
    expect(run('verify - --no-search', ROUNDS).status).toBe(3);
  });

  test('saves it as a recipe that spares the search, and never over a file', () => {
    expect(run('verify - --save-rule found.json', ROUNDS).status).toBe(0);
    expect(run('verify - --no-search --recipe found.json', ROUNDS).status).toBe(0);
    const again = run('verify - --save-rule found.json', ROUNDS);
    expect([again.status, again.stderr]).toEqual([2, 'The rule was not saved: found.json exists already.\n']);
  });

  test('exports a proof that needs no search', () => {
    const { status, stdout } = run('verify - --no-search', run('export -', ROUNDS).stdout);
    expect(status).toBe(0);
    expect(stdout).toContain('The site did not publish it');
  });
});

describe('verify', () => {
  test.each([
    [HONEST, 0, 'reproduced'],
    [RIGGED, 1, 'mismatch'],
    [`${HONEST}{`, 2, 'incomplete'],
    ['', 2, 'incomplete'],
    [jsonLines([{ ...diceRow(), commitment: undefined }]), 3, 'incomplete'],
    [jsonLines([{ ...diceRow(), serverSeed: undefined }]), 3, 'waiting'],
  ])('has the status and verdict of its input: %#', (input, status, verdict) => {
    const result = run('verify - --json', input);
    expect([result.status, JSON.parse(result.stdout).verdict]).toEqual([status, verdict]);
  });

  test('sums up several files, with the worst verdict', () => {
    save('honest.jsonl', HONEST);
    save('proof.json', writeProof([capturedGame({ stacked: 0 })]));
    const result = json('verify honest.jsonl proof.json');
    expect(result).toMatchObject({ verdict: 'mismatch', rounds: tally(4, 1) });
    expect(result.findings[0]).toMatchObject({ code: 'outcome-mismatch', file: 'proof.json' });
    expect(result.series).toHaveLength(3);
  });

  test('names a missing file, and a bad line', () => {
    const { status, stderr } = run('verify missing.csv -', `${HONEST}{`);
    expect(status).toBe(2);
    expect(stderr).toBe('missing.csv: There is no such file.\nstandard input, line 3: This is not valid JSON.\n');
  });

  test('prints no colour into a pipe, and no control character from a file', () => {
    const input = jsonLines([{ ...diceRow(0, '\u001b[2J\u009b\u202e', '\u0007\u0085'), outcome: ['\u001b]0;x'] }]);
    for (const args of ['verify -', 'verify - --json', 'export - --format csv', 'export - --format ticket']) {
      const { stdout } = run(args, input);
      expect(stdout).toMatch(/mismatch/i);
      expect(stdout.replace(/\r?\n/g, '')).not.toMatch(/\p{Cc}|\u202e/u);
    }
  });

  test('takes a recipe and a root certificate', async () => {
    save('recipe.json', JSON.stringify(RECIPE));
    expect(run('verify - --recipe recipe.json', jsonLines([samples.recipeRow()])).status).toBe(0);

    const authority = makeAuthority();
    const extra = [{ kind: 'time-stamp', ...(await requestStamp('https://stamps.test', HASH, authority.fetcher)) }];
    authority.close();
    save('root.pem', authority.rootPem);
    const proof = writeProof([capturedGame({ extra })]);
    expect(json('verify -', proof).series[0].stamps).toMatchObject([{ status: 'untrusted' }]);
    expect(json('verify - --trust root.pem', proof).series[0].stamps).toMatchObject([{ status: 'trusted' }]);
    expect(json('verify - --trust recipe.json', proof).problems).toMatchObject([{ code: 'not-a-certificate' }]);
  });
});

describe('export', () => {
  test.each(['proof', 'csv'])('%s keeps a mismatch', (format) => {
    const { status, stdout } = run(`export - --format ${format}`, HONEST + RIGGED);
    expect(status).toBe(0);
    expect(json('verify -', stdout)).toMatchObject({ verdict: 'mismatch', rounds: tally(2, 1), problems: [] });
  });

  test('html has its styles and icons inside it', () => {
    const { stdout } = run('export - --format html', RIGGED);
    expect(stdout).toMatch(/^<!doctype html>.*url\("data:.*class="card[^"]* differs/s);
    expect(stdout).not.toMatch(/url\((?!["']?data:)|<script|<link/);
  });

  test('writes nothing of a partly readable file', () => {
    expect(run('export - --format proof', `${HONEST}oops`)).toMatchObject({ status: 2, stdout: '' });
  });
});

describe('deal', () => {
  const cards = (args) => run(args).stdout.match(/\b(?:10|[2-9AJQK])[CDHS]\b/g);

  test('prints the hands of given seeds', () => {
    const printed = cards(`deal --server-seed ${SEED} --client-seed ${CLIENT} --nonce 4 --count 2`);
    expect(printed).toEqual([4, 5].flatMap((nonce) => shuffleV2(SEED, CLIENT, nonce)));
  });

  test('prints a daily in the version that its date requires', () => {
    const daily = (shuffle, date) => shuffle(`daily-seed-${date}-spider`, 'daily-challenge', 0);
    expect(cards('deal --daily 2026-10-01 --game spider')).toEqual(daily(shuffleV2, '2026-10-01'));
    const older = run('deal --daily 2026-09-30 --game spider --json');
    expect(JSON.parse(older.stdout).outcome.slice(44)).toEqual(daily(shuffleV1, '2026-09-30').slice(44));
    expect(older.stderr).toContain('last eight cards');
  });

  test('shows the working of one draw', () => {
    const { stdout } = run(
      'deal --scheme generic/draw --param outcomes=37 --server-seed s --client-seed c --nonce 1 --working',
    );
    expect(stdout).toContain(createHmac('sha256', 's').update('c:1').digest('hex'));
    expect(stdout.trim().split(/\s/).at(-1)).toBe(String(pocket('s', 'c', 1)));
  });

  test('stops quietly when its reader has seen enough', async () => {
    const child = spawn(process.execPath, [
      COMMAND,
      ...'deal --server-seed a --client-seed b --count 9000000'.split(' '),
    ]);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });
});

test('chain lists earlier rounds and walks to the end', () => {
  const links = many(50, () => '').reduce((all) => [...all, hashOf(all.at(-1))], [SEED]);
  const args = `chain ${SEED} --scheme stake/crash --salt pepper --rounds 2 --end ${links[50]}`;
  const { rounds, walk } = json(args);
  expect(rounds.map(({ seed }) => seed)).toEqual(links.slice(0, 3));
  expect(walk).toMatchObject({ status: 'reached', links: 50 });
  expect(run(`${args} --links 49`).status).toBe(3);
});

test('schemes lists each with its parameters', () => {
  expect(run('schemes').stdout).toMatch(/^stake\/mines +Stake +Mines +mines +SHA-256, text +mines$/m);
});

test.each([
  ['--help', 0, /verify.*export.*deal/s],
  ['verify', 2, /missing required argument/],
  ['verify - --jsno', 2, /unknown option/],
  ['export - --format pdf', 2, /proof, html, csv/],
  ['deal --server-seed a', 2, /--client-seed/],
  ['deal --daily 2026-02-30 --game spider', 2, /real one/],
  ['deal --scheme stake/mines --server-seed a --client-seed b', 2, /--param mines=/],
  [`chain ${SEED} --scheme stake/crash --links 999999999999`, 2, /whole number from 1 to/],
])('%s ends in status %i', (args, status, message) => {
  const result = run(args);
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringMatching(message)]);
});
