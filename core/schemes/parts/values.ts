import type { Quantity } from '../../model/recipe';
import type { Params } from '../../model/values';

const DECIMAL = /^-?\d+(?:\.\d+)?$/;

/** A number's value, whether it came as a number or as decimal text; otherwise NaN. */
export function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : Number.NaN;
}

export function wholeOf(value: unknown, least: number, most: number): number | undefined {
  const number = numberOf(value);
  return Number.isInteger(number) && number >= least && number <= most ? number : undefined;
}

/** The quantity in this round, if it is a whole number from 1 to `most`. */
export function resolve(quantity: Quantity, params: Params | undefined, most: number): number | undefined {
  if (typeof quantity === 'number') return quantity <= most ? quantity : undefined;
  const given = params?.[quantity.param];
  if (!quantity.values) return wholeOf(given, 1, most);
  const name = String(given);
  return wholeOf(quantity.values[name] ?? quantity.values[name.toLowerCase()], 1, most);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** One of a record outcome's lists; empty when the outcome has another shape. */
export function listIn(outcome: unknown, key: string): readonly unknown[] {
  const list = isRecord(outcome) ? outcome[key] : undefined;
  return Array.isArray(list) ? list : [];
}

/** A value with more decimals, in whole steps of 1 / `unit`. */
export const cutToSteps = (value: unknown, unit: number): number => Math.floor(numberOf(value) * unit);
