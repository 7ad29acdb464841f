import { readFileSync } from 'node:fs';
import { hashOf, pocket, shuffleV2, swap } from '../../scripts/practice-table/fairness';
import { fileOf, hand, jsonLines, newPair, recorded, spins } from '../fixtures/rounds';
import { expect, test } from '../harness';
import { expectAccessible } from '../harness/popup';
import { choose, click, field, openTab, pickScheme, restore, rowsOf, verdictOf } from './history-page';

// The worked example of one draw: these seeds give pocket 13.
const EXAMPLE = { serverSeed: 'orchard-lamp-5521', clientSeed: 'devto-reader' };

async function typeExample(page) {
  await pickScheme(page, 'one draw scaling');
  await field(page, 'Commitment').fill(hashOf(EXAMPLE.serverSeed));
  await field(page, 'Server seed').fill(EXAMPLE.serverSeed);
  await field(page, 'Client seed').fill(EXAMPLE.clientSeed);
  await field(page, 'Nonce').fill('1');
}

test('the form shows what the seeds give, then judges what is typed, with the working', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  await expectAccessible(page, 'check-empty');
  await typeExample(page);
  await expect(page.locator('.round')).toContainText(/what the seeds give.*13/);
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await field(page, 'Outcome').fill('13');
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await page.getByText('Working for round 1').click();
  await expect(page.locator('.working')).toContainText('devto-reader:1');
  await expectAccessible(page, 'check-form');
  await field(page, 'Outcome').fill('14');
  await expect(verdictOf(page)).toHaveText('Mismatch');
  await field(page, 'Nonce').fill('one');
  await expect(page.getByRole('alert')).toContainText('The nonce “one” cannot be read');
  await expect(verdictOf(page)).toHaveCount(0);
});

test('a verdict is gone before an edit is painted', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  await typeExample(page);
  await field(page, 'Outcome').fill('13');
  await expect(verdictOf(page)).toHaveText('Reproduced');
  const left = await field(page, 'Server seed').evaluate(async (seed) => {
    seed.value += '0';
    seed.dispatchEvent(new Event('input', { bubbles: true }));
    await new Promise(requestAnimationFrame);
    return document.querySelector('.verdict h2')?.textContent;
  });
  expect(left).not.toBe('Reproduced');
  await expect(verdictOf(page)).toHaveText('Mismatch');
});

test('a pasted line break stays in the seed, is shown, and is corrected in one click', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  await typeExample(page);
  await field(page, 'Outcome').fill('13');
  await field(page, 'Server seed').evaluate((seed, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    seed.select();
    seed.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
  }, `${EXAMPLE.serverSeed}\r\n`);
  await expect(page.locator('.field .invisible')).toHaveText(['return', 'newline']);
  // The slip explains the whole difference, so nobody is accused.
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await expectAccessible(page, 'check-slip');
  await page.getByRole('button', { name: 'Use the corrected input' }).first().click();
  await expect(field(page, 'Server seed')).toHaveValue(EXAMPLE.serverSeed);
  await expect(verdictOf(page)).toHaveText('Reproduced');
});

test('pasted lines fill the form, and the scheme is fitted', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const { serverSeed, commitment, clientSeed, outcome } = hand(2);
  await field(page, 'Paste anything').fill(
    `Server seed hash: ${commitment}\nServer seed: ${serverSeed}\nClient seed: ${clientSeed}\nNonce: 2`,
  );
  await expect(field(page, 'Server seed')).toHaveValue(serverSeed);
  await expect(field(page, 'Nonce')).toHaveValue('2');
  await field(page, 'Outcome').fill(outcome.join(' '));
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await pickScheme(page, 'suited v2');
  await field(page, 'Outcome').fill(swap(outcome, 3, 30).join(' '));
  await expect(page.locator('.deck .card.differs')).toHaveCount(2);
});

test('a partly readable file names its line and never passes', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  await choose(page, fileOf('<b>cut</b>.jsonl', jsonLines(spins(5)).slice(0, -30)));
  await expect(page.getByRole('alert')).toContainText('<b>cut</b>.jsonl, line 5');
  await expect(verdictOf(page)).toHaveCount(0);
  await expect(page.getByRole('button', { name: /Save|Export/ })).toHaveCount(0);
});

