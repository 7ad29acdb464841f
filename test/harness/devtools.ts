// Has real browsers record a page's traffic as HAR. `play` gets the page, which is still blank.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findChromium, findFirefox } from '../../scripts/setup/browsers.js';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

async function inChromium(options, use) {
  const folder = mkdtempSync(join(tmpdir(), 'recording-'));
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: findChromium(),
    ...options(folder),
  });
  try {
    return await use(context, folder);
  } finally {
    await context.close();
    rmSync(folder, { recursive: true });
  }
}

export const recordWithPlaywright = (play) =>
  inChromium(
    (folder) => ({ args: OFFLINE, recordHar: { path: join(folder, 'play.har') } }),
    async (context, folder) => {
      await play(await context.newPage());
      await context.close();
      return readFileSync(join(folder, 'play.har'), 'utf8');
    },
  );

/** Opens Chromium's own developer tools on the page, and runs the code behind their "Export HAR" button. */
export const recordWithChromeTools = (play) =>
  inChromium(
    () => ({ args: [...OFFLINE, '--remote-debugging-port=0', '--remote-allow-origins=devtools://devtools'] }),
    async (context, folder) => {
      const [page, tools] = [await context.newPage(), await context.newPage()];
      const [port] = readFileSync(join(folder, 'DevToolsActivePort'), 'utf8').split('\n');
      const { targetInfo } = await (await context.newCDPSession(page)).send('Target.getTargetInfo');
      const socket = `127.0.0.1:${port}/devtools/page/${targetInfo.targetId}`;
      await tools.goto(`devtools://devtools/bundled/devtools_app.html?panel=network&ws=${socket}`);
      await tools.getByText(/recording network activity/i).waitFor();
      await tools.getByText(/^(?:Preserve|Keep) log$/).click();
      await play(page);
      return tools.evaluate(`(async () => {
        const { Writer } = await import('./models/har/har.js');
        const { NetworkLog } = await import('./models/logs/logs.js');
        const { Progress } = await import('./core/common/common.js');
        let text = '';
        const file = { write: async (piece) => { text += piece; } };
        await Writer.Writer.write(file, NetworkLog.NetworkLog.instance().requests(), { sanitize: false }, new Progress.Progress());
        return text;
      })()`);
    },
  );

/** Opens Firefox's network monitor on the page, and takes the HAR that its exporter builds. */
export async function recordWithFirefoxTools(play) {
  const args = ['--remote-allow-system-access'];
  const extraPrefsFirefox = { 'devtools.netmonitor.persistlog': true };
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    args,
    extraPrefsFirefox,
  });
  try {
    const page = await browser.newPage();
    const send = async (method, params) => (await browser.connection.send(method, params)).result;
    const [window] = (await send('browsingContext.getTree', { 'moz:scope': 'chrome' })).contexts;
    async function inWindow(expression) {
      const done = await send('script.evaluate', {
        expression,
        target: { context: window.context },
        awaitPromise: true,
      });
      if (done.type !== 'success') throw new Error(done.exceptionDetails.text);
      return done.result.value;
    }
    await inWindow(`(async () => {
      const { require } = ChromeUtils.importESModule('resource://devtools/shared/loader/Loader.sys.mjs');
      const { gDevTools } = require('devtools/client/framework/devtools');
      window.recordingTools = await gDevTools.showToolboxForTab(gBrowser.selectedTab, { toolId: 'netmonitor' });
    })()`);
    await play(page);
    return await inWindow('recordingTools.getHARFromNetMonitor().then((log) => JSON.stringify({ log }, null, 2))');
  } finally {
    await browser.close();
  }
}
