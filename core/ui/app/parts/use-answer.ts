import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../words';

export interface Answer<T> {
  value?: T;
  error?: string;
  /** The value or error is for earlier inputs, or there is none yet. */
  stale: boolean;
}

/** The answer to the latest inputs. One that arrives late for earlier inputs is dropped. */
export function useAnswer<T>(ask: () => Promise<T> | T, inputs: readonly unknown[]): Answer<T> {
  const question = useMemo(() => ({}), inputs);
  const [answer, setAnswer] = useState<{ question?: object; value?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    Promise.resolve()
      .then(ask)
      .then(
        (value) => wanted && setAnswer({ question, value }),
        (error) => wanted && setAnswer({ question, error: messageOf(error) }),
      );
    return () => {
      wanted = false;
    };
  }, [question]);
  return { value: answer.value, error: answer.error, stale: answer.question !== question };
}
