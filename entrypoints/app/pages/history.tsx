import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Command } from '../../../core/model/messages';
import { sendCommand } from '../../../core/store/commands';
import { HistoryView } from '../../../core/ui/app/list/history-view';
import { NO_QUERY, type Query } from '../../../core/ui/app/list/listing';
import { JobStatus } from '../../../core/ui/app/parts/job-status';
import { deleted, JOBS, seriesLink } from '../../../core/ui/app/words';
import { exportsBy } from '../bridge';
import { onRowsChange, readRows } from '../history-rows';
import { useJob } from '../hooks/use-job';
import { useLive } from '../hooks/use-live';
import { useRunner } from '../hooks/use-runner';
import { backUpAll, recheckAll, restoreFrom } from '../store-jobs';

/** Kept while a series is looked at, for the way back. */
let lastQuery: Query = NO_QUERY;

export function HistoryPage(): JSX.Element {
  const runner = useRunner();
  const job = useJob();
  const [query, setQuery] = useState(lastQuery);
  // A restore that was followed step by step would read the list again and again.
  const { value: rows, error } = useLive(job.busy ? undefined : () => readRows(runner), onRowsChange, [job.busy]);
  const remove = (command: Command, count: number): Promise<void> =>
    job.run(JOBS.delete, () => sendCommand(command).then(() => deleted(count)));
  return (
    <HistoryView
      rows={rows}
      error={error}
      query={query}
      onQuery={(next) => {
        lastQuery = next;
        setQuery(next);
      }}
      busy={job.busy}
      status={<JobStatus state={job.state} cancel={job.state.running === JOBS.delete ? undefined : job.cancel} />}
      onOpen={({ id }) => location.assign(seriesLink(id))}
      onRecheck={() => job.run(JOBS.recheck, (tools) => recheckAll(rows ?? [], tools))}
      onBackUp={() => job.run(JOBS.backUp, backUpAll)}
      onRestore={(file) => job.run(JOBS.restore, (tools) => restoreFrom(file, tools))}
      onDelete={(ids) => remove({ type: 'delete-series', ids }, ids.length)}
      onDeleteSite={(origin, count) => remove({ type: 'delete-site', origin }, count)}
      exportsOf={(ids) => exportsBy((format, roots) => runner.call('exportStored', ids, format, roots))}
    />
  );
}
