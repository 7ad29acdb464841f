import { audit } from '../../examine';
import { joinRecipes } from '../../learn/found-recipes';
import { isNearlyStandard, STANDARD_DECK } from '../../model/cards';
import type { RoundEvent, SeriesEvent } from '../../model/events';
import type { Recipe } from '../../model/recipe';
import type { Series } from '../../model/series';
import { findScheme } from '../../schemes/registry';

const isRound = (event: SeriesEvent): event is RoundEvent => event.kind === 'round';

/**
 * The series as one that names no rule, if that is what it comes to: it names none, or one that we do not know, or it is
 * a deck that was only tried as SuitedGames' and is not theirs.
 */
export function asUnnamed(series: Series): Series | undefined {
  const { source, operator, recipes, events } = series;
  if (source !== 'file' || events.some((event) => event.kind === 'status' && event.scheme !== undefined))
    return undefined;
  if (operator !== undefined) return operator === 'suited' ? withoutGuessedSite(series) : undefined;
  const schemes = new Set<string | undefined>();
  for (const event of events) if (isRound(event)) schemes.add(event.scheme);
  const unknown = [...schemes].filter((id) => id !== undefined && !findScheme(id, recipes));
  if (unknown.length === 0) return schemes.has(undefined) ? series : undefined;
  const unnamed = (round: RoundEvent): RoundEvent =>
    unknown.includes(round.scheme) ? { ...round, scheme: undefined, label: round.scheme } : round;
  return { ...series, events: events.map((event) => (isRound(event) ? unnamed(event) : event)) };
}

/** Some rule would give it as the first cards of a longer deal, and pass a deck that is short. */
const hasLostCards = ({ outcome }: RoundEvent): boolean =>
  Array.isArray(outcome) && isNearlyStandard(outcome.length) && outcome.length < STANDARD_DECK.length;

function withoutGuessedSite(series: Series): Series | undefined {
  if (!series.events.filter(isRound).every((round) => round.doubt === 'scheme' && !hasLostCards(round)))
    return undefined;
  const { rounds } = audit(series);
  if (rounds.matched + rounds.mismatched > 0) return undefined;
  const events = series.events.map((event) => (isRound(event) ? { ...event, doubt: undefined } : event));
  return { ...series, operator: undefined, events };
}

/** The series as if its file had named this scheme for every round that names none. */
export function namedAs(series: Series, scheme: string, recipes: readonly Recipe[]): Series {
  const unnamed = asUnnamed(series);
  if (!unnamed) return series;
  const named = (round: RoundEvent): RoundEvent => (round.scheme ? round : { ...round, scheme, label: undefined });
  const all = joinRecipes(
    unnamed.recipes,
    recipes.filter(({ id }) => id === scheme),
  );
  const events = unnamed.events.map((event) => (isRound(event) ? named(event) : event));
  return { ...unnamed, recipes: all.length > 0 ? all : undefined, events };
}
