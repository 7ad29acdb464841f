import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Part } from '../../../model/survey';
import { useAction } from '../../components/use-action';
import { Chooser } from './chooser';
import { Parts } from './parts';
import { Report } from './report';
import type { Unread } from './use-unread';

/** The way in while nothing is known to be missing. */
export function UnreadLink({ unread }: { unread: Unread }): JSX.Element | null {
  if (!unread.available || unread.open) return null;
  return (
    <p class="unread-link small">
      <button type="button" class="link" onClick={unread.engage}>
        Something not picked up?
      </button>
    </p>
  );
}

export function UnreadPanel({ unread }: { unread: Unread }): JSX.Element | null {
  const { open, page, fault, pointers, missing, engaged, engage } = unread;
  const [{ part, report }, setView] = useState<{ part?: Part; report?: string }>({});
  const { run, status } = useAction('That did not work');
  if (!open) return null;
  if (!page) return <p role="status">{fault ? `Nothing can be shown: ${fault}` : 'Looking at the page…'}</p>;
  const back = (): void => setView({});
  const act = (work: () => Promise<unknown>): void => {
    engage();
    void run(work);
  };
  return (
    <section class="panel stack unread" aria-labelledby="unread">
      {part ? (
        <Chooser
          part={part}
          candidates={page.survey[part].candidates}
          onChoose={(candidate) => act(() => page.point(candidate).then(back))}
          onCancel={back}
        />
      ) : report !== undefined ? (
        <Report text={report} onSave={page.save} onCancel={back} />
      ) : (
        <>
          <Parts
            survey={page.survey}
            pointers={pointers}
            missing={missing}
            focused={engaged}
            onPoint={(chosen) => act(async () => setView({ part: chosen }))}
            onUndo={(pointer) => act(() => page.undo(pointer))}
          />
          <p class="small">
            <button
              type="button"
              class="link"
              onClick={() => act(async () => setView({ report: await page.report() }))}
            >
              Report this site
            </button>{' '}
            <span class="muted">saves a file that you read first.</span>
          </p>
        </>
      )}
      {status}
    </section>
  );
}
