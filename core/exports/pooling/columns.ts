import { candidateRules, fitRule, isUndone } from '../../learn/fit-rule';
import { joinRecipes } from '../../learn/found-recipes';
import { dealersBySeed, mostSamples } from '../../learn/samples';
import type { Sample } from '../../model/evidence';
import { SETTLING_BITS } from '../../model/knowledge';
import type { Recipe } from '../../model/recipe';
import type { ColumnSample } from '../../read/files/sink';
import type { Searches } from './searches';

/** Enough to say which column the results are in, although not to settle their rule. */
const SHOWING_BITS = 12;

function asSamples(column: readonly ColumnSample[]): Sample[] {
  const first = column[0]?.outcome;
  const subject = { shape: Array.isArray(first) ? `list ${first.length}` : 'number' };
  const turns = new Map<string, number>();
  return column.slice(0, mostSamples(subject)).map(({ nonce, ...round }): Sample => {
    const turn = turns.get(round.serverSeed) ?? 0;
    turns.set(round.serverSeed, turn + 1);
    return { series: round.serverSeed, subject, ...round, nonces: nonce === undefined ? [turn, turn + 1] : [nonce] };
  });
}

/** The name of the column whose values follow from the seeds, by a known rule or by one that a search finds. */
export function chooseColumn(
  columns: ReadonlyMap<string, readonly ColumnSample[]>,
  given: readonly Recipe[],
  searches: Searches,
): string | undefined {
  const [names, choices] = [[...columns.keys()], [...columns.values()].map(asSamples)];
  const choiceBits = Math.log2(names.length);

  function best(): string | undefined {
    const recipes = joinRecipes(given, searches.recipes);
    const spare = choices.map((samples) => {
      const fit = samples[0] && fitRule(samples, candidateRules(samples[0], recipes), dealersBySeed(recipes));
      return fit && !isUndone(fit) ? fit.bits - fit.cost : 0;
    });
    const bits = Math.max(...spare);
    // The rounds are judged as if the column had been named, so they may not settle by less than this choice cost.
    const isPaid = bits - choiceBits >= (bits >= SETTLING_BITS ? SETTLING_BITS : SHOWING_BITS);
    return isPaid ? names[spare.indexOf(bits)] : undefined;
  }

  const known = best();
  if (known !== undefined) return known;
  return searches.runAmong(choices).length > 0 ? best() : undefined;
}
