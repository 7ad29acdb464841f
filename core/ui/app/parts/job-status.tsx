import type { JSX } from 'preact';
import type { SearchProgress } from '../../../model/rule-report';
import type { Verdict } from '../../../model/verdict';
import { Glyph } from '../../components/glyph';
import { number } from '../../sentences/words';

export interface Progress {
  done: number;
  /** Absent when it is not known how much there is. */
  total?: number;
  text?: string;
}

/** How a piece of work ended. */
export interface Outcome {
  tone: Verdict;
  text: string;
  details?: readonly string[];
  link?: { href: string; text: string };
}

export interface JobState {
  /** What is being done: "Checking everything". */
  running?: string;
  progress?: Progress;
  outcome?: Outcome;
}

/** A job that belongs to the whole tab. */
export interface TabJob extends JobState {
  id: string;
  cancel?(): void;
  dismiss(): void;
}

export function Notice({ tone, text, details = [], link }: Outcome): JSX.Element {
  return (
    <div class={`notice stack tone-${tone}`}>
      <p>
        {text} {link && <a href={link.href}>{link.text}</a>}
      </p>
      {details.length > 0 && (
        <ul class="details">
          {details.map((detail, index) => (
            <li key={index}>{detail}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** `late`: it shows only if the work takes a while. */
export function JobStatus({ state, cancel, late }: { state: JobState; cancel?(): void; late?: boolean }): JSX.Element {
  const { running, progress, outcome } = state;
  return (
    <>
      {running && (
        <div class={`job notice tone-waiting ${late ? 'late' : ''}`}>
          <strong>{running}…</strong>
          <progress aria-label={running} {...(progress?.total ? { value: progress.done, max: progress.total } : {})} />
          <span class="small">{progress?.text}</span>
          {cancel && (
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          )}
        </div>
      )}
      <div role="status">{outcome && <Notice {...outcome} />}</div>
    </>
  );
}

export function SearchStatus({ progress, cancel }: { progress: SearchProgress; cancel?(): void }): JSX.Element {
  const shown = { done: progress.share, total: 1, text: `${number(progress.tried)} rules tried` };
  return <JobStatus state={{ running: 'Looking for the rule', progress: shown }} cancel={cancel} />;
}

/** It stays in sight on every page, and however far that is scrolled. */
export function TabJobs({ jobs }: { jobs: readonly TabJob[] }): JSX.Element {
  return (
    <section class="tab-jobs" aria-label="Jobs">
      {jobs.map((job) => (
        <div key={job.id} class="tab-job">
          <JobStatus state={job} cancel={job.cancel} late />
          {job.outcome && (
            <button type="button" class="quiet" aria-label="Dismiss" onClick={job.dismiss}>
              <Glyph name="cross" />
            </button>
          )}
        </div>
      ))}
    </section>
  );
}
