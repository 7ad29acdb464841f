import { useEffect, useMemo } from 'preact/hooks';
import { Runner } from '../runner';

/** A worker that lives as long as the component. It starts at once, to be ready by the first click or key. */
export function useRunner(): Runner {
  const runner = useMemo(() => new Runner(), []);
  useEffect(() => {
    runner.start();
    return () => void runner.release();
  }, [runner]);
  return runner;
}
