import { useEffect, useRef, useState } from 'preact/hooks';
import type { JobState, Outcome, Progress } from '../../../core/ui/app/parts/job-status';
import { cancelled, failed } from '../../../core/ui/app/words';
import { Runner } from '../runner';

export interface JobTools {
  /** A worker of its own, which ends with the job. */
  runner(): Runner;
  signal: AbortSignal;
  progress(progress: Progress): void;
}

export interface Job {
  state: JobState;
  busy: boolean;
  run(label: string, work: (tools: JobTools) => Promise<Outcome | undefined>): Promise<void>;
  cancel(): void;
  /** Cancels, and forgets how the last job ended. */
  clear(): void;
}

/** Long work, one piece at a time, with progress and cancel. Leaving the page cancels it. */
export function useJob(): Job {
  const [state, setState] = useState<JobState>({});
  const current = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  async function run(label: string, work: (tools: JobTools) => Promise<Outcome | undefined>): Promise<void> {
    current.current?.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const show = (next: JobState): void => void (signal.aborted || setState(next));
    current.current = controller;
    show({ running: label });
    function runner(): Runner {
      const own = new Runner();
      signal.addEventListener('abort', () => own.stop());
      return own;
    }
    try {
      show({ outcome: await work({ runner, signal, progress: (progress) => show({ running: label, progress }) }) });
    } catch (error) {
      show({ outcome: failed(label, error) });
    }
    controller.abort();
  }

  function end(next: JobState): void {
    current.current?.abort();
    setState(next);
  }
  return {
    state,
    busy: state.running !== undefined,
    run,
    cancel: () => end({ outcome: cancelled(state.running ?? '') }),
    clear: () => end({}),
  };
}
