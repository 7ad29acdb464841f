import type { Sample } from '../../model/evidence';
import type { Draft, Recipe } from '../../model/recipe';
import { fitRule, isSettled, isUndone } from '../fit-rule';
import { dealersBySeed } from '../samples';
import type { SharedDigests } from './shared-digests';

/** How the best of some recipes does on the samples, by the judge's own arithmetic. */
export interface Confirmed {
  /** The best, then those that fit as well. */
  recipes: Recipe[];
  /** Its agreement beyond what the search spent. */
  bits: number;
  /** No sample contradicts it. */
  isWhole: boolean;
  settled: boolean;
}

/** Work that stops every few milliseconds, so that the search can let other work by. */
export type Pausing<Result = void> = Generator<void, Result>;

/** The part of a search that knows one kind of result: it tries the ways from a source's digests to that. */
export interface Matcher {
  /** The samples that it can use, in the order in which it tries them. */
  readonly samples: readonly Sample[];
  /** How much agreement one round can give, in bits. */
  readonly roundBits: number;
  /** What such a game is usually called, likeliest first. */
  readonly usualNames: readonly string[];
  /** A round takes many draws. */
  readonly isLong: boolean;
  /** The rarest source that it has time for. */
  readonly rarest: number;
  /** It has time for no more sources once its work comes to so many digests' worth. */
  readonly mostDigests?: number;
  /** The candidates tried so far. */
  readonly tried: number;
  /** The rules on these digests that may explain the samples, likeliest first. Rare digests get only the usual ways. */
  match(digests: SharedDigests, rarity: number): Draft[] | Pausing<Draft[]>;
  confirm(recipes: readonly Recipe[]): Confirmed | undefined;
}

/** Rivals are stored with each series that rests on them. */
export const MOST_RIVALS = 11;

/** {@link Matcher.confirm} for whole outcomes. */
export function confirmRules(samples: readonly Sample[], recipes: readonly Recipe[]): Confirmed | undefined {
  const rules = [...new Set(recipes.map(({ id }) => id))].map((scheme) => ({ scheme }));
  const fit = fitRule(samples, rules, dealersBySeed(recipes));
  if (!fit || isUndone(fit) || fit.held < fit.failed - fit.altered) return undefined;
  const kept = [fit.rule, ...fit.rivals.slice(0, MOST_RIVALS)];
  return {
    recipes: kept.flatMap(({ scheme }) => recipes.find(({ id }) => id === scheme) ?? []),
    bits: fit.bits - fit.cost,
    isWhole: fit.failed === 0,
    settled: isSettled(fit),
  };
}