test('dropped files are joined by hash, listed worst first, and saved once', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const [pair, rigged] = [newPair(), spins(30)];
  rigged[17].outcome = (rigged[17].outcome + 1) % 37;
  const bets = jsonLines([...spins(2500, pair).map(({ serverSeed: _, ...bet }) => bet), ...rigged]);
  await field(page, 'Paste anything').waitFor();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'bets.jsonl'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, bets);
  await expect(rowsOf(page)).toHaveText([/^Mismatch/, /^Waiting/]);
  await choose(page, fileOf('seeds.txt', pair.serverSeed));
  await expect(rowsOf(page)).toHaveText([/^Mismatch.*1 of 30 rounds/, /^Reproduced.*2,500 rounds/]);
  await expect(page.getByRole('heading', { name: 'Round 18 of 30' })).toBeVisible();
  await expectAccessible(page, 'check-files');
  await rowsOf(page).last().click();
  await expect(verdictOf(page)).toHaveText('Reproduced');

  await click(page, 'Save all 2 series to history');
  await expect(page.getByText('2 series added.')).toBeVisible();
  await click(page, 'Save all 2 series to history');
  await expect(page.getByText('0 series added. 2 already here.')).toBeVisible();
  const stored = (await extension.storedEntries()).find(({ audit }) => audit.commitment === pair.commitment);
  expect(stored).toMatchObject({ source: 'file', audit: { verdict: 'reproduced', rounds: { matched: 2500 } } });
});

test('a pasted seed completes a stored game, and a stored seed completes a file', async ({ extension }) => {
  const { pair, series } = recorded({ revealed: false });
  await restore(extension, [series]);
  const page = await openTab(extension, 'check');
  await field(page, 'Paste anything').fill(pair.serverSeed);
  await expect(page.getByRole('region', { name: 'Completed games' })).toContainText(/Reproduced.*wheel\.test/);
  await expect(page.getByRole('alert')).toHaveCount(0);

  await click(page, 'Clear');
  const outcome = pocket(pair.serverSeed, pair.clientSeed, 9);
  await choose(
    page,
    fileOf('bet.jsonl', jsonLines([{ ...spins(1, pair)[0], serverSeed: undefined, nonce: 9, outcome }])),
  );
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await expect(field(page, 'Server seed')).toHaveValue(pair.serverSeed);
});

test('what is checked exports as a proof, which reads back', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  await choose(page, fileOf('hand.jsonl', jsonLines([hand()])));
  const proof = readFileSync(await extension.download(() => click(page, 'Export proof')), 'utf8');
  await click(page, 'Clear');
  await field(page, 'Paste anything').fill(proof);
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await expect(page.getByText('The exporter does not claim to have witnessed this game.')).toBeVisible();
});

test('a daily is dealt in its date’s version, behind a click that each edit asks for again', async ({ extension }) => {
  const page = await openTab(extension, 'check/daily');
  await field(page, 'Date').fill('2026-10-01');
  await field(page, 'Game').fill('Spades');
  await expect(page.getByText('suited/shuffle-v2')).toBeVisible();
  await expect(page.locator('.card')).toHaveCount(0);
  await click(page, /Show the whole deal/);
  const ranks = shuffleV2('daily-seed-2026-10-01-spades', 'daily-challenge', 0).map((card) => card.slice(0, -1));
  await expect(page.locator('.card')).toHaveText(ranks);
  await expectAccessible(page, 'daily');
  await field(page, 'Date').fill('2026-09-30');
  await expect(page.getByText(/shuffle v1.*last 8 cards/)).toBeVisible();
  await expect(page.locator('.card')).toHaveCount(0);
  await field(page, 'Game').fill('euchre');
  await click(page, /Show the whole deal/);
  await expect(page.locator('.card')).toHaveCount(24);
  await expect(page.getByText('does not publish this deck’s order')).toBeVisible();
});
