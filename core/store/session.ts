import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { SearchProgress, StampFailure, TabState } from '../model/entry';

const TAB = 'tab:';
const FAULT = 'storageFault';
const STAMPS = 'stampFailure';
const SEARCH = 'search';

export async function readTab(tabId: number): Promise<TabState> {
  const key = TAB + tabId;
  return TabState.safeParse((await browser.storage.session.get(key))[key]).data ?? {};
}

export async function readTabs(): Promise<Map<number, TabState>> {
  const entries = Object.entries(await browser.storage.session.get(null)).filter(([key]) => key.startsWith(TAB));
  return new Map(entries.map(([key, value]) => [Number(key.slice(TAB.length)), TabState.safeParse(value).data ?? {}]));
}

export function writeTab(tabId: number, state: TabState | undefined): Promise<void> {
  return state ? browser.storage.session.set({ [TAB + tabId]: state }) : browser.storage.session.remove(TAB + tabId);
}

/** The browser's words for a write that it refused, until one succeeds. */
export async function readStorageFault(): Promise<string | undefined> {
  return z.string().safeParse((await browser.storage.session.get(FAULT))[FAULT]).data;
}

export function writeStorageFault(fault: string | undefined): Promise<void> {
  return fault === undefined ? browser.storage.session.remove(FAULT) : browser.storage.session.set({ [FAULT]: fault });
}

export async function readSearchProgress(): Promise<SearchProgress | undefined> {
  return SearchProgress.safeParse((await browser.storage.session.get(SEARCH))[SEARCH]).data;
}

export function writeSearchProgress(progress: SearchProgress | undefined): Promise<void> {
  return progress ? browser.storage.session.set({ [SEARCH]: progress }) : browser.storage.session.remove(SEARCH);
}

export async function readStampFailure(): Promise<StampFailure | undefined> {
  return StampFailure.safeParse((await browser.storage.session.get(STAMPS))[STAMPS]).data;
}

export function writeStampFailure(failure: StampFailure | undefined): Promise<void> {
  return failure ? browser.storage.session.set({ [STAMPS]: failure }) : browser.storage.session.remove(STAMPS);
}

export function onSessionChange(listener: () => void): () => void {
  browser.storage.session.onChanged.addListener(listener);
  return (): void => browser.storage.session.onChanged.removeListener(listener);
}
