import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import * as z from 'zod/mini';
import { Draft, EMPTY_DRAFT } from '../../../core/model/draft';
import type { Recipe } from '../../../core/model/recipe';
import { schemeOf } from '../../../core/schemes/registry';
import { sendCommand } from '../../../core/store/commands';
import { updateSettings } from '../../../core/store/settings';
import { shareRecipe } from '../../../core/ui/actions/share-recipe';
import { corrected } from '../../../core/ui/app/check/correction';
import { RoundForm } from '../../../core/ui/app/check/round-form';
import { JobStatus } from '../../../core/ui/app/parts/job-status';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { type EditedGame, GameTrial, isProven } from '../../../core/ui/app/recipe/game-trial';
import { asConfirmed } from '../../../core/ui/app/recipe/own-recipe';
import { parseRecipe, recipeText, STARTING_RECIPE } from '../../../core/ui/app/recipe/recipe-text';
import { RecipeFrame, RecipeView, type RecipeViewProps } from '../../../core/ui/app/recipe/recipe-view';
import { failed, JOBS } from '../../../core/ui/app/words';
import { readContext } from '../bridge';
import { useKept } from '../hooks/use-kept';
import { useRunner } from '../hooks/use-runner';
import { useSettings } from '../hooks/use-settings';
import type { Runner } from '../runner';
import type { GameSource } from '../worker/recipe';
import { checkIn, Result } from './result';

async function saveRecipe(recipe: Recipe, origin: string): Promise<void> {
  await updateSettings((settings) => {
    const others = settings.recipes[origin]?.filter(({ id }) => id !== recipe.id) ?? [];
    return { ...settings, recipes: { ...settings.recipes, [origin]: [...others, recipe] } };
  });
  await sendCommand({ type: 'try-recipe', origin, recipe: asConfirmed(recipe) });
}

type Editor = Pick<RecipeViewProps, 'text' | 'onText' | 'parsed' | 'saved' | 'sites' | 'onSave' | 'onShare'>;

/** `key` names what is being edited, so that the edits are there again on the way back. */
function useEditor(key: string, start: Recipe = STARTING_RECIPE): Editor {
  const { settings, enabled = [] } = useSettings().value ?? {};
  const [text, onText] = useKept(`recipe ${key}`, z.string(), recipeText(start));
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
  const editor = useEditor('');
  const [draft, setDraft] = useKept('known round', Draft, EMPTY_DRAFT);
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
  const editor = useEditor(`${game.title} ${JSON.stringify(game.recipe)}`, game.recipe);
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
