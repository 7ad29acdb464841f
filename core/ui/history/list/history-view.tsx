import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { SeriesRow } from '../../../model/snapshot';
import { type ExportActions, ExportMenu } from '../../components/export-menu';
import { siteName } from '../../sentences/series';
import { counted, number } from '../../sentences/words';
import { Confirm, type Question } from '../parts/confirm';
import { FileButton } from '../parts/file-button';
import { Notice } from '../parts/job-status';
import { PageHead } from '../shell';
import { deleteQuestion, roundsIn } from '../words';
import { type Filter, filterRows, NO_FILTER, NO_SITE } from './filter';
import { FilterBar } from './filter-bar';
import { SeriesList } from './series-list';

export interface Query {
  search: string;
  filter: Filter;
}

interface Props {
  /** Every stored series, or nothing while they are read. */
  rows: readonly SeriesRow[] | undefined;
  error?: string;
  /** The ids that the search found. */
  found: ReadonlySet<string> | undefined;
  query: Query;
  onQuery(query: Query): void;
  busy: boolean;
  status: ComponentChildren;
  onOpen(row: SeriesRow): void;
  onRecheck(): void;
  onBackUp(): void;
  onRestore(file: File): void;
  onDelete(ids: string[]): void;
  onDeleteSite(origin: string, count: number): void;
  exportsOf(ids: string[]): ExportActions;
}

function Empty(): JSX.Element {
  return (
    <div class="panel empty stack">
      <h2>No games yet</h2>
      <p class="muted">
        Open a game’s site, click the Fair Witness button in the toolbar and enable that site. Each game that you play
        there appears here.
      </p>
      <p>
        <a href="#check">Check a game that you have already played</a>, or <a href="#welcome">try a sample</a>.
      </p>
    </div>
  );
}

function Listing(props: Props & { rows: readonly SeriesRow[] }): JSX.Element {
  const { rows, found, query, onQuery } = props;
  const { filter } = query;
  const [current, setCurrent] = useState(0);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [question, setQuestion] = useState<Question>();
  const sites = useMemo(() => [...new Set(rows.map((row) => row.origin ?? NO_SITE))].sort(), [rows]);
  const anyVerdict = useMemo(
    () => filterRows(found ? rows.filter(({ id }) => found.has(id)) : rows, { ...filter, verdict: undefined }),
    [rows, found, filter],
  );
  const shown = useMemo(() => filterRows(anyVerdict, filter), [anyVerdict, filter]);
  // What a filter has hidden is not acted on.
  const selected = shown.filter(({ id }) => ticked.has(id));
  const ids = selected.map(({ id }) => id);
  const toggle = (id: string): void =>
    setTicked(new Set(ticked.has(id) ? ids.filter((each) => each !== id) : [...ids, id]));
  const ask = (next: Query): void => {
    setCurrent(0);
    onQuery(next);
  };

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
            rows={shown}
            inView={11}
            current={current}
            onCurrent={setCurrent}
            onOpen={props.onOpen}
            selection={{ ids: ticked, toggle }}
          />
        ) : (
          <p class="empty muted">
            No series matches.{' '}
            <button type="button" class="link" onClick={() => ask({ search: '', filter: NO_FILTER })}>
              Show all
            </button>
          </p>
        )}
      </div>
      {ids.length > 0 ? (
        <section class="selection" aria-label="Export the selection">
          <ExportMenu key={ids.join()} actions={props.exportsOf(ids)} />
        </section>
      ) : (
        <p class="muted small">Select series to export or delete them. In the list, Space selects and Enter opens.</p>
      )}
      {question && <Confirm question={question} onClose={() => setQuestion(undefined)} />}
    </>
  );
}

export function HistoryView(props: Props): JSX.Element {
  const { rows, busy } = props;
  const damaged = rows?.filter((row) => row.damaged).length ?? 0;
  const none = !rows?.length;
  return (
    <>
      <PageHead
        title="History"
        about={
          rows
            ? `${counted(rows.length, 'series', 'series')} and ${counted(roundsIn(rows), 'round')}, kept in this browser only.`
            : 'Reading…'
        }
      >
        <button type="button" disabled={busy || none} onClick={props.onRecheck}>
          Check everything again
        </button>
        <button type="button" disabled={busy || !rows} onClick={props.onBackUp}>
          Back up
        </button>
        <FileButton label="Restore" disabled={busy} onFiles={([file]) => props.onRestore(file)} />
      </PageHead>
      {props.status}
      {props.error && <Notice tone="mismatch" text={`The stored games could not be read: ${props.error}`} />}
      {damaged > 0 && (
        <Notice
          tone="incomplete"
          text={`${counted(damaged, 'series has', 'series have')} stored records that cannot be read. All that can be read is shown, and nothing was deleted.`}
        />
      )}
      {rows && (none ? <Empty /> : <Listing {...props} rows={rows} />)}
    </>
  );
}
