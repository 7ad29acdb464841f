import { defineContentScript } from 'wxt/utils/define-content-script';
import type { CaptureMessage, CaptureReply } from '../../core/model/messages';
import { PARCEL_PREFIX } from '../../core/model/plain';
import { CHAIN_PROFILES } from '../../core/read/chain';
import { isRecord } from '../../core/read/general/walk';
import { OPERATOR_PROFILES } from '../../core/read/operators';
import { Screen } from '../../core/read/screen/screen';
import { StoredGames } from '../../core/read/storage';
import { decodeTap, TAP_EVENT } from '../../core/read/tap-message';
import { Journal } from '../../core/read/traffic/journal';
import { Traffic } from '../../core/read/traffic/traffic';
import { Workers } from '../../core/read/workers';
import { decoderLoader } from './decoders';
import { watchInlineFlight } from './inline-flight';
import { Outbox } from './outbox';
import { StorageWatch } from './storage';

/** The little that is needed of the extension API, which both browsers offer with promises under this name. */
declare const chrome: {
  storage: { local: { set(items: Record<string, unknown>): Promise<void> } };
  runtime: {
    id?: string;
    sendMessage(message: CaptureMessage): Promise<CaptureReply | undefined>;
    onMessage: {
      addListener(listener: (message: unknown, sender: unknown, reply: (answer: unknown) => void) => void): void;
    };
  };
};

function capture(): void {
  const running = new AbortController();
  const { signal } = running;
  const outbox = new Outbox({
    send: (message) =>
      chrome.runtime.id ? chrome.runtime.sendMessage(message) : Promise.resolve({ status: 'disabled' }),
    stored({ places, pointed = {}, recall }): void {
      const learned = JSON.stringify(places) !== JSON.stringify(journal.places);
      journal.places = places;
      journal.point(pointed);
      if (recall) journal.recall();
      if (learned) screen.lookAgain();
    },
    leave(document, batches): void {
      if (!chrome.runtime.id) return;
      void chrome.storage.local.set({ [PARCEL_PREFIX + document]: { origin, time: Date.now(), batches } });
    },
    stopped: () => running.abort(),
  });
  const journal: Journal = new Journal({
    now: () => Date.now(),
    url: () => location.href,
    send: (reading) => outbox.add(workers.mark(storedGames.mark(reading))),
  });
  const readInto = (into: Journal): Traffic =>
    new Traffic(into, [...OPERATOR_PROFILES, ...CHAIN_PROFILES], location.href, decoderLoader);
  const traffic = readInto(journal);
  const workers = new Workers(journal, traffic, location.href, readInto);
  const storedGames = new StoredGames(journal);

  const onTap = (event: Event): void => {
    const message = decodeTap((event as CustomEvent).detail);
    if (message?.kind === 'stored') storage.lookSoon();
    else if (message) workers.take(message);
  };
  const onLeave = (): void => {
    storage.look();
    screen.settle();
    traffic.flush();
    outbox.flush();
  };
  const listen = (): void => {
    addEventListener(TAP_EVENT, onTap, { capture: true, signal });
    storage.listen();
    addEventListener('pagehide', onLeave, { capture: true, signal });
  };
  const storage = new StorageWatch(storedGames, signal);
  const screen = new Screen(journal, traffic, signal, listen);
  storage.start(journal);
  watchInlineFlight((text) => traffic.take({ kind: 'event', id: '', detail: '', url: location.href, text }), signal);

  chrome.runtime.onMessage.addListener((message, _, reply) => {
    if (signal.aborted || !isRecord(message)) return;
    if (message.type === 'ask-again' && message.origin === origin) journal.askAgain();
    if (message.type === 'recent-messages') reply({ url: location.href, messages: journal.recent.all() });
    const fills = message.type === 'fill-seed' && typeof message.seed === 'string' && screen.fillSeed(message.seed);
    if (fills || message.type === 'ping') reply(true);
  });
}

export default defineContentScript({
  runAt: 'document_start',
  registration: 'runtime',
  matches: [],
  globalName: false,
  noScriptStartedPostMessage: true,
  main: capture,
});
