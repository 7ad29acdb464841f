import { hashOf, newId, newSeed } from '../../scripts/practice-table/fairness';
import { expect, test } from '../harness';
import { expectAccessible, verdictOf } from '../harness/popup';

const showing = (hash) => `<title>Table</title><dl><dt>Server seed hash</dt><dd>${hash}</dd></dl>`;

test('says why it cannot work on one of the browser’s own pages', async ({ extension }) => {
  const popup = await extension.openPopup(await extension.open('chrome://version/'));
  await expect(popup.getByRole('heading', { name: 'Fair Witness cannot see this page' })).toBeVisible();
  await expect(popup.getByRole('link', { name: 'Check a game by hand' })).toHaveAttribute('href', 'app.html#check');
  await expect(popup.getByRole('button')).toHaveCount(0);
  await expectAccessible(popup, 'closed');
});

test('enables a site from the keyboard, offers the reload, and turns it off again', async ({ extension }) => {
  await extension.serve('lobby.test', () => '<title>Lobby</title>');
  const page = await extension.open('https://lobby.test/');
  await extension.allow(page.url());
  const popup = await extension.openPopup(page);
  await expect(popup.getByRole('heading', { name: 'Off on lobby.test' })).toBeVisible();
  await expectAccessible(popup, 'off');

  await popup.getByRole('button', { name: 'Enable on this site' }).press('Enter');
  await expect(popup.getByRole('heading', { name: 'Reload to begin' })).toBeVisible();
  await expectAccessible(popup, 'reload');

  await popup.getByRole('button', { name: 'Reload the page' }).click();
  await expect(popup.getByRole('heading', { name: 'Ready for a game' })).toBeVisible();
  await expectAccessible(popup, 'ready');

  await popup.getByRole('button', { name: 'Turn off' }).click();
  await expect(popup.getByRole('heading', { name: 'Off on lobby.test' })).toBeVisible();
  await extension.untilWatching(page.url(), false);
});

test('offers a game’s frame, not a tracker’s, and then shows its game', async ({ extension }) => {
  const hash = hashOf(newSeed());
  const frames =
    '<iframe src="https://studio.test/" width="800" height="500"></iframe><iframe src="https://pixel.test/" width="1" height="1"></iframe>';
  await extension.serve('host.test', () => frames);
  await extension.serve('studio.test', () => showing(hash));
  await extension.serve('pixel.test', () => '');
  await extension.enable('https://host.test/');
  await extension.allow('https://studio.test/');
  const popup = await extension.openPopup(await extension.open('https://host.test/'));
  const offers = popup.getByRole('button', { name: /^Enable frame/ });
  await expect(offers).toHaveText(['Enable frame from studio.test']);
  await expectAccessible(popup, 'frame');

  await offers.click();
  await popup.getByRole('button', { name: 'Reload the page' }).click();
  await expect(verdictOf(popup)).toHaveText('Waiting');
  await expect(popup.getByText(hash)).toBeVisible();
  await expect(popup.getByRole('button', { name: 'Reload the page' })).toHaveCount(0);
});

const frameOf = (host, size = 500) => `<iframe src="https://${host}/" width="${size}" height="${size}"></iframe>`;

/** Opens a page with a game in each of three enabled frames: a large one, one inside that, and a tiny one. */
async function openFramedGames(extension, name) {
  const [top, large, inner, tiny] = ['top', 'large', 'inner', 'tiny'].map((kind) => `${kind}.${name}.test`);
  await extension.serve(top, () => frameOf(large) + frameOf(tiny, 50));
  for (const host of [large, inner, tiny])
    await extension.serve(host, (request) =>
      request.method() === 'POST'
        ? { json: { gameId: newId('game'), serverSeedHash: hashOf(newSeed()) } }
        : showing(hashOf(newSeed())) + (host === large ? frameOf(inner) : ''),
    );
  for (const host of [top, large, inner, tiny]) await extension.enable(`https://${host}/`);
  const page = await extension.open(`https://${top}/`);
  const games = () =>
    Promise.all([large, inner, tiny].map(async (host) => (await extension.storedEntries(`https://${host}/`)).length));
  await expect.poll(games).toEqual([1, 1, 1]);
  const commitAgain = async () => {
    for (const frame of page.frames().slice(1))
      await frame.evaluate(async () => (await fetch('/new-game', { method: 'POST' })).json());
  };
  return { page, games, commitAgain };
}

test('turning a page off stops its frames from storing games, and no other site', async ({ extension }) => {
  const [off, other] = [await openFramedGames(extension, 'off'), await openFramedGames(extension, 'other')];
  const popup = await extension.openPopup(off.page);
  await popup.getByRole('button', { name: 'Turn off with frames' }).click();
  await expect(popup.getByText('Off on top.off.test')).toBeVisible();
  await off.commitAgain();
  // Games are stored in the order that they come, so once the later ones are in, the earlier have been refused.
  await other.commitAgain();
  await expect.poll(other.games).toEqual([2, 2, 2]);
  expect(await off.games()).toEqual([1, 1, 1]);
});

test('turning a frame off leaves the other frames on, and a page that is off says so', async ({ extension }) => {
  const { page, games, commitAgain } = await openFramedGames(extension, 'one');
  await (await extension.openPopup(page)).getByRole('button', { name: /^Turn off frame\s+from inner/ }).click();
  await extension.untilWatching('https://inner.one.test/', false);
  await extension.disable(page.url());
  await commitAgain();
  await expect.poll(games).toEqual([2, 1, 2]);
  await expect((await extension.openPopup(page)).getByText('Games in these frames are still saved')).toBeVisible();
});

test('says so when the site has no field to fill', async ({ extension }) => {
  await extension.serve('bare.test', () => showing(hashOf(newSeed())));
  await extension.enable('https://bare.test/');
  const popup = await extension.openPopup(await extension.open('https://bare.test/'));
  await popup.getByRole('button', { name: 'Get a fresh client seed' }).click();
  await popup.getByRole('button', { name: 'Fill the site’s field' }).click();
  await expect(popup.getByText('no client seed field is showing')).toBeVisible();
});

test('a refused write is said loudly, on any page', async ({ extension }) => {
  const popup = await extension.openPopup(await extension.open('about:blank'));
  await extension.control.evaluate(() => chrome.storage.session.set({ storageFault: 'QuotaExceededError' }));
  await expect(popup.getByRole('alert')).toContainText('Games are not being saved');
  await expectAccessible(popup, 'fault');
});
