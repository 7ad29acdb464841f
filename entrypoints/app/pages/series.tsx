import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { onStoreChange } from '../../../core/store/changes';
import { sendCommand } from '../../../core/store/commands';
import { getEntry } from '../../../core/store/read';
import { unseenDeal } from '../../../core/ui/actions/inspect';
import { rememberCards } from '../../../core/ui/actions/remember';
import { shareRecipe } from '../../../core/ui/actions/share-recipe';
import { JobStatus } from '../../../core/ui/app/parts/job-status';
import { SeriesScreen } from '../../../core/ui/app/series/series-screen';
import type { Snapshot } from '../../../core/ui/app/series/source';
import { JOBS, recipeLink } from '../../../core/ui/app/words';
import { exportsOfStored, readRoots, roundsFrom } from '../bridge';
import { useJob } from '../hooks/use-job';
import { useLive } from '../hooks/use-live';
import { useRunner } from '../hooks/use-runner';

export function SeriesPage({ id }: { id: string }): JSX.Element {
  const runner = useRunner();
  const job = useJob();
  const latest = useRef<Snapshot | undefined>(undefined);

  async function read(): Promise<Snapshot | null> {
    const held = latest.current;
    const entry = held && (await getEntry(id));
    // Only new events call for a new audit.
    if (entry && entry.eventCount === held.row.eventCount)
      return { ...held, row: { ...held.row, unseen: entry.unseen } };
    const found = await runner.call('showStored', id, await readRoots());
    latest.current = found?.snapshot;
    if (!found) return null;
    const { audit, row } = found.snapshot;
    // The stored audit is only a cache, and a refused write has a banner of its own.
    if (found.outdated)
      sendCommand({ type: 'store-audits', audits: [{ id, eventCount: row.eventCount, audit }] }).catch(() => {});
    return found.snapshot;
  }
  const { value: snapshot, error } = useLive(read, (changed) => onStoreChange((ids) => ids.includes(id) && changed()), [
    id,
  ]);
  const unread = snapshot?.unread;

  return (
    <SeriesScreen
      snapshot={snapshot}
      error={error}
      status={<JobStatus state={job.state} />}
      source={roundsFrom(runner)}
      exports={exportsOfStored([id])}
      deal={unread && ((nonce) => unseenDeal(unread, nonce))}
      onRemember={rememberCards(id)}
      onShareRule={shareRecipe}
      onEdit={() => location.assign(recipeLink(id))}
      onSeen={() => sendCommand({ type: 'mark-seen', id })}
      onDelete={() =>
        job.run(JOBS.delete, async () => {
          await sendCommand({ type: 'delete-series', ids: [id] });
          location.replace('#history');
          return undefined;
        })
      }
    />
  );
}
