import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Recipe } from '../../../core/model/recipe';
import { EMPTY_DRAFT } from '../../../core/model/snapshot';
import { schemeOf } from '../../../core/schemes/registry';
import { patternOf } from '../../../core/store/hosts';
import { updateSettings } from '../../../core/store/settings';
import { download } from '../../../core/ui/actions/download';
import { corrected } from '../../../core/ui/app/check/correction';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { parseRecipe, recipeText, STARTING_RECIPE } from '../../../core/ui/app/recipe/recipe-text';
import { RecipeView } from '../../../core/ui/app/recipe/recipe-view';
import { BAD_ADDRESS } from '../../../core/ui/app/words';
import { useRunner } from '../hooks/use-runner';
import { useSettings } from '../hooks/use-settings';
import { checkIn, Result } from './result';

export function shareRecipe(recipe: Recipe): void {
  download(`${recipe.id.slice('own/'.length)}.recipe.json`, recipeText(recipe));
}

/** The origin of a site as the user has typed it. */
export function originOf(site: string): string {
  const address = site.includes('://') ? site : `https://${site}`;
  if (!patternOf(address)) throw new Error(BAD_ADDRESS);
  return new URL(address).origin;
}

async function saveRecipe(recipe: Recipe, site: string): Promise<void> {
  const origin = originOf(site);
  await updateSettings((settings) => {
    const others = settings.recipes[origin]?.filter(({ id }) => id !== recipe.id) ?? [];
    return { ...settings, recipes: { ...settings.recipes, [origin]: [...others, recipe] } };
  });
}

export function RecipePage(): JSX.Element {
  const runner = useRunner();
  const { settings, enabled = [] } = useSettings().value ?? {};
  const [text, setText] = useState(recipeText(STARTING_RECIPE));
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const parsed = useMemo(() => parseRecipe(text), [text]);
  const { recipe } = parsed;
  const tried = recipe && draft.serverSeed !== '' ? recipe : undefined;
  const answer = useAnswer(
    () => tried && checkIn(runner, { draft: { ...draft, scheme: tried.id } }, { recipes: [tried] }),
    [tried, draft],
  );
  const audit = answer.stale ? undefined : answer.value?.first?.audit;
  return (
    <RecipeView
      text={text}
      onText={setText}
      parsed={parsed}
      saved={settings?.recipes ?? {}}
      sites={enabled}
      scheme={recipe && schemeOf(recipe)}
      draft={draft}
      onDraft={setDraft}
      proven={audit?.verdict === 'reproduced' && audit.rounds.matched > 0}
      onSave={saveRecipe}
      onShare={shareRecipe}
      result={
        tried && <Result runner={runner} answer={answer} onCorrect={(hint) => setDraft(corrected(draft, hint))} />
      }
    />
  );
}
