import { fileOf, jsonLines } from '../fixtures/rounds';
import { expect, test } from '../harness';
import { expectAccessible } from '../harness/popup';
import { altered, dice, digest, hex, roundsOf } from '../unit/files/unnamed-rules';
import { choose, click, openTab, verdictOf } from './history-page';

test('a file with a seed for each line and no rule is searched, and its altered line is a mismatch', async ({
  extension,
}) => {
  const page = await openTab(extension, 'check');
  await choose(page, fileOf('bets.jsonl', jsonLines(altered(roundsOf(dice, { series: 30, each: 1 }), 12))));
  await expect(verdictOf(page)).toHaveText('Mismatch');
  await expect(page.locator('.table-head')).toContainText(/1 mismatch.*29 reproduced/i);
  await expect(page.getByRole('region', { name: 'Found how this site rolls' })).toContainText('HMAC-SHA256');
});

test('a search shows its progress, and Cancel gives the result without it', async ({ extension }) => {
  const page = await openTab(extension, 'check');
  const random = (server, _, nonce) => hex(digest('md5', `${nonce} no rule ${server}`), 8) % 10_000;
  const games = ['one', 'two', 'three', 'four'].flatMap((game) => roundsOf(random, { name: game, more: { game } }));
  await choose(page, fileOf('bets.jsonl', jsonLines(games)));
  await expect(page.getByText(/rules tried/)).toBeVisible();
  await expectAccessible(page, 'file-search');
  await click(page, 'Cancel');
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(verdictOf(page)).toHaveText('Incomplete');
});
