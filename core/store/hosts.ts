import { browser } from 'wxt/browser';
import { readSettings, updateSettings } from './settings';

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

/** Turns sites off. A host that also gives time-stamps or chain look-ups keeps its permission for those alone. */
export async function stopWatching(patterns: readonly string[]): Promise<void> {
  const { timeStampUrl = '', rpcUrl = '' } = await readSettings();
  const serving = patterns.filter((pattern) => [timeStampUrl, rpcUrl].some((url) => patternOf(url) === pattern));
  if (serving.length > 0)
    await updateSettings((settings) => ({
      ...settings,
      serviceHosts: [...new Set([...settings.serviceHosts, ...serving])],
    }));
  // Giving back one port of such a host would take the whole grant with it.
  const origins = patterns.filter((pattern) => !serving.includes(patternOf(pattern) ?? pattern));
  if (origins.length > 0) await browser.permissions.remove({ origins });
}
