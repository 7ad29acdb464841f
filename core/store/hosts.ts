import { browser } from 'wxt/browser';
import { readSettings } from './settings';

/** The match pattern for a page's scheme and host, on any port. Undefined where the extension cannot work. */
export function patternOf(url: string): string | undefined {
  const parsed = URL.parse(url);
  return parsed && ['http:', 'https:'].includes(parsed.protocol)
    ? `${parsed.protocol}//${parsed.hostname}/*`
    : undefined;
}

/** The hosts that the browser has granted, by whatever route, less those granted only for a service. */
export async function enabledPatterns(): Promise<string[]> {
  const [{ origins = [] }, { serviceHosts }] = await Promise.all([browser.permissions.getAll(), readSettings()]);
  return origins.filter((pattern) => !serviceHosts.includes(pattern) && /^(?:https?:|\*:|<all_urls>)/.test(pattern));
}

export async function isEnabled(url: string): Promise<boolean> {
  const pattern = patternOf(url);
  if (!pattern || (await readSettings()).serviceHosts.includes(pattern)) return false;
  // The browser's own menu grants a host on one port only.
  const exact = `${new URL(url).origin}/*`;
  return (await browser.permissions.contains({ origins: [pattern] })) || (await enabledPatterns()).includes(exact);
}
