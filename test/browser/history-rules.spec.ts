import { createHash, createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { hashOf } from '../../scripts/practice-table/fairness';
import { PUBLISHED_ROUNDS } from '../fixtures/published-rounds';
import { fileOf, jsonLines } from '../fixtures/rounds';
import { expect, test } from '../harness';
import { expectAccessible } from '../harness/popup';
import { choose, click, field, openTab, pickScheme, rowsOf, verdictOf } from './history-page';

const serverSeed = createHash('sha256').update('a site that nobody has described').digest('hex');

function rolls(count: number) {
  return Array.from({ length: count }, (_, nonce) => {
    const digest = createHmac('sha256', serverSeed).update(`mine-${nonce}`).digest('hex');
    const outcome = Number.parseInt(digest.slice(0, 8), 16) % 1_000_000;
    return { serverSeed, commitment: hashOf(serverSeed), clientSeed: 'mine', nonce, outcome, game: 'dice' };
  });
}

async function typeRound(page, { serverSeed, clientSeed, nonce, outcome }) {
  const typed = { Commitment: hashOf(serverSeed), 'Server seed': serverSeed, 'Client seed': clientSeed, Nonce: nonce };
  for (const [label, value] of Object.entries({ ...typed, Outcome: outcome }))
    await field(page, label).fill(String(value));
}

test('a site and game are searched for by keyboard, and one round is then enough', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const [box, options] = [field(page, 'Site and game'), rowsOf(page, 'Sites and games')];
  await expect(box).toHaveValue('Find the rule for me');
  await box.press('ArrowDown');
  await expect(page.getByRole('listbox')).not.toContainText('/');
  await expectAccessible(page, 'picker');
  await page.keyboard.type('no such casino');
  await expect(options).toHaveText(['Find the rule for me']);
  await page.keyboard.press('Escape');
  await expect(box).toHaveValue('Find the rule for me');

  await box.fill('wolfbet');
  await expect(options).toHaveText(['Wolf.bet · Dice', 'Wolf.bet · Limbo']);
  await page.keyboard.press('ArrowDown');
  await expect(box).toHaveAttribute('aria-activedescendant', await options.last().getAttribute('id'));
  await page.keyboard.press('Enter');
  await expect(box).toHaveValue('Wolf.bet · Limbo');
  await typeRound(
    page,
    PUBLISHED_ROUNDS.find(({ scheme }) => scheme === 'wolfbet/limbo'),
  );
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await box.click();
  await options.getByText('Bitsler · Limbo').click();
  await expect(verdictOf(page)).toHaveText('Mismatch');

  await click(page, 'Clear');
  await pickScheme(page, 'primedice.com');
  const { serverSeed: seed, clientSeed, nonce, outcome } = PUBLISHED_ROUNDS[0];
  await field(page, 'Paste anything').fill(
    `Server seed hash: ${hashOf(seed)}\nServer seed: ${seed}\nClient seed: ${clientSeed}\nNonce: ${nonce}\nRoll: ${outcome}`,
  );
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await expect(box).toHaveValue('Primedice · Dice');
});

test('one round names the likely rule, which counts only once the user confirms it', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  await typeRound(page, PUBLISHED_ROUNDS[0]);
  const likely = page.getByRole('region', { name: 'The likely rule' });
  await expect(likely).toContainText('HMAC-SHA512 of clientSeed-nonce');
  await expect(likely).toContainText(/About \d more rounds would settle it. It is the same as Primedice’s rule/);
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await expectAccessible(page, 'likely-rule');
  await click(page, 'Confirm this rule');
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await expect(page.locator('[data-code=own-recipe]')).toContainText('rests on the user’s own word');
  await expect(page.getByRole('region', { name: 'The rule that was confirmed' })).toContainText('HMAC-SHA512');
  await expectAccessible(page, 'confirmed-rule');
  await field(page, 'Outcome').fill('71.00');
  await expect(verdictOf(page)).toHaveText('Mismatch');

  await click(page, 'Clear');
  await choose(page, fileOf('two.jsonl', jsonLines(rolls(2))));
  await expect(likely).toContainText('Keep the remainder by 1,000,000.');
  await click(page, 'Confirm this rule');
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await expect(page.locator('main')).not.toContainText(/found\/|own\//);
  await field(page, 'Site and game').click();
  await rowsOf(page, 'Sites and games').getByText('Find the rule for me').click();
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await pickScheme(page, 'just dice');
  await expect(verdictOf(page)).toHaveText('Mismatch');
});

test('a found rule is told in words, shared, and edited against all of the game’s rounds', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const rounds = rolls(60);
  await choose(page, fileOf('rolls.jsonl', jsonLines(rounds.with(41, { ...rounds[41], outcome: 123_456 }))));
  const found = page.getByRole('region', { name: 'Found how this site rolls' });
  await expect(found).toContainText('Take the HMAC-SHA256 of clientSeed-nonce, keyed with the server seed.');
  await expect(verdictOf(page)).toHaveText('Mismatch');
  await click(page, 'Open in the recipe editor');
  await expect(page.getByText('59 of 60 rounds hold.')).toBeVisible();
  await page.getByRole('link', { name: 'Paste or type' }).click();
  await expect(page.getByRole('list', { name: 'Files' })).toContainText('rolls.jsonl');
  await click(page, 'Save to history');
  await expect(page.getByRole('link', { name: 'Open the history' })).toBeVisible();

  await page.getByRole('link', { name: 'History', exact: true }).click();
  await expect(rowsOf(page)).toContainText('found by search');
  await rowsOf(page).click();
  await found.getByText('Working for round 42').click();
  await expect(found).toContainText('mine-41');
  await page.getByText('Seeds and hashes').click();
  await expect(page.locator('main')).not.toContainText('found/');
  await expectAccessible(page, 'found-rule');
  const shared = readFileSync(await extension.download(() => click(page, 'Share this rule')), 'utf8');
  expect(JSON.parse(shared)).toMatchObject({ id: 'own/dice', message: '{client}-{nonce}' });
  expect(shared).not.toMatch(new RegExp(`${serverSeed}|searchBits`));

  await click(page, 'Open in the recipe editor');
  await expect(field(page, 'Range')).toHaveValue('1000000');
  await expect(page.getByText('The first that does not is round 42 (nonce 41).')).toBeVisible();
  await field(page, 'Site').fill('dice.test');
  await expectAccessible(page, 'recipe-game');
  await page.getByText('Two stages, more hashes and generators').click();
  await field(page, 'Generator').selectOption('mulberry32');
  await expect(page.getByText('0 of 60 rounds hold.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Save for this site' })).toBeDisabled();
  await expectAccessible(page, 'recipe-generator');
  await field(page, 'Generator').selectOption('None');
  await expect(page.getByText('59 of 60 rounds hold.')).toBeVisible();
  await click(page, 'Save for this site');
  await expect(page.getByText('own/dice is saved')).toBeVisible();
});
