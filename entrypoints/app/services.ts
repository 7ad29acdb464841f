import { browser } from 'wxt/browser';
import type { Settings } from '../../core/model/settings';
import { patternOf } from '../../core/store/hosts';
import { readSettings, updateSettings } from '../../core/store/settings';
import type { Service } from '../../core/ui/app/settings/state';
import { BAD_ADDRESS, NOT_ALLOWED } from '../../core/ui/app/words';

/** Gives back each service host that no address uses. The grant goes first, or the host would count as enabled. */
async function releaseUnused(): Promise<void> {
  const { serviceHosts, timeStampUrl, rpcUrl } = await readSettings();
  const used = [timeStampUrl, rpcUrl].map((url) => url && patternOf(url));
  const unused = serviceHosts.filter((host) => !used.includes(host));
  if (unused.length === 0) return;
  await browser.permissions.remove({ origins: unused });
  await updateSettings((settings) => ({
    ...settings,
    serviceHosts: settings.serviceHosts.filter((host) => !unused.includes(host)),
  }));
}

/** Call it straight from a click: Firefox shows no prompt after an `await`. An enabled site stays enabled. */
export async function turnOnService(service: Service, url: string, enabled: readonly string[]): Promise<void> {
  const pattern = patternOf(url);
  if (!pattern) throw new Error(BAD_ADDRESS);
  const mark = (settings: Settings): Settings =>
    enabled.includes(pattern)
      ? settings
      : { ...settings, serviceHosts: [...new Set([...settings.serviceHosts, pattern])] };
  try {
    const [, granted] = await Promise.all([updateSettings(mark), browser.permissions.request({ origins: [pattern] })]);
    if (!granted) throw new Error(NOT_ALLOWED);
    await updateSettings((settings) => ({ ...settings, [service]: url }));
  } finally {
    await releaseUnused();
  }
}

export async function turnOffService(service: Service): Promise<void> {
  await updateSettings((settings) => ({ ...settings, [service]: undefined }));
  await releaseUnused();
}
