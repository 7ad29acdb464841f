import type * as z from 'zod/mini';
import { InputError } from '../../model/input-problem';
import { Count, Seed, toHash } from '../../model/values';
import type { Field } from './columns';
import { withoutGrouping } from './text-values';

function badField(field: Field, value: unknown): InputError {
  // A value can be nested too deeply to print.
  return new InputError('bad-field', { field, value: typeof value === 'object' ? undefined : String(value) });
}

export function parsed<T>(schema: z.ZodMiniType<T>, field: Field, value: unknown): T | undefined {
  if (value === undefined || value === null) return undefined;
  const result = schema.safeParse(value);
  if (!result.success) throw badField(field, value);
  return result.data;
}

export function countOf(field: Field, value: unknown): number | undefined {
  if (typeof value !== 'string') return parsed(Count, field, value);
  const digits = withoutGrouping(value.trim());
  return parsed(Count, field, /^\d+$/.test(digits) ? Number(digits) : value);
}

export function seedOf(field: Field, value: unknown): string | undefined {
  if (typeof value !== 'number') return parsed(Seed, field, value);
  if (!Number.isSafeInteger(value)) throw new InputError('seed-is-number', { field, value: String(value) });
  return String(value);
}

/** `1.23457E+18`, digits past the fifteenth turned to zeros, or a number with separators or decimals added. */
export function looksLikeSpreadsheetNumber(text: string): boolean {
  return /^(?:\d+(?:[.,]\d+)?e\+\d+|\d[.,]\d+e-?\d+|\d{15}0+|\d{1,3}(?:[,. ]\d{3})+|\d+[.,]0+)$/i.test(text);
}

export function commitmentOf(value: unknown): string | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const hash = typeof value === 'string' ? toHash(value) : undefined;
  if (hash) return hash;
  if (typeof value === 'number' || (typeof value === 'string' && looksLikeSpreadsheetNumber(value))) {
    throw new InputError('seed-is-number', { field: 'commitment', value: String(value) });
  }
  throw badField('commitment', value);
}
