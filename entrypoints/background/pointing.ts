import { type Browser, browser } from 'wxt/browser';
import { emptyVisit } from '../../core/model/site-state';
import { patternOf } from '../../core/store/hosts';
import { NOT_A_HASH } from '../../core/ui/sentences/background';
import { CONTEXT_MENU_TITLE } from '../../core/ui/sentences/toolbar';
import { fileReadings, type Source } from './readings';
import { Update } from './update';
import { inTurn } from './writer';

export async function createMenu(): Promise<void> {
  await browser.contextMenus.removeAll();
  const documentUrlPatterns = ['http://*/*', 'https://*/*'];
  browser.contextMenus.create({
    id: 'commitment',
    title: CONTEXT_MENU_TITLE,
    contexts: ['selection'],
    documentUrlPatterns,
  });
}

/** The one hash in a selection, which may have caught its label or been wrapped over lines. */
function hashIn(selection: string): string | undefined {
  const find = (text: string): string[] => text.match(/(?<![0-9a-f])(?:[0-9a-f]{64}){1,2}(?![0-9a-f])/gi) ?? [];
  const whole = find(selection);
  const [hash, ...others] = whole.length > 0 ? whole : find(selection.replace(/\s/g, ''));
  return others.length === 0 ? hash?.toLowerCase() : undefined;
}

/** Saves the hash that the user has selected as a commitment of the page's site. */
export async function savePointed(
  { selectionText, frameUrl, pageUrl }: Browser.contextMenus.OnClickData,
  tab: Browser.tabs.Tab | undefined,
): Promise<void> {
  const url = [frameUrl, pageUrl].find((url) => url !== undefined && patternOf(url));
  const commitment = hashIn(selectionText ?? '');
  if (url === undefined || tab?.id === undefined) return;
  const tabId = tab.id;
  if (commitment === undefined) {
    const notice = (text: string): void => alert(text);
    await browser.scripting.executeScript({ target: { tabId }, func: notice, args: [NOT_A_HASH] });
    return;
  }
  const source: Source = { origin: new URL(url).origin, tab: tabId, top: URL.parse(pageUrl ?? '')?.origin };
  await inTurn(async (): Promise<void> => {
    const update = await Update.open(source.origin);
    const time = Date.now();
    const visit = emptyVisit(`${source.origin} pointed ${tabId}`, tabId, ++update.transaction.site.seq, time);
    await fileReadings(
      update,
      visit,
      [{ tick: 0, time, direction: 'shown', statements: [{ commitment }] }],
      source,
      'user',
    );
  });
}
