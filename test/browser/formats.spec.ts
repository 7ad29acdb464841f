import { gameOf } from '../formats/game';
import { startServers, takeSteps } from '../formats/servers';
import { expect, test } from '../harness';
import { launchFirefox } from '../harness/firefox';

const WAYS = {
  attachments: 'socket.io with binary attachments',
  polling: 'socket.io with binary attachments, by polling',
  packed: 'socket.io with its MessagePack parser',
  messages: 'Colyseus room messages',
  state: 'Colyseus state patches',
  action: 'server actions',
  html: 'HTML fragments that the page then shows',
  xhr: 'gzipped CBOR over XHR, asked for with a blob',
  grpc: 'streamed gRPC-web',
};

let site = null;
test.beforeAll(async () => {
  site = await startServers();
});
test.afterAll(() => site.close());

/** Plays a game in a new document, and waits for its verdict. */
async function expectGame(page, entries, path, verdict, { skip = 0, name = '' } = {}) {
  const steps = gameOf(`${path} ${verdict} ${name}`, { stacked: verdict === 'mismatch' });
  site.expect(steps);
  await page.goto(site.origin + path);
  await takeSteps(page, steps.slice(skip));
  const { serverSeed } = steps.at(-1).answer;
  const rounds = verdict === 'mismatch' ? { matched: 1, mismatched: 1 } : { matched: 2, mismatched: 0 };
  await expect(async () => {
    const audit = (await entries()).find((entry) => entry.audit.serverSeed === serverSeed)?.audit;
    expect(audit, JSON.stringify(audit?.findings)).toMatchObject({
      verdict: expect.stringMatching(`^(${verdict})$`),
      rounds,
    });
  }).toPass({ timeout: 15_000, intervals: [50, 100, 250] });
}

async function expectGames(page, entries, path, options?) {
  for (const verdict of ['reproduced|verified', 'verified', 'mismatch'])
    await expectGame(page, entries, path, verdict, options);
}

for (const [via, name] of Object.entries(WAYS)) {
  test(`${name}: honest games are verified, and a stacked hand is caught`, async ({ extension, page }) => {
    await extension.enable(site.origin);
    await expectGames(page, () => extension.storedEntries(), `/?via=${via}`);
  });
}

test('a commitment in a page’s inline flight data comes before the first bet', async ({ extension, page }) => {
  await extension.enable(site.origin);
  await expectGames(page, () => extension.storedEntries(), '/inline', { skip: 1 });
});

test('the decoders are loaded only where they are needed, and the page cannot see them', async ({
  extension,
  page,
}) => {
  await extension.enable(site.origin);
  const areLoaded = async () =>
    extension.control.evaluate(
      async (tabId) => {
        const func = () => Symbol.for('fair-witness:decoders') in globalThis;
        const look = async (world) =>
          (await chrome.scripting.executeScript({ target: { tabId }, world, func }))[0].result;
        return { isolated: await look('ISOLATED'), page: await look('MAIN') };
      },
      await extension.tabId(page),
    );

  await expectGame(page, () => extension.storedEntries(), '/?via=json', 'reproduced|verified');
  expect(await areLoaded()).toEqual({ isolated: false, page: false });
  // The background must be woken to give them.
  await extension.stopWorker();
  await expectGame(page, () => extension.storedEntries(), '/?via=xhr', 'verified', { name: 'again' });
  expect(await areLoaded()).toEqual({ isolated: true, page: false });
});

test('in Firefox, each kind of decoder works', async () => {
  test.slow();
  const firefox = await launchFirefox();
  try {
    await firefox.enable();
    const page = await firefox.browser.newPage();
    await expectGames(page, firefox.storedEntries, '/inline', { skip: 1 });
    for (const via of Object.keys(WAYS))
      await expectGame(page, firefox.storedEntries, `/?via=${via}`, 'reproduced|verified');
  } finally {
    await firefox.browser.close();
  }
});
