import { expect, test } from '../harness';
import { expectAccessible, verdictOf } from '../harness/popup';
import { sha256 } from '../sites/random';
import { RULES, shifted } from '../sites/unpublished-rules';

/** A whole search, on a busy machine. */
const SEARCH = { timeout: 60_000 };

/** Opens a dice site that says nothing of its rule, and gives the way to play a game there. */
async function sit(extension, host, rule) {
  let reply = {};
  await extension.serve(host, (request) => (request.method() === 'POST' ? { json: reply } : '<p>Dice</p>'));
  await extension.enable(`https://${host}/`);
  const page = await extension.open(`https://${host}/`);
  async function ask(path, body, answer) {
    reply = answer;
    await page.evaluate(
      async ([path, body]) => (await fetch(path, { method: 'POST', body })).json(),
      [path, JSON.stringify(body)],
    );
  }
  let games = 0;
  async function play(bets, rigged = -1) {
    const seeds = { seed: sha256(`${host} seed ${++games}`), client: sha256(`${host} client ${games}`).slice(0, 12) };
    const serverSeedHash = sha256(seeds.seed);
    await ask('/api/seeds', {}, { serverSeedHash });
    await ask('/api/client-seed', { clientSeed: seeds.client }, { clientSeed: seeds.client });
    for (let nonce = 0; nonce < bets; nonce++) {
      const roll = rule(seeds, nonce);
      await ask('/api/bet', { amount: 1 }, { serverSeedHash, nonce, roll: nonce === rigged ? shifted(roll) : roll });
    }
    await ask('/api/reveal', {}, { serverSeedHash, serverSeed: seeds.seed });
  }
  return { page, play };
}

const panelOf = (popup) => popup.getByRole('region', { name: 'Search for the rule' });

test('finds how a site rolls, verifies its next game and catches a rigged roll', async ({ extension }) => {
  test.slow();
  const { page, play } = await sit(extension, 'found.test', RULES.dice);
  await play(2);
  const popup = await extension.openPopup(page);
  await expect(panelOf(popup)).toContainText('About 3 more rounds to find how this site rolls');
  await expectAccessible(popup, 'search-too-few');

  await play(6);
  await expect(verdictOf(popup)).toHaveText('Reproduced', SEARCH);
  await expect(popup.getByRole('region', { name: 'Found how this site rolls' })).toContainText('HMAC-SHA');
  await expect(panelOf(popup)).toHaveCount(0);
  await expectAccessible(popup, 'search-found');

  await play(4);
  await expect(verdictOf(popup)).toHaveText('Verified');
  await play(4, 1);
  await expect(verdictOf(popup)).toHaveText('Mismatch');
  const verdicts = (await extension.storedEntries(page.url())).map(({ audit }) => audit.verdict);
  expect(verdicts.toSorted()).toEqual(['mismatch', 'reproduced', 'reproduced', 'verified']);
});

test('a search can be stopped and started again, outlives its worker, and says when it found nothing', async ({
  extension,
}) => {
  test.slow();
  const { page, play } = await sit(extension, 'unfound.test', RULES.outOfReach);
  await play(0);
  const popup = await extension.openPopup(page);
  const panel = panelOf(popup);
  await play(8);
  await expect(panel).toContainText(/[\d,]+ rules tried/);
  await panel.getByRole('button', { name: 'Stop' }).click();
  await expect(panel).toContainText('You stopped the search');
  await expect.poll(() => extension.control.evaluate(() => chrome.storage.session.get('search'))).toEqual({});
  await expectAccessible(popup, 'search-stopped');

  await panel.getByRole('button', { name: 'Search again' }).click();
  await expect(panel.getByRole('progressbar')).toHaveAttribute('value');
  await extension.stopWorker();
  await expectAccessible(popup, 'search-running');
  // Anything that the page sends starts the worker again.
  await page.evaluate(() => fetch('/api/reveal', { method: 'POST' }));
  await expect(panel).toContainText('Could not find how this site rolls', SEARCH);
  await expect(panel).toContainText('The search runs again after 8 more rounds');
  await expect(verdictOf(popup)).toHaveText('Incomplete');
  await expectAccessible(popup, 'search-in-vain');
});
