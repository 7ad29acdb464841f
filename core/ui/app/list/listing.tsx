import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { SeriesRow } from '../../../model/snapshot';
import { type ExportActions, ExportMenu } from '../../components/export-menu';
import { siteName } from '../../sentences/series';
import { counted, number } from '../../sentences/words';
import { foldSittings, withSeries } from '../../sittings';
import { Confirm, type Question } from '../parts/confirm';
import { useAnswer } from '../parts/use-answer';
import type { ListPlace } from '../parts/virtual-list';
import { deleteQuestion } from '../words';
import { type Filter, filterRows, NO_FILTER, NO_SITE, searchRows } from './filter';
import { FilterBar } from './filter-bar';
import { linesOf } from './lines';
import { SeriesList } from './series-list';

export interface Query {
  search: string;
  filter: Filter;
  /** The ids of the series of the open sittings. */
  open: ReadonlySet<string>;
  /** The line that the keyboard is on. */
  current: number;
  ticked: ReadonlySet<string>;
  /** How far the list is scrolled. */
  place: ListPlace;
}

export const NO_QUERY: Query = {
  search: '',
  filter: NO_FILTER,
  open: new Set(),
  current: 0,
  ticked: new Set(),
  place: {},
};

export interface ListingProps {
  query: Query;
  onQuery(query: Query): void;
  /** The ids of the series with a bet of this id. */
  findBet(id: string): Promise<string[]>;
  onOpen(row: SeriesRow): void;
  onDelete(ids: string[]): void;
  onDeleteSite(origin: string, count: number): void;
  exportsOf(ids: string[]): ExportActions;
}

/** The filters, the list, and what can be done to a selection. */
export function Listing(props: ListingProps & { rows: readonly SeriesRow[] }): JSX.Element {
  const { rows, query, onQuery } = props;
  const { search, filter, open, current, ticked, place } = query;
  const setTicked = (next: ReadonlySet<string>): void => onQuery({ ...query, ticked: next });
  const [question, setQuestion] = useState<Question>();
  const sites = useMemo(() => [...new Set(rows.map((row) => row.origin ?? NO_SITE))].sort(), [rows]);
  const named = useMemo(() => searchRows(rows, search), [rows, search]);
  const betId = named.length === 0 ? search.trim().replace(/^#/, '') : '';
  const withBet = useAnswer(() => (betId ? props.findBet(betId) : []), [betId]);
  const anyVerdict = useMemo(() => {
    const found = betId && !withBet.stale ? rows.filter(({ id }) => withBet.value?.includes(id)) : named;
    return filterRows(found, { ...filter, verdict: undefined });
  }, [named, withBet.value, withBet.stale, filter]);
  const shown = useMemo(() => filterRows(anyVerdict, filter), [anyVerdict, filter]);
  const folded = useMemo(() => foldSittings(rows), [rows]);
  const lines = useMemo(() => linesOf(folded, shown, open), [folded, shown, open]);
  // What a filter has hidden is not acted on.
  const selected = useMemo(() => shown.filter(({ id }) => ticked.has(id)), [shown, ticked]);
  const ids = useMemo(() => selected.map(({ id }) => id), [selected]);
  const selectionKey = useMemo(() => ids.join(), [ids]);
  const ask = (next: Query): void => onQuery({ ...next, current: 0 });
  const toggle = (series: readonly SeriesRow[], index: number): void =>
    onQuery({ ...query, current: index, ticked: withSeries(ids, series, !series.every(({ id }) => ticked.has(id))) });

  function deleteSite(): void {
    const all = filterRows(rows, { ...NO_FILTER, site: filter.site });
    const onConfirm = (): void => {
      props.onDeleteSite(filter.site, all.length);
      ask({ ...query, filter: { ...filter, site: '' } });
    };
    setQuestion({ ...deleteQuestion(all, filter.site), onConfirm });
  }

  return (
    <>
      <FilterBar
        search={query.search}
        onSearch={(search) => ask({ ...query, search })}
        filter={filter}
        onFilter={(next) => ask({ ...query, filter: next })}
        sites={sites}
        rows={anyVerdict}
      />
      <div class="panel table">
        <div class="table-head">
          <label class="row">
            <input
              type="checkbox"
              checked={shown.length > 0 && ids.length === shown.length}
              onChange={(event) => setTicked(new Set(event.currentTarget.checked ? shown.map(({ id }) => id) : []))}
            />
            Select all
          </label>
          <span class="muted" role="status">
            {counted(shown.length, 'series', 'series')} shown{ids.length > 0 && `, ${number(ids.length)} selected`}
          </span>
          {filter.site !== '' && filter.site !== NO_SITE && (
            <button type="button" class="danger" onClick={deleteSite}>
              Delete all from {siteName(filter.site)}
            </button>
          )}
          <button
            type="button"
            class="danger"
            disabled={ids.length === 0}
            onClick={() => setQuestion({ ...deleteQuestion(selected), onConfirm: () => props.onDelete(ids) })}
          >
            Delete selected
          </button>
        </div>
        {shown.length > 0 ? (
          <SeriesList
            rows={lines}
            inView={11}
            place={place}
            current={current}
            onCurrent={(index) => onQuery({ ...query, current: index })}
            onExpand={(sitting, wanted, index) =>
              onQuery({ ...query, open: withSeries(open, sitting.series, wanted), current: index })
            }
            onOpen={props.onOpen}
            selection={{ ids: ticked, toggle }}
          />
        ) : (
          <p class="empty muted">
            {betId && withBet.stale ? 'Looking among the bets…' : 'No series matches.'}{' '}
            <button type="button" class="link" onClick={() => ask(NO_QUERY)}>
              Show all
            </button>
          </p>
        )}
      </div>
      {ids.length > 0 ? (
        <section class="selection" aria-label="Export the selection">
          <ExportMenu key={selectionKey} actions={props.exportsOf(ids)} />
        </section>
      ) : (
        <p class="muted small">Select series to export or delete them. In the list, Space selects and Enter opens.</p>
      )}
      {question && <Confirm question={question} onClose={() => setQuestion(undefined)} />}
    </>
  );
}
