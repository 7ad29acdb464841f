import { execFileSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { examine } from '../../../core/examine';
import { writeProof } from '../../../core/exports/proof';
import { readInput } from '../../../core/exports/read';
import { reportItems } from '../../../core/exports/report-items';
import { deriveClientSeed } from '../../../core/stamps/derive';
import { requestStamp } from '../../../core/stamps/request';
import { renderReport } from '../../../core/ui/report/report';
import { ticketText } from '../../../core/ui/report/ticket';
import { hashOf } from '../../../scripts/practice-table/fairness';
import { makeAuthority } from '../../harness/time-stamp-authority';
import { CLIENT, capturedGame, diceRow, HASH, jsonLines, many, RECIPE, recipeRow, SEED } from './samples';

const folder = mkdtempSync(join(tmpdir(), 'fair-witness-report-'));
afterAll(() => rmSync(folder, { recursive: true }));

const reportOf = async (series, roots = []) => renderReport(await reportItems(series, roots));
const textsOf = (html, name) =>
  [...html.matchAll(new RegExp(`<code class="${name}[^"]*">([^<]*)`, 'g'))].map(([, text]) =>
    text.replaceAll('&lt;', '<').replaceAll('&quot;', '"').replaceAll('&amp;', '&'),
  );

/** Runs the commands as the page shows them, holds each to what the page says it prints, and gives those values. */
function runCommands(html) {
  const promised = textsOf(html, 'prints');
  for (const [index, command] of textsOf(html, 'shell').entries()) {
    expect(execFileSync('sh', ['-c', command], { cwd: folder, encoding: 'utf8', stdio: 'pipe' })).toContain(
      promised[index],
    );
  }
  return promised;
}

describe('the report’s commands', () => {
  test.each([
    SEED,
    "'; touch x; '",
    '$(touch x) `touch x` $HOME',
    '-n',
    '%s%n \\n \\0101',
    ' two\nlines\n',
    'nul\0 é 🂡 \u202e',
    '</code><script>alert(1)</script>',
    '!!',
  ])('redo the hash and the HMAC of the seed %j', async (seed) => {
    const html = await reportOf([capturedGame({ serverSeed: seed, clientSeed: seed, hands: 1 })]);
    expect(runCommands(html)).toEqual([hashOf(seed), createHmac('sha256', seed).update(`${seed}:0:0`).digest('hex')]);
    expect(readdirSync(folder)).not.toContain('x');
    expect(html.replaceAll('\n', '')).not.toMatch(/<script|\p{Cc}|\u202e/u);
  });

  test('feed in hex seeds as bytes, and use SHA-512, where the scheme does', async () => {
    const rounds = jsonLines([{ ...diceRow(), scheme: 'duel/dice', commitment: undefined }, recipeRow()]);
    const printed = runCommands(await reportOf(readInput(rounds, { recipes: [RECIPE] }).series));
    expect(printed).toContain(hashOf(Buffer.from(SEED, 'hex')));
    expect(printed).toContain(createHmac('sha256', Buffer.from(SEED, 'hex')).update(`${CLIENT}:0`).digest('hex'));
    expect(printed).toContain(createHmac('sha512', SEED).update(`${CLIENT}-0`).digest('hex'));
  });

  test('check the time-stamp and the seed derived from it', async () => {
    const authority = makeAuthority({ intermediate: true });
    const stamp = await requestStamp('https://stamps.test', HASH, authority.fetcher);
    authority.close();
    const randomness = hashOf('random');
    const seed = deriveClientSeed(HASH, stamp.token, randomness);
    const extra = [
      { kind: 'time-stamp', ...stamp },
      { kind: 'client-seed', seed, by: 'extension', randomness },
    ];
    writeFileSync(join(folder, 'root.pem'), authority.rootPem);
    const html = await reportOf([capturedGame({ clientSeed: seed, extra })], [authority.rootPem]);
    expect(runCommands(html).slice(-2)).toEqual(['Verification: OK', seed]);
    expect(html).toContain('not who issued it');
  });
});

describe('the report', () => {
  test('marks the cards that differ, and says what a mismatch shows', async () => {
    const html = await reportOf(readInput(writeProof([capturedGame({ stacked: 2 })])).series);
    expect(html).toContain('<title>Mismatch: Rummy g-41 on cards.test</title>');
    expect(html).toMatch(/class="card[^"]* differs/);
    expect(html).toContain('Only the site’s own record shows');
    expect(html).toContain('By the exporter’s own record');
    expect(html).not.toMatch(/(?:src|href)="[^#]|alice/);
  });

  test('of a long series shows its mismatch, and stays short', async () => {
    const rows = many(5000, diceRow).with(4321, { ...diceRow(4321), outcome: '101.00' });
    const html = await reportOf(readInput(jsonLines(rows)).series);
    expect(html).toContain('Round 4,322');
    expect(html.length).toBeLessThan(100_000);
  });
});

test('the ticket has the values and the difference, and asks rather than accuses', () => {
  const game = { ...capturedGame({ stacked: 1 }), gameId: 'g\n\u001b1' };
  const text = ticketText(game, examine(game));
  for (const part of [
    HASH,
    SEED,
    CLIENT,
    'nonce 1',
    'Card 3: got',
    '2026-10-05 12:00:00 UTC',
    'explain the difference',
  ]) {
    expect(text).toContain(part);
  }
  expect(text).toContain('Game id: g⟨newline⟩⟨U+001B⟩1');
  expect(text.length).toBeLessThan(1200);
});
