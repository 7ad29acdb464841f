import { createHmac } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { swap } from '../../scripts/practice-table/fairness';
import { dialogOf } from '../fixtures/dialogs';
import { hand, newPair } from '../fixtures/rounds';
import { expect, test } from '../harness';
import { expectAccessible } from '../harness/popup';
import { choose, click, field, openTab, pickScheme, verdictOf } from './history-page';

const each =
  (write, wrap = (html) => html) =>
  (rows, copy) =>
    wrap(rows.map(([label, value]) => write(label, value, `<button>${copy}</button>`)).join(''));
const LAYOUTS = {
  'a list': each(
    (label, value, copy) => `<dt>${label}</dt><dd><code>${value}</code> ${copy}</dd>`,
    (html) => `<dl>${html}</dl>`,
  ),
  'a table': each(
    (label, value, copy) => `<tr><th>${label}<td>${value}<td>${copy}`,
    (html) => `<table>${html}</table>`,
  ),
  'flex rows': each(
    (label, value, copy) => `<div style="display:flex"><span>${label}</span><span>${value}</span>${copy}</div>`,
  ),
  'a button that touches': each((label, value, copy) => `<h4>${label}</h4><p>${value}${copy}</p>`),
  'a button by the label': each((label, value, copy) => `<div>${label} ${copy}</div><pre>${value}</pre>`),
  'broken lines': each((label, value) => `<p><b>${label}:</b><br>${value.replace(/^(\w{32})(?=\w)/, '$1<br>')}</p>`),
  'read-only fields': each(
    (label, value, copy) => `<div><label>${label}<br><input readonly size=70 value="${value}"></label>${copy}</div>`,
  ),
  'one paragraph': each((label, value) => `<b>${label}:</b> ${value} `),
};

/** Selects a rendered dialog and copies it, as a player does. */
async function copyFrom(extension, layout, language, round) {
  const { rows, copy, close, title } = dialogOf(language, round);
  const body = `<h2>${title}</h2><nav><a>Seeds</a> <a>Verify</a></nav>${layout(rows, copy)}<button>${close}</button>`;
  const page = await extension.context.newPage();
  await page.setContent(body);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await page.close();
}

async function paste(page) {
  await page.bringToFront();
  await click(page, 'Clear');
  await field(page, 'Paste anything').press('ControlOrMeta+v');
}

/** Stake's dice, by its published rule. */
function roll(nonce = 7, pair = newPair()) {
  const digest = createHmac('sha256', pair.serverSeed).update(`${pair.clientSeed}:${nonce}:0`).digest();
  return { ...pair, nonce, outcome: (Math.floor((digest.readUInt32BE(0) / 2 ** 32) * 10_001) / 100).toFixed(2) };
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  test(`a deal copied from ${name} passes, and with a swapped card is a mismatch`, async ({ extension }) => {
    const page = await openTab(extension, 'check');
    for (const language of ['en', 'ru', 'fi']) {
      const deal = hand(7);
      await copyFrom(extension, layout, language, deal);
      await paste(page);
      await expect(field(page, 'Client seed')).toHaveValue(deal.clientSeed);
      await expect(verdictOf(page)).toHaveText('Reproduced');
      await copyFrom(extension, layout, language, { ...deal, outcome: swap(deal.outcome, 3, 30) });
      await paste(page);
      await expect(verdictOf(page)).toHaveText('Mismatch');
    }
  });
}

test('a roll that fails under unknown labels gets a question, and a verdict once that is answered', async ({
  extension,
}) => {
  const page = await openTab(extension, 'check');
  const round = roll();
  await copyFrom(extension, LAYOUTS['a table'], 'fi', {
    ...round,
    outcome: ((Number(round.outcome) + 50) % 100).toFixed(2),
  });
  await paste(page);
  await pickScheme(page, 'stake dice');
  await expect(page.getByText('Are the values below right?')).toBeVisible();
  await expect(verdictOf(page).filter({ hasText: /Mismatch|Reproduced/ })).toHaveCount(0);
  await expectAccessible(page, 'check-question');
  await click(page, 'These values are right');
  await expect(verdictOf(page)).toHaveText('Mismatch');
});

