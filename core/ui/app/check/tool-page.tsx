import type { ComponentChildren, JSX } from 'preact';
import { Links, PageHead } from '../shell';

const TOOLS = {
  check: 'Paste or type',
  'check/daily': 'Daily deal',
  'check/crash': 'Crash chain',
  'check/chain': 'On-chain request',
  'check/recipe': 'Your own recipe',
};

interface Props {
  tool: keyof typeof TOOLS;
  about: string;
  /** The fields cannot be edited for now. */
  locked?: boolean;
  /** The result goes under the fields, with the whole width. */
  wide?: boolean;
  children: ComponentChildren;
  result: ComponentChildren;
  /** What to say while there is no result. */
  empty: string;
}

/** Every way of checking has its fields on one side and its result on the other. */
export function ToolPage({ tool, about, locked, wide, children, result, empty }: Props): JSX.Element {
  return (
    <>
      <PageHead title="Check a game" about={about} />
      <Links label="Ways to check" links={TOOLS} current={tool} />
      <div class={wide ? 'columns wide' : 'columns'}>
        <fieldset class="stack" aria-label={TOOLS[tool]} disabled={locked}>
          {children}
        </fieldset>
        <section class="stack" aria-label="Result">
          {result || <p class="empty blank muted">{empty}</p>}
        </section>
      </div>
    </>
  );
}
