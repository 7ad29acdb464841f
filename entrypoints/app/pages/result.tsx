import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as z from 'zod/mini';
import type { Hint } from '../../../core/model/findings';
import type { Recipe } from '../../../core/model/recipe';
import { sendCommand } from '../../../core/store/commands';
import { shareRecipe } from '../../../core/ui/actions/share-recipe';
import { type Checked, ResultView } from '../../../core/ui/app/check/result-view';
import { JobStatus, type Outcome, SearchStatus } from '../../../core/ui/app/parts/job-status';
import type { Answer } from '../../../core/ui/app/parts/use-answer';
import { failed, JOBS, saved } from '../../../core/ui/app/words';
import { exportsBy, readContext, readRoots, roundsFrom, type SaveTally, saveParts } from '../bridge';
import { useKept } from '../hooks/use-kept';
import { useSearchProgress } from '../hooks/use-search-progress';
import type { Runner } from '../runner';
import { type JobTools, runInTab } from '../tab-jobs';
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

/** The round that was last saved from a form, which a correction may replace. */
const LastSaved = z.optional(z.object({ id: z.string(), values: z.array(z.string()) }));

function Current({ runner, checked, onSaving, ...actions }: Omit<Props, 'answer'> & { checked: Checked }): JSX.Element {
  const [saving, setSaving] = useState(false);
  const [last, setLast] = useKept('saved', LastSaved, undefined);
  const {
    draft,
    rows: [row],
  } = checked;
  const values = [draft?.serverSeed, draft?.commitment].flatMap((value) => value?.trim() || []);

  /** The worker must keep what it holds, so the input is locked meanwhile. */
  function locking<T>(job: Promise<T>): Promise<T> {
    const lock = (isLocked: boolean): void => {
      setSaving(isLocked);
      onSaving?.(isLocked);
    };
    lock(true);
    return runner.holdFor(job).finally(() => lock(false));
  }

  async function save(replacing: boolean, { progress, signal }: JobTools): Promise<Outcome> {
    const tally: SaveTally = { added: 0, merged: 0, unchanged: 0 };
    let done = 0;
    for await (const { parts, total } of runner.stream('heldParts')) {
      signal.throwIfAborted();
      await saveParts(parts, tally);
      for (const { events } of parts) done += events.length;
      progress({ done, total });
    }
    if (replacing && last) await sendCommand({ type: 'delete-series', ids: [last.id] });
    setLast(draft && row && tally.added > 0 ? { id: row.id, values } : undefined);
    return saved(tally);
  }
  return (
    <ResultView
      checked={checked}
      open={async (index) => runner.call('showHeld', index, await readRoots())}
      source={roundsFrom(runner)}
      exports={exportsBy((format, roots) => runner.call('exportHeld', format, roots), locking)}
      {...actions}
      onShareRule={shareRecipe}
      onSave={onSaving && ((replacing) => locking(runInTab(JOBS.save, (tools) => save(replacing, tools))))}
      canReplace={last !== undefined && last.id !== row?.id && last.values.some((value) => values.includes(value))}
      saving={saving}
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
