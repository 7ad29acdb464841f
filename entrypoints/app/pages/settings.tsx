import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { sendCommand } from '../../../core/store/commands';
import { listLessons } from '../../../core/store/read';
import { updateSettings } from '../../../core/store/settings';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { SettingsView } from '../../../core/ui/app/settings/settings-view';
import { NOT_A_CERTIFICATE } from '../../../core/ui/app/words';
import { useSettings } from '../hooks/use-settings';
import { turnOffService, turnOnService } from '../services';
import { shareRecipe } from './recipe';

async function namesIn(pem: string): Promise<string[] | undefined> {
  return (await import('../../../core/stamps/check')).rootNames(pem);
}

async function addRoot(text: string): Promise<void> {
  // Only the certificates are kept: a PEM file may hold a private key too.
  const pem = text.match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g)?.join('\n') ?? '';
  if (!(await namesIn(pem))?.length) throw new Error(NOT_A_CERTIFICATE);
  await updateSettings((settings) => ({
    ...settings,
    timeStampRoots: [...new Set([...settings.timeStampRoots, pem])],
  }));
}

export function SettingsPage(): JSX.Element {
  const { value, error } = useSettings();
  const [forgotten, setForgotten] = useState(0);
  const lessons = useAnswer(listLessons, [forgotten]);
  const pems = value?.settings.timeStampRoots ?? [];
  const roots = useAnswer(
    () => Promise.all(pems.map(async (pem) => ({ pem, names: await namesIn(pem) }))),
    [pems.join()],
  );
  const state = value && lessons.value && { ...value, lessons: lessons.value, roots: roots.value ?? [] };
  return (
    <SettingsView
      state={state}
      error={error ?? lessons.error ?? roots.error}
      actions={{
        disable: (pattern) => browser.permissions.remove({ origins: [pattern] }),
        forget: (origin, key) =>
          sendCommand({ type: 'forget', origin, key }).then(() => setForgotten((count) => count + 1)),
        change: updateSettings,
        shareRecipe,
        addRoot,
        turnOn: (service, url) => turnOnService(service, url, value?.enabled ?? []),
        turnOff: turnOffService,
      }}
    />
  );
}
