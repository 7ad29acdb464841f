import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { hashOf, newSeed } from '../../scripts/practice-table/fairness';
import { fileOf, newPair } from '../fixtures/rounds';
import { expect, test } from '../harness';
import { expectAccessible } from '../harness/popup';
import { makeAuthority } from '../harness/time-stamp-authority';
import { choose, click, field, openTab, pickScheme, rowsOf, verdictOf } from './history-page';

const storage = (extension) => extension.control.evaluate(() => chrome.storage.local.get());
const granted = async (extension) => (await extension.control.evaluate(() => chrome.permissions.getAll())).origins;

test('the first run plays an honest and two rigged samples, and stores none', async ({ extension }) => {
  const page = await openTab(extension, 'welcome');
  await expectAccessible(page, 'welcome');
  await click(page, 'Try an honest game');
  await expect(verdictOf(page)).toHaveText('Verified');
  await click(page, 'Try a swapped seed');
  await expect(page.locator('[data-code=seed-mismatch]')).toBeVisible();
  await click(page, 'Try a rigged hand');
  await expect(page.locator('.deck .card.differs')).toHaveCount(2);
  await expect(verdictOf(page)).toHaveText('Mismatch');
  await expectAccessible(page, 'welcome-sample');
  expect(await extension.storedEntries()).toEqual([]);
  expect(await page.evaluate(() => chrome.runtime.getManifest().chrome_url_overrides)).toBeUndefined();
});

test('a crash round is checked, walked to its end, and leaves a checkpoint for the next', async ({ extension }) => {
  const [chain, salt] = [[newSeed()], newSeed()];
  while (chain.length <= 100_001) chain.push(hashOf(chain.at(-1)));
  const bust = (hash) => {
    const x = Number.parseInt(createHmac('sha256', salt).update(hash, 'hex').digest('hex').slice(0, 13), 16) / 2 ** 52;
    return Math.max(1, Math.floor(99 / (1 - x)) / 100).toFixed(2);
  };
  const page = await openTab(extension, 'check/crash');
  await pickScheme(page, 'bustabit up to');
  await field(page, 'Round’s hash').fill(chain[1]);
  await field(page, 'Salt').fill(salt);
  await field(page, 'Multiplier').fill(bust(chain[1]));
  await expect(verdictOf(page)).toHaveText('Incomplete');
  await expect(rowsOf(page, 'Rounds before').nth(1)).toHaveText(`2 back${chain[3]}${bust(chain[3])}×`);

  await click(page, 'Walk to the end of the chain');
  await expect(page.getByText(/of at most 20,000,000 links/)).toBeVisible();
  await click(page, 'Cancel');
  await expect(page.getByText('Walking the chain was cancelled.')).toBeVisible();
  expect((await storage(extension)).checkpoints).toBeUndefined();

  await field(page, 'End of the chain').fill(chain.at(-1));
  await click(page, 'Walk to the end of the chain');
  await expect(page.getByText('100,000 links from the end that you entered')).toBeVisible();
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await expectAccessible(page, 'crash');

  // A count that no real walk could give shows that the next round stops at the checkpoint.
  const [checkpoint] = (await storage(extension)).checkpoints;
  expect(checkpoint).toMatchObject({ hash: chain[2], links: 99_999, end: chain.at(-1) });
  await page.evaluate((kept) => chrome.storage.local.set({ checkpoints: [{ ...kept, links: 7_000_000 }] }), checkpoint);
  await field(page, 'Round’s hash').fill(chain[0]);
  await expect(page.getByText('links from the end')).toHaveCount(0);
  await click(page, 'Walk to the end of the chain');
  await expect(page.getByText('7,000,002 links from')).toBeVisible();
});

test('another operator’s crash round is a question, with the operator that gives it', async ({ extension }) => {
  // Stake's published salt and rule.
  const salt = '0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4';
  const hash = hashOf('a round of another chain');
  const word = createHmac('sha256', hash).update(salt).digest().readUInt32BE(0);
  const page = await openTab(extension, 'check/crash');
  await field(page, 'Round’s hash').fill(hash);
  await field(page, 'Multiplier').fill((Math.floor((99 * 2 ** 32) / (word + 1)) / 100).toFixed(2));
  await expect(page.getByText('Is this the right site?')).toBeVisible();
  await expect(verdictOf(page)).toHaveCount(0);
  await expectAccessible(page, 'crash-question');
  await page.getByRole('button', { name: 'Choose that' }).first().click();
  await expect(verdictOf(page)).toHaveText('Incomplete');
});

