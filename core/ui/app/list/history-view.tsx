import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SeriesRow } from '../../../model/snapshot';
import { counted } from '../../sentences/words';
import { FileButton } from '../parts/file-button';
import { Notice } from '../parts/job-status';
import { PageHead } from '../shell';
import { roundsIn } from '../words';
import { Listing, type ListingProps } from './listing';

interface Props extends ListingProps {
  /** Every stored series, or nothing while they are read. */
  rows: readonly SeriesRow[] | undefined;
  error?: string;
  busy: boolean;
  onRecheck(): void;
  onBackUp(): void;
  onRestore(file: File): void;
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

export function HistoryView(props: Props): JSX.Element {
  const { rows, busy } = props;
  const damaged = useMemo(() => rows?.filter((row) => row.damaged).length ?? 0, [rows]);
  const rounds = useMemo(() => roundsIn(rows ?? []), [rows]);
  const none = !rows?.length;
  return (
    <>
      <PageHead
        title="History"
        about={
          rows
            ? `${counted(rows.length, 'series', 'series')} and ${counted(rounds, 'round')}, kept in this browser only.`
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
