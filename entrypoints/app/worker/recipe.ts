import { study } from '../../../core/examine';
import { workingOf } from '../../../core/judge/working';
import { samplesOf } from '../../../core/learn/samples';
import { LIKELY_BITS, searchRule } from '../../../core/learn/search';
import { groupsOfGame, underRecipe } from '../../../core/learn/try-recipe';
import type { Sample } from '../../../core/model/evidence';
import type { Recipe } from '../../../core/model/recipe';
import type { Series } from '../../../core/model/series';
import { findRecipe } from '../../../core/schemes/registry';
import type { EditedGame, Trial } from '../../../core/ui/app/recipe/game-trial';
import { asOwn } from '../../../core/ui/app/recipe/own-recipe';
import { asFitted } from '../../../core/ui/sentences/found-rule';
import { seriesTitle } from '../../../core/ui/sentences/series';
import { check, type Given, heldSeries } from './check';
import type { Context } from './context';
import { loadOrThrow } from './stored';

/** A stored series, or what was given to be checked. */
export type GameSource = { id: string } | { given: Given; recipes: Recipe[] };

interface Loaded {
  game: EditedGame;
  /** Each series, with its rounds that are of this game. */
  parts: { series: Series; indices: number[] }[];
  samples: Sample[];
}

const MOST_SAMPLES = 96;

/** A page has a worker of its own and one game, which is read again only if the worker was stopped. */
let loading: Promise<Loaded> | undefined;

async function seriesIn(source: GameSource, context: Context): Promise<Series[]> {
  if ('id' in source) return [await loadOrThrow(source.id)];
  await check(source.given, { ...context, recipes: [...source.recipes, ...context.recipes] });
  return heldSeries();
}

async function load(source: GameSource, context: Context): Promise<Loaded> {
  const loaded: Loaded = { game: { title: '' }, parts: [], samples: [] };
  let scheme: string | undefined;
  for (const series of await seriesIn(source, context)) {
    const { examination, proposal } = study(series);
    const { audit, statuses } = examination;
    const shown = statuses.length > 0 ? examination.report(0) : undefined;
    scheme ??= shown?.scheme;
    const groups = groupsOfGame(proposal, scheme);
    const indices = [...new Set(groups.flatMap((group) => group.indices))].sort((a, b) => a - b);
    loaded.parts.push({ series, indices });
    if (groups[0] && loaded.samples.length < MOST_SAMPLES) loaded.samples.push(...samplesOf(proposal, groups[0]));
    const recipe = shown?.scheme === undefined ? undefined : findRecipe(shown.scheme, series.recipes);
    loaded.game.title ||= seriesTitle({ ...series, audit });
    loaded.game.origin ??= series.origin;
    loaded.game.recipe ??= recipe && asOwn(asFitted(recipe, shown?.variant), series);
  }
  return loaded;
}

function loadOnce(source: GameSource, context: Context): Promise<Loaded> {
  loading ??= load(source, context);
  return loading;
}

function likeliestRule(samples: readonly Sample[]): Recipe | undefined {
  const search = searchRule(samples, { needed: LIKELY_BITS });
  for (let step = search.next(); ; step = search.next()) if (step.done) return step.value.recipes[0];
}

export async function openGame(source: GameSource, context: Context): Promise<EditedGame> {
  const { game, parts, samples } = await loadOnce(source, context);
  // What was given to be checked has been searched already.
  const likeliest = game.recipe || 'given' in source ? undefined : likeliestRule(samples);
  return likeliest ? { ...game, recipe: asOwn(likeliest, parts[0]?.series ?? {}) } : game;
}

export async function tryRecipe(source: GameSource, recipe: Recipe, context: Context): Promise<Trial> {
  const trial: Trial = { rounds: 0, held: 0 };
  for (const part of (await loadOnce(source, context)).parts) {
    if (part.indices.length === 0) continue;
    const series = underRecipe(part.series, recipe);
    const { examination, proposal } = study(series);
    const holds = (index: number): boolean =>
      proposal.isCheckable(index) && proposal.holds(index, Math.max(0, proposal.nonce(index)));
    const failing = part.indices.filter((index) => !holds(index));
    if (!trial.example || (failing.length > 0 && trial.held === trial.rounds)) {
      const index = failing[0] ?? part.indices[0] ?? 0;
      const report = examination.report(index);
      trial.example = { report, working: workingOf(series, report), place: trial.rounds + index };
    }
    trial.rounds += part.indices.length;
    trial.held += part.indices.length - failing.length;
  }
  return trial;
}
