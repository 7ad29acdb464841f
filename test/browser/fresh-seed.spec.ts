import { ALL_HANDS, press, ready } from '../../scripts/practice-table/player';
import { expect } from '../harness';
import { expectShown, including, test } from '../harness/table';

/** Takes the popup's seed into the site's field, and returns it. */
async function fillFreshSeed(extension, page) {
  const ownSeed = await page.inputValue('#seed');
  const popup = await extension.openPopup(page);
  await popup.getByRole('button', { name: 'Get a fresh client seed' }).click();
  await popup.getByRole('button', { name: 'Fill the site’s field' }).click();
  await expect(page.locator('#seed')).not.toHaveValue(ownSeed);
  const seed = await page.inputValue('#seed');
  await expect(popup.getByRole('region', { name: 'Fresh client seed' })).toContainText(seed);
  await extension.closePopup();
  return seed;
}

test('the popup fills in a fresh client seed, and confirms that the site used it', async ({
  extension,
  page,
  visit,
}) => {
  await visit();
  await press(page, 'new-game');
  const seed = await fillFreshSeed(extension, page);
  await press(page, 'deal');
  await expectShown(extension, page, { freshSeed: { seed, state: 'confirmed' } });
  await press(page, 'deal', 'deal', 'finish');
  await expectShown(extension, page, { verdict: 'verified', clientSeed: seed, findings: [] });
  await expect((await extension.openPopup(page)).getByText('The site used your fresh client seed.')).toBeVisible();
});

test('a site that confirms the fresh seed and ignores it is not said to have used it', async ({
  extension,
  page,
  visit,
}) => {
  await visit({ mode: 'ignored-client-seed' });
  await press(page, 'new-game');
  const seed = await fillFreshSeed(extension, page);
  await press(page, ...ALL_HANDS, 'finish');
  await expectShown(extension, page, {
    findings: including({ code: 'outcome-mismatch' }),
    freshSeed: { seed, state: 'confirmed' },
  });
});

test('on a rotating pair, the fresh seed goes to the pair that the rotation starts', async ({
  extension,
  page,
  visit,
}) => {
  await visit({ game: 'roulette' });
  await ready(page);
  const seed = await fillFreshSeed(extension, page);
  await press(page, 'rotate', 'red', 'black', 'rotate');
  await expectShown(extension, page, {
    verdict: 'verified',
    clientSeed: seed,
    freshSeed: { seed, state: 'used' },
    findings: [],
  });
});

test('the site’s own calculator is not filled, even where it comes first or is all that shows', async ({
  extension,
  page,
  visit,
}) => {
  await visit();
  await press(page, 'new-game');
  await page.evaluate(() => {
    const form = document.createElement('form');
    for (const [name, id] of [
      ['Client seed', 'theirs'],
      ['Server seed', 'their-secret'],
    ]) {
      const label = form.appendChild(document.createElement('label'));
      label.append(name, Object.assign(document.createElement('input'), { id }));
    }
    document.body.prepend(form);
  });
  await fillFreshSeed(extension, page);
  await page.locator('#seed').evaluate((field) => field.remove());
  const popup = await extension.openPopup(page);
  await popup.getByRole('button', { name: 'Fill the site’s field' }).click();
  await expect(popup.getByText('no client seed field is showing')).toBeVisible();
  await expect(page.locator('#theirs')).toHaveValue('');
});
