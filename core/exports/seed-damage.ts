import { seriesOf } from '../assemble/files/series-of';
import { audit } from '../examine';
import type { RoundEvent } from '../model/events';
import { InputError, type ProblemCode } from '../model/input-problem';
import type { Recipe } from '../model/recipe';
import type { Head } from '../read/files/sink';

export interface Suspicion {
  code: ProblemCode;
  field: string;
  value: string;
}

/** A seed that looks as if it was damaged when the file was saved. It may still be the real seed. */
export function suspectSeed(head: Head): Suspicion | undefined {
  for (const field of ['serverSeed', 'clientSeed'] as const) {
    const value = head[field];
    if (value === undefined) continue;
    if (looksLikeSpreadsheetNumber(value)) return { code: 'seed-is-number', field, value };
    if (value.includes('\uFFFD')) return { code: 'seed-not-utf8', field, value };
  }
  return undefined;
}

/** `1.23457E+18`, digits past the fifteenth turned to zeros, or a number with separators or decimals added. */
export function looksLikeSpreadsheetNumber(text: string): boolean {
  return /^(?:\d+(?:[.,]\d+)?e\+\d+|\d[.,]\d+e-?\d+|\d{15}0+|\d{1,3}(?:[,. ]\d{3})+|\d+[.,]0+)$/i.test(text);
}

/** Blames the file, and not the site, for a round that fails under a suspect seed. */
export function refuseIfFailing(
  { code, ...details }: Suspicion,
  head: Head,
  round: RoundEvent | undefined,
  recipes: readonly Recipe[],
): void {
  const { verdict, rounds } = audit(seriesOf(head, round ? [round] : [], recipes));
  if (verdict === 'mismatch' || (rounds.unchecked > 0 && verdict !== 'waiting')) throw new InputError(code, details);
}
