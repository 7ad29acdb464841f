import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { whereToReveal } from '../../sentences/reveal';
import { siteName } from '../../sentences/series';
import { formatTime } from '../../sentences/time';
import { Confirm } from '../parts/confirm';
import { JobStatus, Notice } from '../parts/job-status';
import { PageHead } from '../shell';
import { deleteQuestion, rowTitle, SOURCE_TAGS } from '../words';
import { Inspector, type InspectorProps } from './inspector';
import type { Snapshot } from './source';

interface Props extends Omit<InspectorProps, 'snapshot'> {
  /** Nothing while it is read; `null` when there is no such series. */
  snapshot: Snapshot | null | undefined;
  error?: string;
  status: ComponentChildren;
  onDelete(): void;
}

export function SeriesScreen({ snapshot, error, status, onDelete, ...inspector }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  const row = snapshot?.row;
  const about = row && [siteName(row.origin), formatTime(row.created), SOURCE_TAGS[row.source]];
  return (
    <>
      <PageHead title={row ? rowTitle(row) : 'Series'} about={about?.filter(Boolean).join(' · ')}>
        <a class="button" href="#history">
          All series
        </a>
        <button type="button" class="danger" disabled={!row} onClick={() => setAsking(true)}>
          Delete
        </button>
      </PageHead>
      {status}
      {error && <Notice tone="mismatch" text={`This series could not be read: ${error}`} />}
      {snapshot === null && (
        <Notice tone="waiting" text="No such series is stored in this browser. It may have been deleted." />
      )}
      {snapshot === undefined && !error && <JobStatus state={{ running: 'Reading and checking every round' }} />}
      {snapshot && (
        <Inspector snapshot={snapshot} {...inspector}>
          {snapshot.audit.verdict === 'waiting' && (
            <Notice
              tone="waiting"
              text={`${whereToReveal(snapshot.header.operator)} If you have the seed,`}
              link={{ href: '#check', text: 'paste it here.' }}
            />
          )}
        </Inspector>
      )}
      {asking && row && (
        <Confirm question={{ ...deleteQuestion([row]), onConfirm: onDelete }} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
