import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext, Page } from '@playwright/test';
import { bundle } from './bundle';
import { connectAgain, launchChromium } from './chromium';
import { until } from './wait';

const patternOf = (url: string) => `${new URL(url).protocol}//${new URL(url).hostname}/*`;

/** Chromium with the built extension, as shipped, in a profile of its own. */
export class Extension {
  context: BrowserContext;
  id: string;
  /** An idle page of the extension's origin, where `chrome.*` can be called without waking the worker. */
  control: Page;
  /** chrome://extensions, kept open because it is slow to load. */
  manager: Page;
  readonly profile = mkdtempSync(join(tmpdir(), 'fair-witness-'));
  private tabIds = new WeakMap<Page, number>();
  private connections = [];

  private constructor(private options) {}

  /** `path`: another copy of the build to load. */
  static async launch(options: { path?: string } = {}) {
    const extension = new Extension(options);
    try {
      await extension.start();
      // The welcome tab takes the focus when it opens, so no test may begin before it has.
      await until('the welcome tab', () => extension.context.pages().length > 2);
    } catch (error) {
      await extension.close();
      throw error;
    }
    return extension;
  }

  private async start() {
    this.context = await launchChromium(this.profile, this.options);
    const worker = await until('the extension to load', () => this.context.serviceWorkers()[0]);
    this.id = new URL(worker.url()).host;
    this.control = await this.open(this.url('manifest.json'));
  }

  url(path: string) {
    return `chrome-extension://${this.id}/${path}`;
  }

