import { useState } from 'preact/hooks';
import type * as z from 'zod/mini';
import { parseJson } from '../../../core/decode/body';

/** State that outlasts Back and a reload, and goes with the tab. */
export function useKept<T>(key: string, schema: z.ZodMiniType<T>, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(
    () => schema.safeParse(parseJson(sessionStorage.getItem(key) ?? '')).data ?? initial,
  );
  function keep(next: T): void {
    setValue(next);
    sessionStorage.setItem(key, JSON.stringify(next ?? null));
  }
  return [value, keep];
}
