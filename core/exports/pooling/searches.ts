import { type Discovery, LIKELY_BITS, roundsNeeded, type SearchOptions, searchRule } from '../../learn/search';
import type { Sample } from '../../model/evidence';
import type { Recipe } from '../../model/recipe';
import type { SearchProgress } from '../../model/rule-report';
import type { SiteState } from '../../model/site-state';
import type { Past } from '../../unread/amend';
import { type FoundResult, findResult } from '../../unread/find-result';
import { plausibleFields } from '../../unread/plausible';

export interface SearchSettings {
  /** False: only the built-in schemes and the recipes given are tried. */
  search?: boolean;
  /** Ends each search sooner, at sources of this rarity. */
  rarest?: number;
  onProgress?(progress: SearchProgress): void;
}

/** One input gets so many whole searches that find nothing. Any other counts as a small part of one. */
const MOST_FRUITLESS = 6;
const SHORT_SEARCH = 1 / 8;

/** Runs the searches for one input, and bounds them. */
export class Searches {
  /** All that they have proposed. A rule found for one kind of game is a candidate for the others. */
  readonly recipes: Recipe[] = [];
  #spent = 0;

  constructor(private readonly settings: SearchSettings) {}

  /**
   * Undefined if it was not allowed, or gave up after `mostTried` candidates. It holds the thread: the command ends on a
   * signal, and the full tab ends its worker.
   */
  discover(
    samples: readonly Sample[],
    options: SearchOptions = {},
    mostTried = Number.POSITIVE_INFINITY,
  ): Discovery | undefined {
    const { search = true, rarest, onProgress } = this.settings;
    if (!search || this.#spent >= MOST_FRUITLESS) return undefined;
    const steps = searchRule(samples, { needed: LIKELY_BITS, rarest, ...options });
    let step = steps.next();
    for (; !step.done && step.value.tried <= mostTried; step = steps.next()) onProgress?.(step.value);
    const isFruitless = step.done && !step.value.settled && roundsNeeded(samples) === 0;
    this.#spent += isFruitless ? 1 : SHORT_SEARCH;
    return step.done ? step.value : undefined;
  }

  /** The field of a recording's messages that holds results which were not read. */
  async findResult(site: SiteState, past: Past, recipes: readonly Recipe[]): Promise<FoundResult | undefined> {
    const { search = true, rarest } = this.settings;
    if (!search || this.#spent >= MOST_FRUITLESS || plausibleFields(site, past.seen).length === 0) return undefined;
    const found = await findResult(site, past, { recipes, rarest });
    this.#spent += found ? SHORT_SEARCH : 1;
    return found;
  }

  /** The recipes that may explain the samples, best first. */
  run(samples: readonly Sample[], mostTried?: number): Recipe[] {
    return this.discover(samples, {}, mostTried)?.recipes.map((recipe) => this.#keep(recipe)) ?? [];
  }

  #keep(recipe: Recipe): Recipe {
    const held = this.recipes.find(({ id }) => id === recipe.id);
    if (!held) this.recipes.push(recipe);
    return held ?? recipe;
  }
}
