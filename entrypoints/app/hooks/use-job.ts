import { useEffect, useRef, useState } from 'preact/hooks';
import type { JobState } from '../../../core/ui/app/parts/job-status';
import { attempt, type Work } from '../tab-jobs';

export interface Job {
  state: JobState;
  busy: boolean;
  run(label: string, work: Work): Promise<void>;
  cancel(): void;
  /** Cancels, and forgets how the last job ended. */
  clear(): void;
}

/** Work whose result only this page shows, one piece at a time. Leaving the page cancels it. */
export function useJob(): Job {
  const [state, setState] = useState<JobState>({});
  const current = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  async function run(label: string, work: Work): Promise<void> {
    current.current?.abort();
    const controller = new AbortController();
    current.current = controller;
    setState({ running: label });
    const outcome = await attempt(label, work, controller, (progress) => setState({ running: label, progress }));
    if (current.current === controller) setState({ outcome });
  }

  function clear(): void {
    current.current?.abort();
    current.current = undefined;
    setState({});
  }
  return { state, busy: state.running !== undefined, run, cancel: () => current.current?.abort(), clear };
}
