import { study } from '../../examine';
import { wantedSearch, withDiscovery } from '../../learn/discover';
import { joinRecipes } from '../../learn/found-recipes';
import { settle } from '../../learn/settle';
import type { SiteKnowledge } from '../../model/evidence';
import type { Series } from '../../model/series';
import type { Searches } from './searches';

/** More series than a pool of deals holds. */
const MOST_TAUGHT = 48;

/** All its rounds are cards that were seen of a deal, and none names a rule. */
export const isOfHands = ({ events }: Series): boolean =>
  events.some(({ kind }) => kind === 'round') &&
  events.every(
    (event) => event.kind !== 'round' || (!event.scheme && (event.partial || (event.cards && !event.outcome))),
  );

/** Pools a file's hands as a site's are pooled in live play, since they need a layout as well as a shuffle. */
export class HandPool {
  knowledge: SiteKnowledge = { origin: '', known: [], samples: [] };
  #taught = 0;

  constructor(private readonly searches: Searches) {}

  learn(all: readonly Series[]): void {
    for (const series of all.slice(0, MOST_TAUGHT - this.#taught)) {
      const { proposal, opening, examination } = study({ ...this.withKnown(series), id: `${this.#taught++}` });
      this.knowledge = settle(this.knowledge, proposal, opening, examination.statuses);
    }
    const own = all[0]?.recipes;
    for (let wanted = wantedSearch(this.knowledge, own); wanted; wanted = wantedSearch(this.knowledge, own)) {
      // What only a second search explains would be a rule of those hands' own.
      const discovery = wanted.purpose !== 'changed' && this.searches.discover(wanted.samples, wanted.options);
      if (!discovery) return;
      this.knowledge = withDiscovery(this.knowledge, wanted, discovery, own);
    }
  }

  withKnown(series: Series): Series {
    const known = this.knowledge.known.flatMap((entry) => (entry.topic === 'layout' ? { ...entry, since: 1 } : []));
    const recipes = joinRecipes(series.recipes, this.knowledge.recipes);
    return {
      ...series,
      known: known.length > 0 ? known : undefined,
      recipes: recipes.length > 0 ? recipes : undefined,
    };
  }
}
