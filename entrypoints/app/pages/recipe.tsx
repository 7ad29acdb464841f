import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Recipe } from '../../../core/model/recipe';
import { EMPTY_DRAFT } from '../../../core/model/snapshot';
import { schemeOf } from '../../../core/schemes/registry';
import { patternOf } from '../../../core/store/hosts';
import { updateSettings } from '../../../core/store/settings';
import { shareRecipe } from '../../../core/ui/actions/share-recipe';
import { corrected } from '../../../core/ui/app/check/correction';
import { RoundForm } from '../../../core/ui/app/check/round-form';
import { JobStatus } from '../../../core/ui/app/parts/job-status';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { type EditedGame, GameTrial, isProven } from '../../../core/ui/app/recipe/game-trial';
import { parseRecipe, recipeText, STARTING_RECIPE } from '../../../core/ui/app/recipe/recipe-text';
import { RecipeFrame, RecipeView, type RecipeViewProps } from '../../../core/ui/app/recipe/recipe-view';
import { BAD_ADDRESS, failed, JOBS } from '../../../core/ui/app/words';
import { readContext } from '../bridge';
import { useRunner } from '../hooks/use-runner';
import { useSettings } from '../hooks/use-settings';
import type { Runner } from '../runner';
import type { GameSource } from '../worker/recipe';
import { checkIn, Result } from './result';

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

type Editor = Pick<RecipeViewProps, 'text' | 'onText' | 'parsed' | 'saved' | 'sites' | 'onSave' | 'onShare'>;

function useEditor(start: Recipe = STARTING_RECIPE): Editor {
  const { settings, enabled = [] } = useSettings().value ?? {};
  const [text, onText] = useState(recipeText(start));
  const parsed = useMemo(() => parseRecipe(text), [text]);
  return {
    text,
    onText,
    parsed,
    saved: settings?.recipes ?? {},
    sites: enabled,
    onSave: saveRecipe,
    onShare: shareRecipe,
  };
}

function RoundEditor(): JSX.Element {
  const runner = useRunner();
  const editor = useEditor();
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const { recipe } = editor.parsed;
  const tried = recipe && draft.serverSeed !== '' ? recipe : undefined;
  const answer = useAnswer(
    () => tried && checkIn(runner, { draft: { ...draft, scheme: tried.id } }, { recipes: [tried] }),
    [tried, draft],
  );
  const audit = answer.stale ? undefined : answer.value?.first?.audit;
  return (
    <RecipeView {...editor} proven={audit?.verdict === 'reproduced' && audit.rounds.matched > 0}>
      <div class="panel stack">
        <h2 class="step">2. Try it on a round that you know</h2>
        <RoundForm draft={draft} onDraft={setDraft} scheme={recipe && schemeOf(recipe)} />
      </div>
      {tried && <Result runner={runner} answer={answer} onCorrect={(hint) => setDraft(corrected(draft, hint))} />}
    </RecipeView>
  );
}

function GameEditor({ runner, source, game }: { runner: Runner; source: GameSource; game: EditedGame }): JSX.Element {
  const editor = useEditor(game.recipe);
  const { recipe } = editor.parsed;
  const { stale, error, value } = useAnswer(
    async () => recipe && runner.call('tryRecipe', source, recipe, await readContext()),
    [recipe],
  );
  const trial = stale ? undefined : value;
  return (
    <RecipeView {...editor} site={game.origin} proven={trial !== undefined && isProven(trial)}>
      <div class="panel stack">
        <h2 class="step">2. Try it on {game.title}</h2>
        {!game.recipe && (
          <p class="muted small">No recipe was found for this game, so this starts from a common one.</p>
        )}
        {stale && <JobStatus state={{ running: JOBS.tryRecipe }} late />}
        {!stale && error && <JobStatus state={{ outcome: failed(JOBS.tryRecipe, error) }} />}
        {trial && <GameTrial trial={trial} />}
      </div>
    </RecipeView>
  );
}

/** The editor, filled from a game and tried on all of its rounds. */
export function GameRecipePage({ source }: { source: GameSource }): JSX.Element {
  const runner = useRunner();
  const { value: game, error } = useAnswer(async () => runner.call('openGame', source, await readContext()), []);
  if (game) return <GameEditor runner={runner} source={source} game={game} />;
  const state = error ? { outcome: failed(JOBS.openGame, error) } : { running: JOBS.openGame };
  return <RecipeFrame result={<JobStatus state={state} />}>{null}</RecipeFrame>;
}

let handedOver: GameSource | undefined;

/** Opens the editor on input that is not stored, and so has no address. */
export function editRuleOf(source: GameSource): void {
  handedOver = source;
  location.assign('#check/recipe');
}

export function RecipePage(): JSX.Element {
  const [source] = useState(handedOver);
  handedOver = undefined;
  return source ? <GameRecipePage source={source} /> : <RoundEditor />;
}
