import { type Browser, browser } from 'wxt/browser';
import type { ScriptPublicPath } from 'wxt/utils/inject-script';

const FILE: string = '/decoders.js';

/** Gives the frame that asks its decoders. They are injected, since a page could see a file that the frame may fetch. */
export async function injectDecoders({ tab, frameId, documentId }: Browser.runtime.MessageSender): Promise<void> {
  if (tab?.id === undefined || frameId === undefined) return;
  // Where the browser names the document, one that has taken its place in the frame is left alone.
  const target = documentId ? { tabId: tab.id, documentIds: [documentId] } : { tabId: tab.id, frameIds: [frameId] };
  await browser.scripting.executeScript({ target, files: [FILE as ScriptPublicPath], injectImmediately: true });
}
