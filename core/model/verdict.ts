import * as z from 'zod/mini';

/** Worst first. */
export const VERDICTS = ['mismatch', 'waiting', 'incomplete', 'reproduced', 'verified'] as const;
export const Verdict = z.enum(VERDICTS);
export type Verdict = z.infer<typeof Verdict>;

export function worstVerdict(a: Verdict, b: Verdict): Verdict {
  return VERDICTS.indexOf(a) <= VERDICTS.indexOf(b) ? a : b;
}
