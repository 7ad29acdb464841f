import type { Mirror } from '../../model/pointing';
import type { Outcome } from '../../model/values';

// Nobody has said which field the player is shown, and an honest one may stand beside a rigged one. So each field that has
// told the result must go on telling it.

export const SCALES = [1, 100, 0.01];
/** A field that parts from the result sooner than this may never have been a telling of it. */
export const AGREEING_ROUNDS = 16;

export function isSame(result: Outcome | undefined, told: Outcome | undefined, scale: number): boolean {
  const spell = (outcome: Outcome | undefined): string => String([outcome].flat().map(String).sort()).toLowerCase();
  if (result === undefined || told === undefined) return false;
  const difference = Array.isArray(result) ? Number.NaN : Math.abs(Number(result) * scale - Number(told));
  return Number.isNaN(difference) ? spell(result) === spell(told) : difference < 1e-7;
}

/** What a result is multiplied by to give another field's value, if that tells the same. */
export const scaleBetween = (result: Outcome | undefined, told: Outcome | undefined): number | undefined =>
  SCALES.find((scale) => isSame(result, told, scale));

/** A list or a word has no size. */
export const sizeOf = (outcome: Outcome | undefined): number => (Array.isArray(outcome) ? 0 : Number(outcome) || 0);

/** The range of results that two fields have agreed on, with one more. */
export function widened(agreed: Mirror['agreed'], outcome: Outcome): [number, number] {
  const size = sizeOf(outcome);
  return [Math.min(agreed?.[0] ?? size, size), Math.max(agreed?.[1] ?? size, size)];
}

/**
 * Whether no honest copy would be `differing` where the result is `held`. A capped or wrapped one parts from the result
 * only beyond the values on which the two have agreed, and what is paid may be the player's own limit, or nothing.
 */
export function contradicts(agreed: Mirror['agreed'], held: Outcome, differing: Outcome, isAsked: boolean): boolean {
  const isWithin = agreed !== undefined && sizeOf(held) >= agreed[0] && sizeOf(held) <= agreed[1];
  return isWithin && !isAsked && Number(differing) !== 0;
}
