import type { Group } from '../assemble/groups';
import type { Proposal } from '../judge/proposal';
import type { SeriesEvent } from '../model/events';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';

/** The series as if its site had announced this recipe before play, and nothing else were known of it. */
export function underRecipe({ id, source, game, events }: Series, recipe: Recipe): Series {
  const unnamed = events.map((event): SeriesEvent => {
    if (event.kind === 'status') return { ...event, scheme: undefined, version: undefined };
    if (event.kind !== 'round') return event;
    return { ...event, scheme: undefined, doubt: event.doubt === 'scheme' ? undefined : event.doubt };
  });
  const announcement: SeriesEvent = { kind: 'status', seq: 0, time: 0, scheme: recipe.id };
  return { id, source, game, recipes: [recipe], events: [announcement, ...unnamed] };
}

/** The groups that are one game, where a seed pair served several: those under this scheme, and those under none. */
export function groupsOfGame({ methods, seed }: Proposal, scheme: string | undefined): Group[] {
  if (seed === undefined) return [];
  return [...methods]
    .filter(([{ isDeal, first }]) => isDeal || first.outcome !== undefined)
    .filter(([, method]) => method.grade === 'guessed' || method.scheme?.id === scheme)
    .map(([group]) => group);
}
