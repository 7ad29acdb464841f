import '../../core/model/zod';
import { browser } from 'wxt/browser';
import type { SeriesEntry } from '../../core/model/entry';
import { pointersOf } from '../../core/model/pointing';
import { RecentPage } from '../../core/model/recent-page';
import { onStoreChange } from '../../core/store/changes';
import { sendCommand } from '../../core/store/commands';
import { listEntries } from '../../core/store/read';
import { readSite } from '../../core/store/records';
import { download } from '../../core/ui/actions/download';
import type { UnreadPage } from '../../core/ui/popup/state';
import { survey } from '../../core/unread/survey';

const LATEST_GAMES = 200;

interface Frame extends RecentPage {
  origin: string;
}

async function framesOf(tabId: number): Promise<Frame[]> {
  const ask = (allFrames: boolean): Promise<{ frameId: number; result?: unknown }[]> =>
    browser.scripting.executeScript({ target: { tabId, allFrames }, func: () => origin, injectImmediately: true });
  // A frame that goes away while it is asked can fail the whole call.
  const frames = await ask(true).catch(() => ask(false));
  const pages = frames.map(async ({ frameId, result }): Promise<Frame[]> => {
    const reply = await browser.tabs
      .sendMessage(tabId, { type: 'recent-messages' }, { frameId })
      .catch(() => undefined);
    const page = RecentPage.safeParse(reply).data;
    return page ? [{ ...page, origin: String(result) }] : [];
  });
  return (await Promise.all(pages)).flat();
}

const movesIn = ({ messages }: Frame): number =>
  messages.filter(({ statements, answers }) => statements.length + answers.length > 0).length;

async function report(page: Frame): Promise<string> {
  const { origin } = page;
  const [{ siteReport }, site, entries] = await Promise.all([
    import('../../core/unread/report'),
    readSite(origin),
    listEntries({ origin, limit: LATEST_GAMES }),
  ]);
  const known = entries.flatMap(({ audit }) => [audit.commitment, audit.clientSeed, audit.serverSeed]);
  const facts = { ...site, known: known.filter((text) => text !== undefined) };
  return siteReport(page, facts, browser.runtime.getManifest().version);
}

/** Looks into the frame of the tab that has its game, or else the most play. Undefined where none is watched. */
export async function loadUnread(tabId: number, game: SeriesEntry | undefined): Promise<UnreadPage | undefined> {
  const frames = (await framesOf(tabId)).sort((a, b) => movesIn(b) - movesIn(a));
  const page = frames.find(({ origin }) => origin === game?.origin) ?? frames[0];
  if (!page) return undefined;
  const { origin, messages } = page;
  return {
    survey: survey(messages, game?.origin === origin ? game.audit : undefined),
    watchPointers(listener) {
      const read = async (): Promise<void> => listener(pointersOf(await readSite(origin)));
      void read();
      return onStoreChange(read);
    },
    point: ({ where, also, meaning }) => sendCommand({ type: 'point', origin, where, also, meaning }),
    undo: ({ where }) => sendCommand({ type: 'unpoint', origin, where }),
    report: () => report(page),
    save: (text) => download(`fair-witness-report-${URL.parse(origin)?.hostname ?? 'site'}.har`, text),
  };
}
