import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export interface Action {
  /** Starts the work at once, inside the click, and says how it ended. `done` is what to say on success. */
  run(work: () => Promise<unknown>, done?: string): Promise<void>;
  busy: boolean;
  status: JSX.Element;
}

/** No click fails in silence. `failure` begins the sentence that names the cause. */
export function useAction(failure: string): Action {
  const [state, setState] = useState<{ busy?: true; text?: string; failed?: true }>({});
  async function run(work: () => Promise<unknown>, done?: string): Promise<void> {
    setState({ busy: true });
    try {
      await work();
      setState({ text: done });
    } catch (error) {
      setState({ text: `${failure}: ${error instanceof Error ? error.message : String(error)}`, failed: true });
    }
  }
  const status = (
    <p role="status" class={state.failed ? 'notice small tone-mismatch' : 'muted small'}>
      {state.text}
    </p>
  );
  return { run, busy: state.busy ?? false, status };
}