  async open(url: string) {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  openHistory(hash = '') {
    return this.open(this.url(`app.html#${hash.replace(/^#/, '')}`));
  }

  /** Answers every request to `host`. The handler gets the Request and returns an HTML string or `route.fulfill` options. */
  async serve(host: string, handler) {
    await this.context.route(
      (url) => url.hostname === host,
      async (route) => {
        const reply = await handler(route.request());
        const html = { contentType: 'text/html; charset=utf-8', body: reply };
        await route.fulfill(typeof reply === 'string' ? html : (reply ?? { status: 404 }));
      },
    );
  }

  private async manage() {
    if (!this.manager || this.manager.isClosed()) this.manager = await this.open('chrome://extensions');
  }

  /** Says yes beforehand to the browser's prompt for this host, which no test can click. */
  async allow(url: string) {
    await this.manage();
    await this.manager.evaluate(
      ([id, host]) => chrome.developerPrivate.addHostPermission(id, host),
      [this.id, patternOf(url)],
    );
  }

  /** Enables a site, and waits until pages opened from now on get the content scripts. */
  async enable(url: string) {
    await this.allow(url);
    await this.control.evaluate((host) => chrome.permissions.request({ origins: [host] }), patternOf(url));
    await this.untilWatching(url, true);
  }

  /** Enables the page's site as a player does. The page still needs its reload. */
  async enableFromPopup(page: Page) {
    await this.allow(page.url());
    const popup = await this.openPopup(page);
    await popup.getByRole('button', { name: 'Enable on this site' }).click();
    await this.untilWatching(page.url(), true);
    return popup;
  }

  async disable(url: string) {
    await this.control.evaluate((host) => chrome.permissions.remove({ origins: [host] }), patternOf(url));
    await this.untilWatching(url, false);
  }

  untilWatching(url: string, wanted: boolean) {
    return until(`the content scripts to be ${wanted ? 'registered for' : 'removed from'} ${url}`, async () => {
      const scripts = await this.control.evaluate(() => chrome.scripting.getRegisteredContentScripts());
      return scripts.filter(({ matches }) => matches.includes(patternOf(url))).length === (wanted ? 2 : 0);
    });
  }

  async tabId(page: Page) {
    if (!this.tabIds.has(page)) {
      await page.bringToFront();
      const [tab] = await this.control.evaluate(() => chrome.tabs.query({ active: true, lastFocusedWindow: true }));
      this.tabIds.set(page, tab.id);
    }
    return this.tabIds.get(page);
  }

  async tooltip(page: Page): Promise<string> {
    return this.control.evaluate((tabId) => chrome.action.getTitle({ tabId }), await this.tabId(page));
  }

  async badge(page: Page): Promise<string> {
    return this.control.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), await this.tabId(page));
  }

  /** Clicks the toolbar button on this page's tab. */
  async clickButton(page: Page) {
    await this.closePopup();
    await page.bringToFront();
    const session = await this.context.browser().newBrowserCDPSession();
    const { targetInfos } = await session.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const tab = targetInfos.find(({ url, embedderData }) => url === page.url() && embedderData?.tabActive !== false);
    await session.send('Extensions.triggerAction', { id: this.id, targetId: tab.targetId });
    return session;
  }

  /** Clicks the toolbar button, and returns the real popup. */
  async openPopup(page: Page): Promise<Page> {
    const session = await this.clickButton(page);
    const isPopup = (url) => url.startsWith(this.url('popup.html'));
    await until('the popup', async () =>
      (await session.send('Target.getTargets')).targetInfos.some((t) => isPopup(t.url)),
    );
    await session.detach();
    const connection = await connectAgain(this.profile);
    this.connections.push(connection);
    return until('the popup’s page', () =>
      connection
        .contexts()[0]
        .pages()
        .find((each) => isPopup(each.url())),
    );
  }

  async closePopup() {
    for (const connection of this.connections.splice(0)) await connection.close();
    await this.control.evaluate(() => {
      for (const view of chrome.extension.getViews({ type: 'popup' })) view.close();
    });
    await until('the popup to close', () =>
      this.control.evaluate(() => chrome.extension.getViews({ type: 'popup' }).length === 0),
    );
  }

  /** Runs `start`, and returns the path of the file that it downloads. It works from the popup too. */
  async download(start) {
    const folder = mkdtempSync(join(this.profile, 'download-'));
    const session = await this.context.browser().newBrowserCDPSession();
    let done = false;
    session.on('Browser.downloadProgress', ({ state }) => {
      done = state === 'completed';
    });
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder, eventsEnabled: true });
    await start();
    await until('the download', () => done);
    await session.detach();
    return join(folder, readdirSync(folder)[0]);
  }

  /** Makes a module of the project available in `control`, as `globalThis[name]`. */
  async load(file: string, name: string) {
    if (await this.control.evaluate((key) => key in globalThis, name)) return;
    await this.control.evaluate(await bundle(file, name));
  }

  /** Stored series with their audits and without their events, newest first. `url`: only that site's. */
  async storedEntries(url?: string) {
    await this.load('core/store/read.ts', 'store');
    return this.control.evaluate((origin) => store.listEntries({ origin }), url && new URL(url).origin);
  }

  /** As {@link storedEntries}, each with its `events` too. */
  async storedSeries(url?: string) {
    const entries = await this.storedEntries(url);
    return this.control.evaluate(
      (all) => Promise.all(all.map(async (entry) => ({ ...entry, ...(await store.loadSeries(entry.id)) }))),
      entries,
    );
  }

  async stopWorker() {
    const session = await this.context.newCDPSession(this.control);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await session.detach();
  }

  /** Loads the extension's folder again, as an update does. Sites' tabs stay open. */
  async reload() {
    await this.manage();
    await this.manager.evaluate(async (id) => {
      await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
      await chrome.developerPrivate.reload(id, { failQuietly: true, populateErrorForUnpacked: true });
    }, this.id);
    this.control = await until('the extension to load', () => this.open(this.url('manifest.json')).catch(() => null));
  }

  /** Starts the browser again on the same profile. Pages and routes are gone. `kill`: no time to save anything. */
  async restart({ kill = false } = {}) {
    if (kill) {
      const session = await this.context.browser().newBrowserCDPSession();
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      const closed = this.context.waitForEvent('close');
      process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
      await closed;
    }
    await this.context.close();
    await this.start();
  }

  async close() {
    await this.context?.close();
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
