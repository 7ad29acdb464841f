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
/** Searches that take turns share the time of so many. */
const MOST_IN_TURNS = 2;

/** Runs the searches for one input, and bounds them. */
export class Searches {
  /** All that they have proposed. A rule found for one kind of game is a candidate for the others. */
  readonly recipes: Recipe[] = [];
  #spent = 0;

  constructor(private readonly settings: SearchSettings) {}

  get areAllowed(): boolean {
    return this.settings.search ?? true;
  }

  /** Undefined if it was not allowed, or gave up after `mostTried` candidates. */
  discover(samples: readonly Sample[], options?: SearchOptions, mostTried?: number): Discovery | undefined {
    return this.#inTurns([samples], options, mostTried)[0];
  }

  /** The field of a recording's messages that holds results which were not read. */
  async findResult(site: SiteState, past: Past, recipes: readonly Recipe[]): Promise<FoundResult | undefined> {
    const { rarest } = this.settings;
    if (!this.areAllowed || this.#spent >= MOST_FRUITLESS || plausibleFields(site, past.seen).length === 0)
      return undefined;
    const found = await findResult(site, past, { recipes, rarest });
    this.#spent += found ? SHORT_SEARCH : 1;
    return found;
  }

  /** The recipes that may explain the samples, best first. */
  run(samples: readonly Sample[], options?: SearchOptions, mostTried?: number): Recipe[] {
    return this.discover(samples, options, mostTried)?.recipes.map((recipe) => this.#keep(recipe)) ?? [];
  }

  /** The same for several readings of the same rounds, of which at most one is right. */
  runAmong(choices: readonly (readonly Sample[])[]): Recipe[] {
    return this.#inTurns(choices).flatMap(({ recipes }) => recipes.map((recipe) => this.#keep(recipe)));
  }

  /**
   * Takes the searches in turns, so that a common rule is found soon whichever has it, and gives those that end. It
   * holds the thread: the command ends on a signal, and the full tab ends its worker.
   */
  #inTurns(
    choices: readonly (readonly Sample[])[],
    options: SearchOptions = {},
    mostTried = Number.POSITIVE_INFINITY,
  ): Discovery[] {
    const { rarest, onProgress } = this.settings;
    if (!this.areAllowed || this.#spent >= MOST_FRUITLESS) return [];
    const all = choices.map((samples) => ({
      steps: searchRule(samples, { needed: LIKELY_BITS, rarest, ...options }),
      tried: 0,
      share: 0,
    }));
    const [running, ended] = [new Set(all), [] as Discovery[]];
    const total = { tried: 0, share: 0 };
    const isSettled = (): boolean => ended.some(({ settled }) => settled);
    // A set's loop comes again to a member that is put back at its end.
    for (const each of running) {
      running.delete(each);
      const step = each.steps.next();
      if (step.done) ended.push(step.value);
      else {
        total.tried += step.value.tried - each.tried;
        total.share += (step.value.share - each.share) / Math.min(all.length, MOST_IN_TURNS);
        running.add(Object.assign(each, step.value));
        onProgress?.({ ...total });
      }
      if (isSettled() || total.tried > mostTried || (all.length > MOST_IN_TURNS && total.share >= 1)) break;
    }
    const wasWhole = total.tried <= mostTried && choices.some((samples) => roundsNeeded(samples) === 0);
    this.#spent += wasWhole && !isSettled() ? Math.min(all.length, MOST_IN_TURNS) : SHORT_SEARCH;
    return ended;
  }

  #keep(recipe: Recipe): Recipe {
    const held = this.recipes.find(({ id }) => id === recipe.id);
    if (!held) this.recipes.push(recipe);
    return held ?? recipe;
  }
}
