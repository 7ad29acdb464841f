import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isFound, type Recipe } from '../../../core/model/recipe';
import { type Draft, EMPTY_DRAFT } from '../../../core/model/snapshot';
import { allSchemes, findRecipe, schemeOf } from '../../../core/schemes/registry';
import type { Scheme } from '../../../core/schemes/scheme';
import { sendCommand } from '../../../core/store/commands';
import { getEntry } from '../../../core/store/read';
import { CheckView } from '../../../core/ui/app/check/check-view';
import { corrected } from '../../../core/ui/app/check/correction';
import type { Checked } from '../../../core/ui/app/check/result-view';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { asConfirmed } from '../../../core/ui/app/recipe/own-recipe';
import { asFitted } from '../../../core/ui/sentences/found-rule';
import { useRunner } from '../hooks/use-runner';
import { useSettings } from '../hooks/use-settings';
import type { Given } from '../worker/check';
import { editRuleOf } from './recipe';
import { checkIn, Result } from './result';

const NOTHING = { text: '', files: [] };

function useOwnRecipes(): Recipe[] {
  return Object.values(useSettings().value?.settings.recipes ?? {}).flat();
}

/** The built-in schemes and the user's own. */
export function useSchemes(): readonly Scheme[] {
  const recipes = useOwnRecipes().filter((recipe) => !isFound(recipe));
  const own = recipes.filter(({ id }, index) => recipes.findIndex((recipe) => recipe.id === id) === index);
  return [...allSchemes(), ...own.map(schemeOf)];
}

/** A likely rule is told in words, so a built-in one needs its recipe too. */
function withRecipes(checked: Checked): Checked {
  const rules = checked.rules?.map((report) => {
    const recipe = report.recipe ?? findRecipe(report.scheme ?? '');
    return { ...report, recipe: recipe && asFitted(recipe, report.variant) };
  });
  return { ...checked, rules };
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

/** What the paste box holds. A site and game that were chosen on the empty form are for what is pasted next. */
function pastedOf(given: Given): Extract<Given, { text: string }> {
  if (!('draft' in given)) return given;
  return { ...NOTHING, scheme: (isBlank(given) && given.draft.scheme) || undefined };
}

function formOf(given: Given, recognised: Draft | undefined): Draft | undefined {
  if ('draft' in given) return given.draft;
  const draft = isBlank(given) ? EMPTY_DRAFT : recognised;
  return draft && { ...draft, scheme: draft.scheme || (given.scheme ?? '') };
}

/** A choice names the scheme of every round that has none, which a recording or a proof does not leave to the user. */
function isOneUnnamedGame(checked: Checked | undefined): boolean {
  return checked?.rules?.length === 1 && checked.rows.every(({ source }) => source === 'file');
}

export function CheckPage(): JSX.Element {
  const runner = useRunner();
  const [given, setGiven] = useState<Given>(NOTHING);
  const [saving, setSaving] = useState(false);
  const [confirmed, setConfirmed] = useState<Recipe>();
  const [saved, schemes] = [useOwnRecipes(), useSchemes()];
  // A confirmed rule is the user's word only while it is the one chosen.
  const chosen = 'draft' in given ? given.draft.scheme : given.scheme;
  const inForce = confirmed && confirmed.id === chosen ? [confirmed] : [];
  // The input whose search was cancelled. Any change to it searches again.
  const [unsearched, setUnsearched] = useState<Given>();
  const search = unsearched !== given;
  const answer = useAnswer(() => {
    const change = inForce.length > 0 ? { search, recipes: [...inForce, ...saved] } : { search };
    return isBlank(given) ? undefined : checkIn(runner, given, change).then(withRecipes).then(withCompleted);
  }, [given, search]);
  const draft = formOf(given, answer.value?.draft);
  const canBeNamed = isOneUnnamedGame(answer.value);

  function confirm(likely: Recipe): void {
    const recipe = asConfirmed(likely);
    setConfirmed(recipe);
    setGiven('draft' in given ? { draft: { ...given.draft, scheme: recipe.id } } : { ...given, scheme: recipe.id });
  }
  return (
    <CheckView
      pasted={pastedOf(given)}
      onPasted={(next) =>
        setGiven(inForce.length > 0 && next.scheme === chosen ? { ...next, scheme: undefined } : next)
      }
      draft={draft}
      onDraft={(next) => setGiven({ draft: next })}
      onClear={() => {
        if (runner.busy) runner.stop();
        setGiven(NOTHING);
      }}
      schemes={[...inForce.map(schemeOf), ...schemes]}
      kind={answer.stale || 'draft' in given ? undefined : answer.value?.kind}
      unnamed={canBeNamed}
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
            onConfirm={canBeNamed ? confirm : undefined}
            onEdit={() => editRuleOf({ given, recipes: inForce })}
          />
        )
      }
    />
  );
}