test('a value that was not used is named, and can be put in its place', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const { commitment, serverSeed, clientSeed, outcome } = roll();
  await field(page, 'Paste anything').fill(
    `Server seed hash: ${commitment}\nServer seed: ${serverSeed}\nClient seed: ${clientSeed}\nNonce: 8\nWager no: 7\nResult: ${outcome}`,
  );
  await pickScheme(page, 'stake dice');
  await page.getByRole('region', { name: 'Not used' }).waitFor();
  await expectAccessible(page, 'check-unused');
  await page.getByRole('region', { name: 'Not used' }).getByRole('combobox').selectOption('Nonce');
  await expect(field(page, 'Nonce')).toHaveValue('7');
  await expect(verdictOf(page)).toHaveText('Reproduced');
});

async function type(page, { commitment, serverSeed, clientSeed, nonce, outcome }) {
  const values = {
    Commitment: commitment,
    'Server seed': serverSeed,
    'Client seed': clientSeed,
    Nonce: nonce,
    Outcome: outcome,
  };
  for (const [label, value] of Object.entries(values)) await field(page, label).fill(String(value));
}

test('what is typed outlasts Back, a reload and a paste', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const deal = hand(3);
  await type(page, { ...deal, outcome: deal.outcome.join(' ') });
  const expectKept = async () => {
    await expect(field(page, 'Server seed')).toHaveValue(deal.serverSeed);
    await expect(verdictOf(page)).toHaveText('Reproduced');
  };
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.goBack();
  await expectKept();
  await page.reload();
  await expectKept();
  await field(page, 'Paste anything').press('x');
  await expect(field(page, 'Server seed')).toHaveValue(deal.serverSeed);
  await field(page, 'Paste anything').fill(JSON.stringify(hand(1)));
  await click(page, 'Go back to it');
  await expectKept();
});

test('with no game chosen, a wrong nonce gets a hint, and its correction replaces what was saved', async ({
  freshExtension,
}) => {
  const page = await openTab(freshExtension, 'check');
  const deal = hand(3);
  await type(page, { ...deal, nonce: 4, outcome: deal.outcome.join(' ') });
  await expect(page.getByRole('button', { name: 'Use the corrected input' }).first()).toBeVisible();
  await expectAccessible(page, 'check-slip-unnamed');
  await click(page, 'Save to history');
  await expect(page.getByText('1 series added.')).toBeVisible();
  await page.getByRole('button', { name: 'Use the corrected input' }).first().click();
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await click(page, 'Save in place of the earlier version');
  const stored = async () =>
    (await freshExtension.storedEntries()).map(({ audit }) => [audit.verdict, audit.rounds.matched]);
  await expect.poll(stored).toEqual([['reproduced', 1]]);
});

test('a typed hand is held to its deck, and five cards are told to be too few', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const deal = hand(3);
  await pickScheme(page, 'suited v2');
  await type(page, { ...deal, outcome: deal.outcome.slice(0, 5).join(' ') });
  await expect(page.getByText('agree with the seeds, but so few could do that by luck').first()).toBeVisible();
  await expectAccessible(page, 'check-five-cards');
  await field(page, 'Outcome').fill(deal.outcome.slice(0, 13).join(' '));
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await field(page, 'Deck size').fill('100000');
  await expect(page.getByRole('alert')).toContainText('a whole number from 2 to 4,096');
});

test('a file that was edited and chosen again takes the place of its earlier version', async ({ extension }) => {
  const [page, path, deal] = [await openTab(extension, 'check'), join(extension.profile, 'hand.jsonl'), hand(3)];
  writeFileSync(path, JSON.stringify({ ...deal, outcome: swap([...deal.outcome], 3, 30) }));
  await choose(page, path);
  await expect(verdictOf(page)).toHaveText('Mismatch');
  writeFileSync(path, `${JSON.stringify(deal)}\n`);
  await choose(page, path);
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await expect(page.getByRole('list', { name: 'Files' }).getByRole('listitem')).toHaveCount(1);
});
