import { readFileSync } from 'node:fs';
import { expect, test } from '../harness';
import { PRIVATE } from '../operators/casino';
import { profileWith, TUMBLER_RECIPE, Tumbler } from '../operators/tumbler';
import { Visit } from '../operators/visit';

test('a profile is imported, confirmed by play, exported and removed', async ({ extension }) => {
  const visit = await Visit.begin(extension, new Tumbler('in a browser', { client: 'clientSeed', result: 'pips' }));
  const app = await extension.openHistory('settings');
  const group = app.getByRole('region', { name: 'Imported profiles' });
  const choose = (content) =>
    group
      .locator('input[type=file]')
      .setInputFiles({ name: 'p.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(content)) });

  await group.getByLabel('Site to import a profile for').fill(visit.origin);
  await choose(profileWith({ places: { '<bet/pips': 'winnings' } }));
  await expect(group.getByText(/Not imported: places.<bet\/pips: must be one of/)).toBeVisible();
  await choose(profileWith({ recipes: [TUMBLER_RECIPE], places: { '<bet/pips': 'draw', '<bet/pass': 'clientSeed' } }));
  await expect(group.getByText('Not confirmed')).toHaveCount(3);

  await visit.bets(8);
  await visit.expectVerdict(await visit.retire(), 'reproduced', { matched: 8 });
  await visit.bets(2);
  visit.site.cheats.add('outcome');
  await visit.bets(2);
  await visit.expectVerdict(await visit.retire(), 'mismatch', { code: 'outcome-mismatch', matched: 3 });

  await app.reload();
  await expect(group.getByText('Confirmed', { exact: true })).toHaveCount(2);
  for (const colorScheme of ['light', 'dark']) {
    await app.emulateMedia({ colorScheme });
    await app.screenshot({ path: test.info().outputPath(`${colorScheme}.png`), fullPage: true });
  }
  const [file] = await Promise.all([
    app.waitForEvent('download'),
    app.getByRole('button', { name: /^Export profile/ }).click(),
  ]);
  const text = readFileSync(await file.path(), 'utf8');
  expect(JSON.parse(text)).toMatchObject({
    places: { '<bet/pips': 'draw' },
    recipes: [{ message: TUMBLER_RECIPE.message }],
  });
  for (const secret of Object.values(PRIVATE)) expect(text).not.toContain(secret);

  await group.getByRole('button', { name: /^Remove/ }).click();
  await app.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(group.getByRole('heading', { level: 3 })).toHaveCount(0);
});
