import { study } from '../../examine';
import { workingOf } from '../../judge/working';
import { samplesOf } from '../../learn/samples';
import { LIKELY_BITS, searchRule } from '../../learn/search';
import { groupsOfGame, underRecipe } from '../../learn/try-recipe';
import type { Sample } from '../../model/evidence';
import type { Recipe } from '../../model/recipe';
import type { Series } from '../../model/series';
import { findRecipe } from '../../schemes/registry';
import type { EditedGame, Trial } from '../app/recipe/game-trial';
import { asOwn } from '../app/recipe/own-recipe';
import { asFitted } from '../sentences/found-rule';
import { seriesTitle } from '../sentences/series';

const MOST_SAMPLES = 96;

/** The rounds of one game, from one series or many, for the recipe editor to try recipes on. */
export class GameRounds {
  /** The scheme that its first round is shown under. */
  scheme: string | undefined;
  private readonly game: EditedGame = { title: '' };
  private readonly parts: { series: Series; indices: number[] }[] = [];
  private readonly samples: Sample[] = [];

  constructor(all: readonly Series[]) {
    for (const series of all) this.add(series);
  }

  /** The game with its rule. `search`: where it has none that is a recipe, look for the likeliest. */
  open(search: boolean): EditedGame {
    const likeliest = search && !this.game.recipe ? this.likeliestRule() : undefined;
    return likeliest ? { ...this.game, recipe: asOwn(likeliest, this.parts[0]?.series ?? {}) } : this.game;
  }

  tryRecipe(recipe: Recipe): Trial {
    const trial: Trial = { rounds: 0, held: 0 };
    for (const part of this.parts) {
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

  private add(series: Series): void {
    const { game, samples } = this;
    const { examination, proposal } = study(series);
    const { audit, statuses } = examination;
    game.title ||= seriesTitle({ ...series, audit });
    game.origin ??= series.origin;
    const shown = statuses.length > 0 ? examination.report(0) : undefined;
    const recipe = findRecipe(shown?.scheme ?? '', series.recipes);
    game.recipe ??= recipe && asOwn(asFitted(recipe, shown?.variant), series);
    this.scheme ??= shown?.scheme;
    const groups = groupsOfGame(proposal, this.scheme);
    // A trial shows what the seeds give, which must stay hidden while the game goes on.
    if (!groups[0] || audit.spoilers) return;
    const indices = [...new Set(groups.flatMap((group) => group.indices))].sort((a, b) => a - b);
    this.parts.push({ series, indices });
    if (samples.length < MOST_SAMPLES) samples.push(...samplesOf(proposal, groups[0]));
  }

  private likeliestRule(): Recipe | undefined {
    const search = searchRule(this.samples, { needed: LIKELY_BITS });
    for (let step = search.next(); ; step = search.next()) if (step.done) return step.value.recipes[0];
  }
}
