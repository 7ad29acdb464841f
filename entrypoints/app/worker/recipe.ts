import type { Recipe } from '../../../core/model/recipe';
import type { Series } from '../../../core/model/series';
import { GameRounds } from '../../../core/ui/actions/edit-game';
import type { EditedGame, Trial } from '../../../core/ui/app/recipe/game-trial';
import { check, type Given, heldSeries } from './check';
import type { Context } from './context';
import { loadOrThrow } from './stored';

/** A stored series, or what was given to be checked. */
export type GameSource = { id: string } | { given: Given; recipes: Recipe[] };

/** The editor has a worker of its own and one game, which is read once. */
let loading: Promise<GameRounds> | undefined;

async function seriesIn(source: GameSource, context: Context): Promise<Series[]> {
  if ('id' in source) return [await loadOrThrow(source.id)];
  await check(source.given, { ...context, recipes: [...source.recipes, ...context.recipes] });
  return heldSeries();
}

function load(source: GameSource, context: Context): Promise<GameRounds> {
  loading ??= seriesIn(source, context).then((all) => new GameRounds(all));
  return loading;
}

export async function openGame(source: GameSource, context: Context): Promise<EditedGame> {
  const rounds = await load(source, context);
  // Given rounds that have no scheme were searched as they were checked.
  return rounds.open('id' in source || rounds.scheme !== undefined);
}

export async function tryRecipe(source: GameSource, recipe: Recipe, context: Context): Promise<Trial> {
  return (await load(source, context)).tryRecipe(recipe);
}
