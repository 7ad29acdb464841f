import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { profileOf } from '../../../core/exports/profile';
import type { Command } from '../../../core/model/messages';
import { sendCommand } from '../../../core/store/commands';
import { stopWatching } from '../../../core/store/hosts';
import { listLessons } from '../../../core/store/read';
import { updateSettings } from '../../../core/store/settings';
import { download } from '../../../core/ui/actions/download';
import { shareRecipe } from '../../../core/ui/actions/share-recipe';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { originOf } from '../../../core/ui/app/recipe/own-recipe';
import { recipeText } from '../../../core/ui/app/recipe/recipe-text';
import { SettingsView } from '../../../core/ui/app/settings/settings-view';
import { NOT_A_CERTIFICATE } from '../../../core/ui/app/words';
import { useSettings } from '../hooks/use-settings';
import { turnOffService, turnOnService } from '../services';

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
  const [changes, setChanges] = useState(0);
  const lessons = useAnswer(listLessons, [changes]);
  const change = (command: Command): Promise<void> => sendCommand(command).then(() => setChanges((count) => count + 1));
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
        disable: (pattern) => stopWatching([pattern]),
        forget: (origin, key) => change({ type: 'forget', origin, key }),
        exportProfile(lesson): void {
          const profile = profileOf(lesson, value?.settings.recipes[lesson.origin] ?? []);
          download(`${profile.name.replace(/[^\w.-]/g, '-')}.profile.json`, recipeText(profile));
        },
        importProfile: (site, profile) => change({ type: 'import-profile', origin: originOf(site), profile }),
        removeProfile: (origin) => change({ type: 'remove-profile', origin }),
        change: updateSettings,
        shareRecipe,
        addRoot,
        turnOn: (service, url) => turnOnService(service, url, value?.enabled ?? []),
        turnOff: turnOffService,
      }}
    />
  );
}
