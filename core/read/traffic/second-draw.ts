import type { FieldValue } from '../../model/pointing';
import { cuesOf, wordsOf } from '../general/cues';
import { rankOf } from '../general/sibling-draws';
import { keyOf } from './fields';
import { arePockets, byResult, distinctValues, modulusOf, type Pair, tableOf } from './relations';

const FEWEST_ROUNDS = 10;
/** Without a name to go by, a field must have the result's range, which takes longer to show. */
const FEWEST_NAMELESS = 16;
const LATEST_ROUNDS = 64;
const DRAW = /(?:\b|(?<=\d))(?:roll|rolled|die|dice|draw|ball|reel|pocket) ?\d?$/;
/** Random too, and no part of the game. */
const DECOR = /\b(?:ms|time|took|latency|ping|duration|delay|elapsed|angle|rotation|degrees|offset|speed|online)\b/;

/** Whether a result is only one of several, as its name and another's say: `playerRoll` beside `houseRoll`. */
export const hasSibling = (own: string, fields: readonly FieldValue[]): boolean =>
  rankOf(keyOf(own)) > 0 && fields.some(({ where }) => where !== own && rankOf(keyOf(where)) > 0);

/** Whether numbers change direction about as often as random ones do, which is at two steps in three. */
function turnOften(numbers: readonly number[]): boolean {
  const steps = numbers.slice(1).flatMap((number, at) => Math.sign(number - (numbers[at] ?? 0)) || []);
  return steps.filter((step, at) => step === -(steps[at - 1] ?? 0)).length * 3 >= numbers.length;
}

/** Whether two lists may be draws from one range. */
function areAlike(a: readonly number[], b: readonly number[]): boolean {
  const spread = Math.max(...a) - Math.min(...a);
  const at = (numbers: readonly number[], share: number): number =>
    numbers.toSorted((x, y) => x - y)[Math.round(share * (numbers.length - 1))] ?? 0;
  const isNear = [0, 0.5, 0.75, 1].every((share) => Math.abs(at(a, share) - at(b, share)) <= spread / 3);
  return isNear && a.every(Number.isInteger) === b.every(Number.isInteger) && new Set(b).size >= new Set(a).size * 0.7;
}

/**
 * Whether a field is a draw of its own, as in `{roll: 43, opponent: 74}`: under like requests it jumps about, and follows
 * neither from the result nor from the result before.
 */
export function isSecondDraw(where: string, all: readonly Pair[]): boolean {
  const [words, pairs] = [wordsOf(keyOf(where)), all.slice(-LATEST_ROUNDS)];
  const { previous, past } = cuesOf(where);
  if (pairs.length < FEWEST_ROUNDS || distinctValues(pairs) < 3 || previous || past || DECOR.test(words)) return false;
  const numbersAt = (key: keyof Pair, some = pairs): number[] => some.map((pair) => Number(pair[key]));
  const [results, values] = [numbersAt('result'), numbersAt('value')];
  if ([...results, ...values].some(Number.isNaN)) return false;
  if (!DRAW.test(words) && (pairs.length < FEWEST_NAMELESS || !areAlike(results, values))) return false;
  const follows = modulusOf(pairs) > 1 || (arePockets(pairs) && tableOf(pairs) !== undefined);
  const isLate = values.filter((value, at) => value === results[at - 1]).length * 2 > pairs.length;
  return !follows && !isLate && turnOften(values) && turnOften(numbersAt('value', byResult(pairs)));
}
