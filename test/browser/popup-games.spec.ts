import { readFileSync } from 'node:fs';
import { hashOf, shuffleV2 } from '../../scripts/practice-table/fairness';
import { ALL_HANDS, playGame, playPair, press, shown } from '../../scripts/practice-table/player';
import { startTable } from '../../scripts/practice-table/server';
import { expect, test } from '../harness';
import { fairWitness } from '../harness/command';
import { expectAccessible, storeDice, verdictOf } from '../harness/popup';

let table: Awaited<ReturnType<typeof startTable>>;
test.beforeAll(async () => {
  table = await startTable();
});
test.afterAll(() => table.close());

async function sit(extension, host, options = {}) {
  await extension.enable(table.url({ host }));
  return extension.open(table.url({ host, ...options }));
}

/** Clicks in the page without raising its tab, which would close the popup. */
async function clickBehind(page, ...buttons) {
  for (const button of buttons) {
    await page.waitForSelector('main[aria-busy="false"]');
    await page.locator(`#${button}`).dispatchEvent('click');
  }
}

const NAMES = { A: 'ace', J: 'jack', Q: 'queen', K: 'king', C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };
const spoken = (card) => `${NAMES[card.slice(0, -1)] ?? card.slice(0, -1)} of ${NAMES[card.at(-1)]}`;
const labels = (cards) => cards.evaluateAll((all) => all.map((card) => card.ariaLabel));
const deckOf = async (page, nonce) =>
  shuffleV2(await shown(page, 'Server seed'), await page.inputValue('#seed'), nonce);
const spokenDeck = (deck) => deck.map((card, index) => `Card ${index + 1}: ${spoken(card)}`);

test('follows a game live, from a fresh client seed to the verdict', async ({ extension }) => {
  const page = await sit(extension, 'live.test');
  await press(page, 'new-game');
  const popup = await extension.openPopup(page);
  await expect(verdictOf(popup)).toHaveText('Waiting');
  await expect(popup.getByText(await shown(page, 'Server seed hash'))).toBeVisible();

  await popup.getByRole('button', { name: 'Get a fresh client seed' }).click();
  const seed = await popup.getByRole('region', { name: 'Fresh client seed' }).locator('code').textContent();
  await popup.getByRole('button', { name: 'Fill the site’s field' }).click();
  await expect(page.locator('#seed')).toHaveValue(seed);
  await expectAccessible(popup, 'waiting');

  await clickBehind(page, ...ALL_HANDS);
  await expect(popup.getByText('The site confirmed your fresh client seed')).toBeVisible();
  await expect(popup.getByRole('heading', { name: 'Hand 3 of 3' })).toBeVisible();
  await expect(popup.getByRole('img')).toHaveCount(0);
  await expectAccessible(popup, 'playing');

  await clickBehind(page, 'finish');
  await expect(verdictOf(popup)).toHaveText('Verified');
  await expect(popup.getByText('The site used your fresh client seed')).toBeVisible();
  await expect(popup.locator('.plain-lines li')).toHaveText([
    'Commitment seen before play',
    'Your own seed came after the commitment',
    'Seed matches the commitment',
    'Cards match the seeds',
  ]);
  await expect(popup.getByRole('list', { name: 'Timeline' })).toContainText(
    /saved.*sent.*confirmed.*3 rounds played.*revealed/,
  );
  await expect(popup.getByText('not that the odds are good')).toHaveCount(1);
  await popup.getByRole('button', { name: 'Hand 2, matches' }).click();
  const deck = await deckOf(page, 1);
  await expect
    .poll(() => labels(popup.locator('[data-cards="own"]').getByRole('img')))
    .toEqual(deck.slice(0, 5).map((card, place) => `${spoken(card)}: card ${place + 1} of the deck`));
  await popup.getByText('The deck that the site sent').click();
  expect(await labels(popup.getByRole('img', { name: /^Card \d/ }))).toEqual(spokenDeck(deck));

  await popup.getByText('Working for hand 2').click();
  await expect(popup.locator('.working')).toContainText(`${seed}:1:0`);
  await expect(popup.locator('.working')).toContainText(hashOf(await shown(page, 'Server seed')));

  await clickBehind(page, 'new-game');
  await expect(popup.getByText('The next game’s commitment is saved')).toBeVisible();
  await expect(popup.getByRole('button', { name: 'Get a fresh client seed' })).toBeVisible();
  await expect(verdictOf(popup)).toHaveText('Verified');
  await expect(popup.getByRole('region', { name: 'Recent games' }).locator('.verdict-badge')).toHaveText([
    'Waiting',
    'Verified',
  ]);
  await expectAccessible(popup, 'verified');
});

test('leads to a mismatch from another tab, marks its cards, and only then calls it seen', async ({ extension }) => {
  const page = await sit(extension, 'stacked.test', { mode: 'stacked-hand' });
  await playGame(page);
  await expect.poll(() => extension.tooltip(page)).toMatch(/^Mismatch/);
  const deck = await deckOf(page, 1);
  const elsewhere = await extension.open('about:blank');
  const popup = await extension.openPopup(elsewhere);
  await expect(popup.getByText('A game did not match on stacked.test')).toBeVisible();
  await expectAccessible(popup, 'unseen');
  expect((await extension.storedEntries(page.url()))[0].unseen).toBe(true);

  await popup.getByRole('button', { name: 'Show it' }).click();
  await expect(verdictOf(popup)).toHaveText('Mismatch');
  await expect(popup.getByRole('heading', { name: 'Hand 2 of 3' })).toBeVisible();
  const marked = await labels(popup.getByRole('img', { name: /should have been/ }));
  expect(marked).toEqual([
    `${spoken(deck[40])}: should have been ${spoken(deck[2])}`,
    `Card 3: got ${spoken(deck[40])}, should have been ${spoken(deck[2])}`,
    `Card 41: got ${spoken(deck[2])}, should have been ${spoken(deck[40])}`,
  ]);
  await expect.poll(async () => (await extension.storedEntries(page.url()))[0].unseen).toBe(false);
  await expectAccessible(popup, 'mismatch');
  await popup.getByRole('button', { name: 'Back' }).click();
  await expect(verdictOf(popup)).toHaveCount(0);
});

