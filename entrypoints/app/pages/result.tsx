import type { JSX } from 'preact';
import type { Hint } from '../../../core/model/findings';
import type { Recipe } from '../../../core/model/recipe';
import { shareRecipe } from '../../../core/ui/actions/share-recipe';
import { type Checked, ResultView } from '../../../core/ui/app/check/result-view';
import { JobStatus, SearchStatus } from '../../../core/ui/app/parts/job-status';
import type { Answer } from '../../../core/ui/app/parts/use-answer';
import { failed, JOBS, saved } from '../../../core/ui/app/words';
import { exportsBy, readContext, readRoots, roundsFrom, type SaveTally, saveParts } from '../bridge';
import { useJob } from '../hooks/use-job';
import { useSearchProgress } from '../hooks/use-search-progress';
import type { Runner } from '../runner';
import type { Given } from '../worker/check';
import type { Context } from '../worker/context';

/** Whatever the worker was doing was for an earlier input, and may have been a long walk, so it is ended. */
export async function checkIn(runner: Runner, given: Given, change: Partial<Context> = {}): Promise<Checked> {
  const context = { ...(await readContext()), ...change };
  if (runner.busy) runner.stop();
  return runner.call('check', given, context);
}

interface Props {
  runner: Runner;
  answer: Answer<Checked | undefined>;
  onCorrect?(hint: Hint): void;
  onConfirm?(recipe: Recipe): void;
  onEdit?(): void;
  /** While it saves, the worker must keep what it holds. */
  onSaving?(saving: boolean): void;
  /** Checks the same input again, without the search. */
  onCancelSearch?(): void;
}

function Current({ runner, checked, onSaving, ...actions }: Omit<Props, 'answer'> & { checked: Checked }): JSX.Element {
  const job = useJob();
  async function save(): Promise<void> {
    onSaving?.(true);
    await job.run(JOBS.save, async ({ progress }) => {
      const tally: SaveTally = { added: 0, merged: 0, unchanged: 0 };
      let done = 0;
      for await (const { parts, total } of runner.stream('heldParts')) {
        await saveParts(parts, tally);
        for (const { events } of parts) done += events.length;
        progress({ done, total });
      }
      return saved(tally);
    });
    onSaving?.(false);
  }
  return (
    <ResultView
      checked={checked}
      open={async (index) => runner.call('showHeld', index, await readRoots())}
      source={roundsFrom(runner)}
      exports={exportsBy((format, roots) => runner.call('exportHeld', format, roots))}
      {...actions}
      onShareRule={shareRecipe}
      onSave={onSaving && save}
      saving={job.busy}
      status={<JobStatus state={job.state} />}
    />
  );
}

/** The result for the present input, and never one for an earlier input. */
export function Result({ answer: { stale, error, value }, ...props }: Props): JSX.Element | null {
  const search = useSearchProgress(props.runner);
  if (stale && search) return <SearchStatus progress={search} cancel={props.onCancelSearch} />;
  if (stale) return <JobStatus state={{ running: JOBS.check }} late />;
  if (error) return <JobStatus state={{ outcome: failed(JOBS.check, error) }} />;
  return value ? <Current checked={value} {...props} /> : null;
}
