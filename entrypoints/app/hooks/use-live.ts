import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/ui/app/words';

const PAUSE = 300;

/**
 * A value that is read again after each change. Changes that come during a read are met by one more read, so that
 * 200 bets a second neither queue up nor starve the page of an answer. Without `read`, the last value stays.
 */
export function useLive<T>(
  read: (() => Promise<T>) | undefined,
  subscribe: (changed: () => void) => () => void,
  inputs: readonly unknown[],
): { value?: T; error?: string } {
  const [state, setState] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    if (!read) return;
    let [wanted, dirty, reading] = [true, false, false];
    async function refresh(): Promise<void> {
      dirty = true;
      if (reading) return;
      reading = true;
      while (read && dirty && wanted) {
        dirty = false;
        const start = performance.now();
        const next = await read().then(
          (value) => ({ value }),
          (error) => ({ error: messageOf(error) }),
        );
        if (wanted) setState(next);
        // A slow read rests for longer, so that an open tab does not keep a core busy.
        if (dirty)
          await new Promise((resolve) => setTimeout(resolve, Math.max(PAUSE, 2 * (performance.now() - start))));
      }
      reading = false;
    }
    const unsubscribe = subscribe(refresh);
    refresh();
    return () => {
      wanted = false;
      unsubscribe();
    };
  }, inputs);
  return state;
}
