import { type Browser, browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { DECODERS_WANTED } from '../../core/decode/wire';
import { CaptureMessage, Command } from '../../core/model/messages';
import { dropVisitsBefore } from '../../core/store/records';
import { writeTab } from '../../core/store/session';
import { onSettingsChange } from '../../core/store/settings';
import { collectParcels, receiveBatch } from './capture';
import { obey } from './commands';
import { injectDecoders } from './decoders';
import { judgeStale } from './judging';
import { createMenu, savePointed } from './pointing';
import { rebuildAll } from './rebuild';
import { reconcileScripts } from './registration';
import { startSearching } from './searching';
import { followNavigation } from './tabs';
import { retryTimeStamps } from './time-stamps';
import { refreshToolbar } from './toolbar';
import { inTurn } from './writer';

const VISIT_AGE_MS = 14 * 24 * 3_600_000;

function route(message: unknown, sender: Browser.runtime.MessageSender): Promise<unknown> | undefined {
  // Only the extension's own pages may give commands. A content script lives in a site's process.
  if (sender.url?.startsWith(browser.runtime.getURL('/'))) {
    const { data, error } = Command.safeParse(message);
    return data ? obey(data) : Promise.resolve({ ok: false, error: error.message });
  }
  if (message === DECODERS_WANTED) return injectDecoders(sender);
  const batch = CaptureMessage.safeParse(message).data;
  return batch && receiveBatch(batch, sender);
}

function followHosts(): Promise<unknown> {
  return Promise.all([reconcileScripts(), inTurn(() => refreshToolbar('all'))]);
}

/** Registered scripts and the button's state do not outlive an update or a restart. */
async function start(): Promise<void> {
  await Promise.all([followHosts(), createMenu()]);
  await inTurn(() => dropVisitsBefore(Date.now() - VISIT_AGE_MS));
}

export default defineBackground({
  type: 'module',
  main(): void {
    browser.runtime.onMessage.addListener(route);
    collectParcels();
    judgeStale();
    startSearching();
    void retryTimeStamps();
    browser.runtime.onStartup.addListener(start);
    browser.runtime.onInstalled.addListener(async ({ reason }): Promise<void> => {
      await start();
      if (reason === 'install') await browser.tabs.create({ url: '/app.html#welcome' });
      if (reason === 'update') await rebuildAll();
    });
    browser.permissions.onAdded.addListener(followHosts);
    browser.permissions.onRemoved.addListener(followHosts);
    onSettingsChange(followHosts);
    onSettingsChange(() => retryTimeStamps());
    browser.contextMenus.onClicked.addListener(savePointed);
    browser.tabs.onUpdated.addListener((tabId, { status }, tab): void => {
      if (status) void inTurn(() => followNavigation(tabId, status, tab));
    });
    browser.tabs.onRemoved.addListener((tabId): void => void inTurn(() => writeTab(tabId, undefined)));
  },
});
