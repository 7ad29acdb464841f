import type { JSX } from 'preact';
import type { SeriesEntry } from '../../model/entry';
import { FindingList } from '../components/finding-list';
import { FoundRule } from '../components/found-rule';
import { SeriesFacts } from '../components/series-facts';
import { withoutSpoilers } from '../sentences/findings';
import { foundRulesOf } from '../sentences/found-rule';
import { describeTally } from '../sentences/verdicts';
import { seriesRoute, TabLink } from './tab-link';

/** For a series that is not loaded here: what its stored audit says, and the way to the rest. */
export function CachedDetails({ entry: { id, audit, recipes } }: { entry: SeriesEntry }): JSX.Element {
  return (
    <>
      <div class="panel stack">
        <p>{describeTally(audit)}</p>
        <TabLink to={seriesRoute(id)} button>
          See the rounds and export in a tab
        </TabLink>
      </div>
      <FindingList findings={audit.spoilers ? audit.findings.map(withoutSpoilers) : audit.findings} />
      {foundRulesOf(audit, recipes).map((rule) => (
        <FoundRule key={rule.recipe.id} rule={rule} />
      ))}
      <div class="panel disclosures">
        <SeriesFacts audit={audit} />
      </div>
    </>
  );
}
