import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Brand } from '../components/brand';
import { ODDS_NOTE } from '../sentences/verdicts';
import { type TabJob, TabJobs } from './parts/job-status';

const SECTIONS = { history: 'History', check: 'Check a game', settings: 'Settings', welcome: 'How it works' };
export type Section = keyof typeof SECTIONS;

export function Links(props: { label: string; links: Readonly<Record<string, string>>; current: string }): JSX.Element {
  return (
    <nav class="links" aria-label={props.label}>
      {Object.entries(props.links).map(([path, name]) => (
        <a key={path} href={`#${path}`} aria-current={path === props.current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

/** A screen's heading. It takes the focus, so that a screen reader says where a link has led. */
export function PageHead(props: {
  title: string;
  about?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    document.title = `${props.title} · Fair Witness`;
  }, [props.title]);
  return (
    <div class="page-head">
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {props.title}
        </h1>
        {props.about && <p class="muted">{props.about}</p>}
      </div>
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}

interface ShellProps {
  section: Section;
  storageFault?: string;
  jobs: readonly TabJob[];
  children: ComponentChildren;
}

export function Shell(props: ShellProps): JSX.Element {
  return (
    <>
      <header class="top">
        <div>
          <Brand />
          <Links label="Sections" links={SECTIONS} current={props.section} />
        </div>
      </header>
      <main class="stack">
        {props.storageFault !== undefined && (
          <div class="notice storage-fault tone-mismatch" role="alert">
            <strong>Games are not being saved.</strong> The browser’s storage refused a write. Free some disk space, or
            back up and then delete old games.<p class="mono">{props.storageFault}</p>
          </div>
        )}
        <TabJobs jobs={props.jobs} />
        {props.children}
      </main>
      <footer class="muted small">{ODDS_NOTE}</footer>
    </>
  );
}
