import { expect, test } from '../harness';
import { launchFirefox } from '../harness/firefox';
import { verdictOf } from '../harness/popup';
import { expectTooltip } from '../harness/table';
import { playIndirect, startIndirectTable } from './indirect-table';

let table = null;
test.beforeAll(async () => {
  table = await startIndirectTable();
});
test.afterAll(() => table.close());

const GAMES = [
  ['honest', expect.stringMatching(/^(?:reproduced|verified)$/), 2],
  ['honest', 'verified', 2],
  ['late', 'reproduced', 2],
  ['stacked', 'mismatch', 1],
];

async function playAll(page, entries) {
  const expected = [];
  for (const [mode, verdict, matched] of GAMES) {
    await playIndirect(page, mode);
    expected.unshift({ verdict, rounds: { matched, mismatched: 2 - matched, unchecked: 0 } });
    await expect.poll(async () => (await entries()).map(({ audit }) => audit)).toMatchObject(expected);
  }
}

for (const [via, how] of Object.entries({
  worker: 'whose socket is in a worker',
  shared: 'whose socket is in a shared worker',
  port: 'that transfers bytes through a port',
  stored: 'that keeps its state in localStorage',
  assigned: 'that assigns to sessionStorage',
})) {
  test(`a game ${how} passes, unless its hash is late or its hand stacked`, async ({ extension, page }) => {
    const url = table.url(via);
    await extension.enable(url);
    await page.goto(url);
    await playAll(page, () => extension.storedEntries(url));
    await expectTooltip(extension, page, 'Mismatch');
  });
}

for (const via of ['port', 'stored']) {
  test(`in Firefox, the ${via} game gets the same verdicts`, async () => {
    const firefox = await launchFirefox();
    try {
      await firefox.enable();
      const tab = await firefox.browser.newPage();
      await tab.goto(table.url(via, '127.0.0.1'));
      await playAll(tab, firefox.storedEntries);
    } finally {
      await firefox.browser.close();
    }
  });
}

test('a stored seed and deck are no spoiler, and a second tab tells nothing twice', async ({ extension, page }) => {
  const url = table.url('stored', 'two-tabs.test');
  await extension.enable(url);
  await extension.open(url);
  await page.goto(url);
  await page.bringToFront();
  await playIndirect(page, 'honest', async ({ serverSeed }) => {
    await expectTooltip(extension, page, 'Waiting');
    const popup = await extension.openPopup(page);
    await expect(verdictOf(popup)).toHaveText('Waiting');
    await expect(popup.getByText(/^Hand 2/).first()).toBeVisible();
    expect(await popup.locator('.card').count()).toBeLessThanOrEqual(13);
    expect(JSON.stringify(await extension.storedSeries(url))).not.toContain(serverSeed);
    await extension.closePopup();
  });
  await expectTooltip(extension, page, '(?:Reproduced|Verified)');
  expect(await extension.storedEntries(url)).toMatchObject([{ audit: { rounds: { matched: 2, unchecked: 0 } } }]);
});

/** What a page can tell of its workers, ports and storage. */
async function probe() {
  const seen = [];
  const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => postMessage(data)'])));
  const echo = (...args) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(...args);
    });
  const refusal = (work) => Promise.resolve().then(work).then(String, String);
  const spy = (name, value) => ({ enumerable: true, get: () => seen.push(name) && value });
  const buffer = new Uint8Array([1, 2, 3]).buffer;
  const message = Object.defineProperties({ buffer, map: new Map([['a', 1n]]) }, { secret: spy('getter', 5) });
  message.self = message;
  Object.defineProperty(Object.prototype, 'toJSON', { configurable: true, get: () => void seen.push('toJSON') });
  const back = await echo(message, Object.defineProperty({}, 'transfer', spy('transfer', [buffer])));
  delete Object.prototype.toJSON;
  seen.push(buffer.byteLength, [...new Uint8Array(back.buffer)], back.secret, back.self === back);
  seen.push(await refusal(() => echo(new Proxy({}, { ownKeys: () => seen.push('trap') && [] }))));
  seen.push(await refusal(() => echo()), await refusal(() => echo(() => 1)));

  const { port1, port2 } = new MessageChannel();
  worker.onmessage = null;
  worker.postMessage('', [port2]);
  seen.push(await refusal(() => port1.postMessage(1, [port1])));

  localStorage.setItem('key', { toString: () => seen.push('toString') && 'text' });
  seen.push(localStorage.key.length, localStorage.getItem('key'), Object.keys(localStorage));
  for (const native of [
    Worker,
    SharedWorker,
    MessageChannel,
    worker.postMessage,
    port1.postMessage,
    localStorage.setItem,
  ])
    seen.push([native.name, native.length, /native code/.test(native)]);
  seen.push(worker.constructor === Worker, Object.keys(Worker.prototype), Object.keys(Storage.prototype));
  return seen;
}

test('a page cannot tell that its workers and storage are watched', async ({ extension, page }) => {
  const [plain, watched] = ['plain.test', 'watched.test'].map((host) => table.url('stored', host));
  await extension.enable(watched);
  await page.goto(plain);
  const expected = await page.evaluate(probe);
  expect(expected.slice(0, 4)).toEqual(['transfer', 'getter', 0, [1, 2, 3]]);
  await page.goto(watched);
  expect(await page.evaluate(probe)).toEqual(expected);
});
