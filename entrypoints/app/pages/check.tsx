import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { EMPTY_DRAFT } from '../../../core/model/snapshot';
import { allSchemes, schemeOf } from '../../../core/schemes/registry';
import type { Scheme } from '../../../core/schemes/scheme';
import { sendCommand } from '../../../core/store/commands';
import { getEntry } from '../../../core/store/read';
import { CheckView } from '../../../core/ui/app/check/check-view';
import { corrected } from '../../../core/ui/app/check/correction';
import type { Checked } from '../../../core/ui/app/check/result-view';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { useRunner } from '../hooks/use-runner';
import { useSettings } from '../hooks/use-settings';
import type { Given } from '../worker/check';
import { checkIn, Result } from './result';

const NOTHING = { text: '', files: [] };

/** The built-in schemes and the user's own. */
export function useSchemes(): readonly Scheme[] {
  const recipes = Object.values(useSettings().value?.settings.recipes ?? {}).flat();
  const own = recipes.filter(({ id }, index) => recipes.findIndex((recipe) => recipe.id === id) === index);
  return [...allSchemes(), ...own.map(schemeOf)];
}

async function withCompleted(checked: Checked): Promise<Checked> {
  const ids = new Set<string>();
  let unused = 0;
  for (const seed of checked.seeds) {
    const opened = (await sendCommand({ type: 'paste-seed', seed })).ids;
    for (const id of opened) ids.add(id);
    if (opened.length === 0) unused += 1;
  }
  const entries = await Promise.all([...ids].map(getEntry));
  const completed = entries.flatMap((entry) => (entry && entry.source !== 'file' ? entry : []));
  // A seed that has found its game is no longer alone.
  const found = ids.size > 0 && unused === 0;
  return { ...checked, completed, problems: checked.problems.filter(({ code }) => !found || code !== 'seed-alone') };
}

function isBlank(given: Given): boolean {
  if ('draft' in given) return given.draft.serverSeed === '' && given.draft.commitment.trim() === '';
  return given.text.trim() === '' && given.files.length === 0;
}

export function CheckPage(): JSX.Element {
  const runner = useRunner();
  const [given, setGiven] = useState<Given>(NOTHING);
  const [saving, setSaving] = useState(false);
  // The input whose search was cancelled. Any change to it searches again.
  const [unsearched, setUnsearched] = useState<Given>();
  const search = unsearched !== given;
  const answer = useAnswer(
    () => (isBlank(given) ? undefined : checkIn(runner, given, { search }).then(withCompleted)),
    [given, search],
  );
  const pasted = 'draft' in given ? NOTHING : given;
  const recognised = isBlank(given) ? EMPTY_DRAFT : answer.value?.draft;
  const draft = 'draft' in given ? given.draft : recognised;
  return (
    <CheckView
      pasted={pasted}
      onPasted={setGiven}
      draft={draft}
      onDraft={(next) => setGiven({ draft: next })}
      onClear={() => {
        if (runner.busy) runner.stop();
        setGiven(NOTHING);
      }}
      schemes={useSchemes()}
      kind={answer.stale || 'draft' in given ? undefined : answer.value?.kind}
      locked={saving}
      wide={!draft && Boolean(answer.value?.first)}
      result={
        isBlank(given) ? undefined : (
          <Result
            runner={runner}
            answer={answer}
            onSaving={setSaving}
            onCancelSearch={() => setUnsearched(given)}
            onCorrect={draft && ((hint) => setGiven({ draft: corrected(draft, hint) }))}
          />
        )
      }
    />
  );
}
