import { isAmount, numbersIn } from './drawn';
import { isMoney, type MetField } from './fields';
import type { RecentMessage } from './recent-messages';

const LARGEST_ROLL = 100;
/** Times these, a roll is itself in other units. */
const UNITS = [1, 100, 0.01];

const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;

/** Whether a small value under a plain name behaves like a balance, a stake or a payout. `before`: its place's last value. */
export function actsAsAmount({ value }: MetField, message: RecentMessage, before: number | undefined): boolean {
  const [number, isWhole] = [Number(value), Number.isInteger(Number(value))];
  // A pocket moves by the stake by chance, and is too small to give an amount away.
  if (typeof value === 'object' || (isWhole && number < LARGEST_ROLL)) return false;
  const step = Math.abs(number - (before ?? number));
  // A multiplier this large jumps there, where a balance stays near its last value.
  const hasCents = !isWhole || !Number.isInteger(before ?? 0);
  if (hasCents && number > LARGEST_ROLL && step < number / 8) return true;
  const asked = (message.asked ?? []).filter(({ where }) => isMoney(where));
  const stakes = numbersIn(asked);
  const others = message.fields.filter((field) => field.value !== value);
  const isByStake = (stake: number): boolean =>
    isNear(step, stake) ||
    [1, 2].some((times) => isNear(number, stake * times)) ||
    (step > 0 && numbersIn(others).some((payout) => isNear(step, Math.abs(payout - stake))));
  const answer = { message, value, asked: asked.filter((field) => !UNITS.includes(Number(field.value))) };
  return stakes.some(isByStake) || isAmount(answer, before);
}
