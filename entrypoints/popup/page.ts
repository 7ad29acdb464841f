import '../../core/model/zod';
import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { isEnabled, patternOf } from '../../core/store/hosts';
import type { PopupState, Site } from '../../core/ui/popup/state';

const MOST_FRAMES = 4;

const Survey = z.object({ url: z.string(), frames: z.array(z.object({ url: z.string(), area: z.number() })) });

/** Runs in each frame of the page that the extension may touch, so it can use nothing from this module. */
function survey(): z.infer<typeof Survey> {
  const framesIn = (root: ParentNode): HTMLIFrameElement[] =>
    [...root.querySelectorAll('*')].flatMap((element) => {
      if (element instanceof HTMLIFrameElement) return element;
      return element.shadowRoot ? framesIn(element.shadowRoot) : [];
    });
  // A game needs room. Smaller frames are trackers, buttons and banners.
  const large = framesIn(document).filter((frame) => frame.offsetWidth >= 200 && frame.offsetHeight >= 120);
  return {
    url: location.href,
    frames: large.map((frame) => ({ url: frame.src, area: frame.offsetWidth * frame.offsetHeight })),
  };
}

/** The address is empty where the browser withholds it. */
export async function activeTab(): Promise<{ id?: number; url: string; status?: string }> {
  const [{ id, url = '', status } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
  return { id, url, status };
}

async function isListening(tabId: number, frameId: number): Promise<boolean> {
  return (await browser.tabs.sendMessage(tabId, { type: 'ping' }, { frameId }).catch(() => false)) === true;
}

async function otherSites(top: string, frames: z.infer<typeof Survey>['frames']): Promise<Site[]> {
  const urls = frames.toSorted((a, b) => b.area - a.area).map(({ url }) => url);
  const others = urls.filter((url) => patternOf(url) && patternOf(url) !== patternOf(top));
  const origins = [...new Set(others.map((url) => new URL(url).origin))].slice(0, MOST_FRAMES);
  return Promise.all(origins.map(async (origin) => ({ origin, enabled: await isEnabled(origin) })));
}

/** Asks the page which frames it holds, and whether each enabled one has the content scripts yet. */
export async function probePage(): Promise<Pick<PopupState, 'frames' | 'needsReload' | 'closed'>> {
  const { id: tabId, url: top, status } = await activeTab();
  const nothing = { frames: [], needsReload: false, closed: false };
  if (tabId === undefined || !patternOf(top)) return nothing;
  const ask = (allFrames: boolean): Promise<{ frameId: number; result?: unknown }[]> =>
    browser.scripting.executeScript({ target: { tabId, allFrames }, func: survey, injectImmediately: true });
  // A frame that goes away while it is asked can fail the whole call.
  const results = await ask(true)
    .catch(() => ask(false))
    .catch(() => undefined);
  // Browsers keep extensions out of their own stores and error pages. On an enabled site it is a passing fault.
  if (!results) return { ...nothing, closed: status !== 'loading' && !(await isEnabled(top)) };
  const documents = results.flatMap(({ frameId, result }) => {
    const { data } = Survey.safeParse(result);
    return data ? { frameId, ...data } : [];
  });
  const deaf = await Promise.all(
    documents.map(async ({ frameId, url }) => (await isEnabled(url)) && !(await isListening(tabId, frameId))),
  );
  const frames = await otherSites(
    top,
    documents.flatMap((each) => each.frames),
  );
  return { frames, needsReload: deaf.includes(true), closed: false };
}