test('a recipe is described, tried, saved, shared, loaded and removed', async ({ extension }) => {
  const { serverSeed, commitment, clientSeed } = newPair();
  const word = createHmac('sha512', serverSeed).update(`${clientSeed}-4`).digest().readUInt32BE(0);
  const roll = word % 1_000_000;
  const page = await openTab(extension, 'check/recipe');
  await field(page, 'Name').fill('own/million');
  await field(page, 'Message').fill('{client}-{nounce}');
  await expect(page.getByText(/^message: use/)).toBeVisible();
  await field(page, 'Message').fill('{client}-{nonce}');
  await field(page, 'Draw').selectOption('Remainder');
  await field(page, 'Range').fill('1000000');
  await field(page, 'Decimal places').fill('');
  const round = {
    Commitment: commitment,
    'Server seed': serverSeed,
    'Client seed': clientSeed,
    Nonce: 4,
    Outcome: roll,
  };
  for (const [label, value] of Object.entries(round)) await field(page, label).fill(String(value));
  await field(page, 'Site').fill('dice.test/play?token=1');
  await expect(verdictOf(page)).toHaveText(/Mismatch|Incomplete/);
  await expect(page.getByRole('button', { name: 'Save for this site' })).toBeDisabled();
  await field(page, 'Hash').selectOption('SHA-512');
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await click(page, 'Save for this site');
  await expect(page.getByText('own/million is saved')).toBeVisible();
  await expectAccessible(page, 'recipe');
  const shared = readFileSync(await extension.download(() => click(page, 'Share as a file')), 'utf8');
  expect((await storage(extension)).settings.recipes).toEqual({ 'https://dice.test': [JSON.parse(shared)] });

  await page.reload();
  await expect(field(page, 'Message')).toHaveValue('{client}-{nonce}');
  await field(page, 'Site').fill('dice.test');
  await field(page, 'Range').fill('999999');
  await field(page, 'Outcome').fill(String(word % 999_999));
  await expect(verdictOf(page)).toHaveText('Reproduced');
  await click(page, 'Save for this site');
  await expect(page.getByRole('alert')).toContainText('dice.test has another recipe named own/million.');
  await expectAccessible(page, 'recipe-clash');
  expect((await storage(extension)).settings.recipes).toEqual({ 'https://dice.test': [JSON.parse(shared)] });
  await choose(page, fileOf('million.json', shared));
  await expect(field(page, 'Range')).toHaveValue('1000000');
  await page.getByRole('link', { name: 'Paste or type' }).click();
  await pickScheme(page, 'million');
  for (const [label, value] of Object.entries(round)) await field(page, label).fill(String(value));
  await expect(verdictOf(page)).toHaveText('Reproduced');

  await page.getByRole('link', { name: 'Settings' }).click();
  await click(page, 'Remove: own/million for dice.test');
  await click(page, 'Remove');
  await expect.poll(async () => (await storage(extension)).settings.recipes).toEqual({});
});

test('a service’s host is granted without being watched, and given back', async ({ extension }) => {
  const authority = makeAuthority();
  await extension.enable('https://cards.test');
  await extension.allow('https://stamps.test');
  const page = await openTab(extension, 'settings');
  const sites = page.getByRole('region', { name: 'Enabled sites' }).locator('.item > span');
  await expect(page.getByText('Off.')).toBeVisible();
  await field(page, 'Authority’s address').fill('stamps');
  await click(page, 'Turn on time-stamps');
  await expect(page.getByText('not a web address')).toBeVisible();
  await field(page, 'Authority’s address').fill('https://stamps.test/tsr');
  await click(page, 'Turn on time-stamps');
  await expect(page.getByText('On, using')).toBeVisible();
  expect(await granted(extension)).toContain('https://stamps.test/*');
  await expect(sites).toHaveText(['https://cards.test']);
  await extension.untilWatching('https://stamps.test', false);

  await page.getByText('Roots that you trust').click();
  await field(page, 'Root certificate in PEM form').fill('no certificate');
  await click(page, 'Trust this root');
  await expect(page.getByText('holds no certificate')).toBeVisible();
  await choose(
    page.getByRole('region', { name: 'Time-stamps' }),
    fileOf('root.pem', `-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n${authority.rootPem}`),
  );
  await expect(page.getByText('test-root')).toBeVisible();
  expect((await storage(extension)).settings.timeStampRoots).toEqual([authority.rootPem.trim()]);
  authority.close();
  await expectAccessible(page, 'settings');

  await click(page, 'Turn off time-stamps');
  await expect.poll(() => granted(extension)).toEqual(['https://cards.test/*']);

  // A site that is enabled stays so, both while it is the service and afterwards.
  await field(page, 'RPC address').fill('https://cards.test/rpc');
  await click(page, 'Save address');
  await click(page, 'Forget address');
  await expect(page.getByText('None is set.')).toBeVisible();
  await click(page, 'Turn off: https://cards.test');
  await expect(sites).toHaveCount(0);
  expect(await granted(extension)).toEqual([]);
});

test('a look-up that fails says why', async ({ extension }) => {
  await extension.allow('https://rpc.test');
  await extension.serve('rpc.test', () => ({ json: { jsonrpc: '2.0', id: 1, result: null } }));
  const page = await openTab(extension, 'check/chain');
  await field(page, 'RPC address').fill('https://rpc.test');
  await field(page, 'Contract').fill(`0x${'1'.repeat(40)}`);
  await field(page, 'Transaction').fill(`0x${newSeed()}`);
  await click(page, 'Look up');
  await expect(page.getByText('does not know the transaction')).toBeVisible();
  await expectAccessible(page, 'lookup');
});
