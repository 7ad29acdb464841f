import { hashOf, newSeed, shuffleV2 } from '../../scripts/practice-table/fairness';
import { expect } from '../harness';
import { expectTooltip, test } from '../harness/table';

/** No test can open the browser's own menu, so this delivers the click that it would. */
async function point(extension, page, selectionText) {
  const tabId = await extension.tabId(page);
  const [worker] = extension.context.serviceWorkers();
  const click = { menuItemId: 'commitment', selectionText, pageUrl: page.url() };
  await worker.evaluate(
    async ([click, id]) => chrome.contextMenus.onClicked.dispatch(click, await chrome.tabs.get(id)),
    [click, tabId],
  );
}

test('a hash that the user points at is the game’s commitment', async ({ extension, page }) => {
  const [seed, clientSeed] = [newSeed(), 'pointed-at'];
  const replies = { '/deal': { nonce: 0, deck: shuffleV2(seed, clientSeed, 0) }, '/finish': { serverSeed: seed } };
  await extension.serve('suitedgames.com', (request) => {
    const json = replies[new URL(request.url()).pathname];
    return json ? { json } : '<p>A page whose hash no reader finds</p>';
  });
  await extension.enable('https://suitedgames.com/');
  await page.goto('https://suitedgames.com/');

  const notice = page.waitForEvent('dialog');
  await point(extension, page, 'not a hash');
  expect((await notice).message()).toContain('saved nothing');
  await (await notice).dismiss();

  await point(extension, page, `Empreinte : ${hashOf(seed).toUpperCase()}`);
  await expectTooltip(extension, page, 'Waiting');
  await page.evaluate(async (clientSeed) => {
    await (await fetch('/deal', { method: 'POST', body: JSON.stringify({ clientSeed }) })).json();
    await (await fetch('/finish', { method: 'POST' })).json();
  }, clientSeed);
  await expectTooltip(extension, page, 'Verified');
  const [{ events }, ...others] = await extension.storedSeries();
  expect([events[0], others]).toMatchObject([{ kind: 'commitment', hash: hashOf(seed), via: 'user' }, []]);
});
