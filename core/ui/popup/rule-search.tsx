import type { JSX } from 'preact';
import { isDue } from '../../model/evidence';
import { useAction } from '../components/use-action';
import { describeSearch, type SearchStage } from '../sentences/rule-search';
import type { PopupActions, RuleSearch } from './state';
import { TabLink } from './tab-link';

interface Props {
  search: RuleSearch;
  /** The series on show, for the recipe editor to open on. */
  seriesId: string;
  actions: PopupActions;
}

function stageOf(search: RuleSearch): SearchStage {
  if (search.stopped) return 'stopped';
  if (search.progress || isDue(search)) return 'running';
  return search.triedInVain === undefined ? 'too-few-rounds' : 'nothing-found';
}

/** How the search for a site's rule stands, until the rule is found. */
export function RuleSearchPanel({ search, seriesId, actions }: Props): JSX.Element {
  const { origin, progress } = search;
  const stage = stageOf(search);
  const { title, text } = describeSearch(stage, search, progress?.tried);
  const { run, status } = useAction('The search did not answer');
  const isRunning = stage === 'running';
  const click = (): unknown => run(() => (isRunning ? actions.stopSearch(origin) : actions.searchAgain(origin)));
  return (
    <section class="panel stack rule-search" aria-label="Search for the rule">
      <h2 aria-live="polite">{title}</h2>
      {isRunning && <progress aria-label={title} {...(progress && { value: progress.share })} />}
      <div class="offer">
        <p>{text}</p>
        {(isRunning || stage === 'stopped') && (
          <>
            <button type="button" onClick={click}>
              {isRunning ? 'Stop' : 'Search again'}
            </button>
            {status}
          </>
        )}
      </div>
      {stage === 'nothing-found' && (
        <p class="small">
          If the site describes its rule,{' '}
          <TabLink to={`check/recipe/${encodeURIComponent(seriesId)}`}>write it as a recipe</TabLink>.
        </p>
      )}
    </section>
  );
}
