import { useEffect, useState } from 'preact/hooks';
import type { SearchProgress } from '../../../core/model/rule-report';
import type { Runner } from '../runner';

/** How far the runner's search for a rule has come, while there is one. */
export function useSearchProgress(runner: Runner): SearchProgress | undefined {
  const [progress, setProgress] = useState<SearchProgress>();
  useEffect(() => {
    runner.onSearch = setProgress;
    return () => {
      runner.onSearch = undefined;
    };
  }, [runner]);
  return progress;
}
