import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Command } from '../../../core/model/messages';
import { sendCommand } from '../../../core/store/commands';
import { HistoryView } from '../../../core/ui/app/list/history-view';
import { NO_QUERY, type Query } from '../../../core/ui/app/list/listing';
import { deleted, JOBS, seriesLink } from '../../../core/ui/app/words';
import { exportsOfStored } from '../bridge';
import { onRowsChange, readRows } from '../history-rows';
import { useLive } from '../hooks/use-live';
import { useRunner } from '../hooks/use-runner';
import { useTabJobs } from '../hooks/use-tab-jobs';
import { Runner } from '../runner';
import { backUpAll, recheckAll, restoreFrom } from '../store-jobs';
import { runInTab } from '../tab-jobs';

/** Kept while a series is looked at, for the way back. */
let lastQuery: Query = NO_QUERY;

/** These read or change the whole store, so only one runs at a time. */
const WHOLE_STORE: readonly unknown[] = [JOBS.recheck, JOBS.backUp, JOBS.restore];

export function HistoryPage(): JSX.Element {
  const runner = useRunner();
  const finder = useMemo(() => new Runner(), []);
  useEffect(() => () => finder.stop(), []);
  const jobs = useTabJobs();
  const [query, setQuery] = useState(lastQuery);
  const busy = jobs.some(({ running }) => WHOLE_STORE.includes(running));
  // A restore that was followed step by step would read the list again and again, so it is read once meanwhile.
  const isStill = jobs.some(({ running }) => running === JOBS.restore || running === JOBS.recheck);
  const { value: rows, error } = useLive(() => readRows(runner), isStill ? () => () => undefined : onRowsChange, [
    isStill,
  ]);
  const remove = (command: Command, count: number): Promise<unknown> =>
    runInTab(JOBS.delete, () => sendCommand(command).then(() => deleted(count)), false);
  return (
    <HistoryView
      rows={rows}
      error={error}
      query={query}
      onQuery={(next) => {
        lastQuery = next;
        setQuery(next);
      }}
      findBet={(id) => {
        if (finder.busy) finder.stop();
        return finder.call('findBet', id);
      }}
      busy={busy}
      onOpen={({ id }) => location.assign(seriesLink(id))}
      onRecheck={() => runInTab(JOBS.recheck, (tools) => recheckAll(rows ?? [], tools))}
      onBackUp={() => runInTab(JOBS.backUp, backUpAll)}
      onRestore={(file) => runInTab(JOBS.restore, (tools) => restoreFrom(file, tools))}
      onDelete={(ids) => remove({ type: 'delete-series', ids }, ids.length)}
      onDeleteSite={(origin, count) => remove({ type: 'delete-site', origin }, count)}
      exportsOf={exportsOfStored}
    />
  );
}
