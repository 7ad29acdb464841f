import type { Outcome } from '../model/values';
import type { Scheme } from './scheme';

/** From this value up, a whole number is one of so many that sister rules differ only in its last digit. */
const FINE_RANGE = 200;

/**
 * Whether a result differs as it would under a sister of the scheme: dice over 10,000 for 10,001, rounding for cutting,
 * a crash with an instant bust.
 */
export function isNearMiss(got: Outcome | undefined, expected: Outcome, { view }: Scheme): boolean {
  if (typeof got === 'object' || typeof expected === 'object') return false;
  const decimals = String(expected).split('.')[1]?.length ?? 0;
  const steps = Math.abs(Number(got) - Number(expected)) * 10 ** decimals;
  if (view === 'multiplier') return Number(got) === 1 || steps < 1.5 + Number(expected) ** 2 / 1e4;
  return steps < 1.5 && (decimals > 0 || Number(expected) >= FINE_RANGE);
}