test('shows the deck where no cards were read, and finds remembered ones in it', async ({ extension }) => {
  const page = await sit(extension, 'blind.test', { mode: 'hidden-cards' });
  await playGame(page);
  const deck = await deckOf(page, 2);
  const popup = await extension.openPopup(page);
  await expect(verdictOf(popup)).toHaveText('Incomplete');
  await popup.getByLabel('Hand number').fill('3');
  await expect(popup.getByRole('heading', { name: 'Compare hand 3' })).toBeVisible();
  await expect.poll(() => labels(popup.getByRole('img'))).toEqual(spokenDeck(deck));
  await expectAccessible(popup, 'unread');

  const field = popup.getByLabel('Enter the cards that you remember');
  await field.fill('AS 1X');
  await field.press('Enter');
  await expect(popup.getByText('could not read “1X” as a card')).toBeVisible();
  await field.fill(`${spoken(deck[0])} ${deck.slice(1, 5).join(' ').toLowerCase()}`);
  await field.press('Enter');
  await expect(popup.getByRole('img', { name: `${spoken(deck[4])}: card 5 of the deck` })).toBeVisible();
  await expectAccessible(popup, 'remembered');
});

test('keeps the deal of a single-player game behind a click', async ({ extension }) => {
  const page = await sit(extension, 'solo.test', { mode: 'single-player' });
  await press(page, 'new-game', 'deal');
  const popup = await extension.openPopup(page);
  const show = popup.getByRole('button', { name: 'Show the whole deal' });
  await expect(show).toBeVisible();
  await expect(popup.getByRole('img')).toHaveCount(0);
  await expect(popup.getByText('Working for')).toHaveCount(0);
  await expectAccessible(popup, 'spoilers');
  await show.click();
  await popup.getByText('The deck that the seeds give').click();
  await expect(popup.getByRole('img', { name: /^Card 52/ })).toBeVisible();
});

test('says what it learned on a site that names no scheme', async ({ extension }) => {
  const page = await sit(extension, 'unnamed.test', { mode: 'unnamed-scheme' });
  await playGame(page);
  const popup = await extension.openPopup(page);
  await expect(verdictOf(popup)).toHaveText('Reproduced');
  await popup.getByText('What was learned').click();
  await expect(popup.getByText(/results follow SuitedGames’ rule for card games with shuffle v2/)).toBeVisible();
  await expectAccessible(popup, 'learned');
});

test('sets a wrong pocket beside the right one', async ({ extension }) => {
  const page = await sit(extension, 'wheel.test', { game: 'roulette', mode: 'wrong-pocket' });
  await playPair(page);
  const popup = await extension.openPopup(page);
  await expect(verdictOf(popup)).toHaveText('Mismatch');
  await expect(popup.getByRole('figure')).toHaveText([/^Got\d+/, /^Should have been\d+/]);
  await expectAccessible(popup, 'roulette');
});

test('exports in every format, shows the proof first, and copies exact values', async ({ extension }) => {
  const page = await sit(extension, 'export.test');
  await playGame(page);
  const seed = await shown(page, 'Server seed');
  const popup = await extension.openPopup(page);
  const click = (name) => popup.getByRole('button', { name }).click();
  const proof = await extension.download(() => click('Export proof'));
  expect(proof).toMatch(/fair-witness-export\.test.*\.json$/);
  expect(JSON.parse((await fairWitness(['verify', proof, '--json'])).stdout)).toMatchObject({
    verdict: 'reproduced',
    rounds: { matched: 3 },
  });

  await click('More formats');
  await click('See what it holds');
  await expect(popup.getByLabel('What the proof holds')).toHaveValue(readFileSync(proof, 'utf8'));
  await expectAccessible(popup, 'export');
  for (const name of ['HTML report', 'CSV of the rounds']) {
    expect(readFileSync(await extension.download(() => click(name)), 'utf8')).toContain(seed);
  }

  await popup.evaluate(() => {
    navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
  });
  await click('Copy ticket text');
  await expect.poll(() => popup.evaluate(() => window.copied)).toContain(`Server seed: ${seed}`);
  await popup.getByText('Seeds and hashes').click();
  await click('Copy commitment');
  await expect.poll(() => popup.evaluate(() => window.copied)).toBe(hashOf(seed));
});

test('leaves a long series to the full tab', async ({ extension }) => {
  const page = await extension.open('about:blank');
  await storeDice(extension, page, 5000);
  const popup = await extension.openPopup(page);
  await expect(verdictOf(popup)).toHaveText('Reproduced');
  await expect(popup.getByText('5,000 rounds matched')).toBeVisible();
  await expect(popup.getByRole('link', { name: 'See the rounds' })).toHaveAttribute(
    'href',
    'app.html#series/dice-5000',
  );
  await expectAccessible(popup, 'long');
});
