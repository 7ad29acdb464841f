import { Recent } from '../recent';
import { isAmount, isAsked, numbersIn } from './drawn';
import { isCompanion, isMoney, isNameless, isSmall, type MetField } from './fields';
import type { RecentMessage } from './recent-messages';

const LARGEST_ROLL = 100;
/** Up to this, a number may be a side of a coin, which the request names too. */
const LARGEST_SIDE = 3;
/** Times these, a roll is itself in other units. */
const UNITS = [1, 100, 0.01];
const MOST_PLACES = 400;
/** A pocket acts as an amount by chance far more often than a finer number, and so weighs less. */
const [POCKET_WEIGHT, FINE_WEIGHT, PROVING_WEIGHT] = [1, 3, 5];

const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;
const isPocket = (number: number): boolean => Number.isInteger(number) && number < LARGEST_ROLL;

/** The numbers of a request that are named as money. Where none is, any may be the stake. */
function stakesOf({ asked = [] }: RecentMessage): MetField[] {
  const named = asked.filter(({ where }) => isMoney(where));
  return numbersIn(named).length > 0 ? named : asked.filter((field) => isNameless(field) && !isCompanion(field));
}

/** Whether a value has moved as a balance does, or is a stake times a number beside it. */
function movesAsAmount({ value }: MetField, message: RecentMessage, before: number | undefined): boolean {
  const number = Number(value);
  const step = Math.abs(number - (before ?? number));
  // A multiplier this large jumps there, where a balance stays near its last value.
  const hasCents = !Number.isInteger(number) || !Number.isInteger(before ?? 0);
  if (hasCents && number > LARGEST_ROLL && step < number / 8) return true;
  const asked = stakesOf(message);
  const others = numbersIn(message.fields.filter((field) => field.value !== value && !isCompanion(field)));
  const isByStake = (stake: number): boolean =>
    isNear(step, stake) || (step > 0 && others.some((payout) => isNear(step, Math.abs(payout - stake))));
  const answer = { message, value, asked: asked.filter((field) => !UNITS.includes(Number(field.value))) };
  return numbersIn(asked).some(isByStake) || isAmount(answer, before);
}

/** How the values of one place have behaved. */
interface Tally {
  last?: number;
  /** The weight of those that acted as amounts, and how many others were not 0. */
  weight: number;
  others: number;
  zeros: number;
  count: number;
  /** One has been too large or too fine for a pocket. */
  isFine?: boolean;
  /** One has been neither a number of its request nor twice the stake. */
  isUnlikeStake?: boolean;
}

/** It has mostly acted as an amount, or is often nothing as winnings are. */
const isProven = ({ weight, others, zeros, count, isFine }: Tally): boolean =>
  (weight >= PROVING_WEIGHT && weight > 2 * others) || (isFine === true && zeros > 1 && zeros * 3 >= count);

/** Tells the small values under plain names that behave like a balance, a stake or a payout. */
export class Amounts {
  private readonly tallies = new Recent<string, Tally>(MOST_PLACES);

  /** The places of an answer whose values are `withheld`, and those that have just `proved` to hold amounts. */
  find(message: RecentMessage): { withheld: string[]; proved: string[] } {
    const [withheld, proved]: [string[], string[]] = [[], []];
    const stakes = numbersIn(stakesOf(message));
    for (const field of message.fields.filter((each) => isSmall(each) && typeof each.value !== 'object')) {
      const [{ where }, number] = [field, Number(field.value)];
      const tally = this.tallies.get(where) ?? { weight: 0, others: 0, zeros: 0, count: 0 };
      const wasProven = isProven(tally);
      const isStake =
        isAsked(field.value, message.asked ?? []) ||
        stakes.some((stake) => [1, 2].some((times) => isNear(number, stake * times)));
      const acts =
        number > LARGEST_SIDE || !isPocket(number) ? isStake || movesAsAmount(field, message, tally.last) : false;
      if (number === 0) tally.zeros++;
      else if (acts) tally.weight += isPocket(number) ? POCKET_WEIGHT : FINE_WEIGHT;
      else tally.others++;
      tally.isUnlikeStake ||= number > 0 && !isStake;
      tally.isFine ||= !isPocket(number);
      this.tallies.set(where, Object.assign(tally, { last: number, count: tally.count + 1 }));
      if (isProven(tally) || (acts && (!isPocket(number) || !tally.isUnlikeStake))) withheld.push(where);
      if (isProven(tally) && !wasProven) proved.push(where);
    }
    return { withheld, proved };
  }
}
