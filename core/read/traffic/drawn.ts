import type { FieldValue } from '../../model/pointing';
import { labelOf } from '../general/labels';
import { toOutcome } from '../general/scalars';
import { isCompanion, isNameless, keyOf, type MetField } from './fields';
import type { RecentMessage } from './recent-messages';

// A result may be too large or too fine to be told from an amount by one value. Over several rounds it can: a balance moves
// in small steps or by the stake, winnings are often nothing, and a setting repeats what the request said.

const FEWEST_NUMBERS = 5;
const FEWEST_WORDS = 8;
const MOST_WORDS = 4;
const MOST_PLACES = 8;
const SIDE = /^(?:heads?|tails?|red|black|green|rock|paper|scissors?|player|banker|tie|dragon|tiger|odd|even)$/i;

/** One value of a field, with the numbers beside it and what its request held. */
interface Answer {
  message: RecentMessage;
  value: FieldValue['value'];
  asked: readonly MetField[];
}

const shareOf = <T>(items: readonly T[], test: (item: T, at: number) => boolean): number =>
  items.filter(test).length / items.length;
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));
export const numbersIn = (fields: readonly MetField[]): number[] =>
  fields.slice(0, 24).flatMap(({ value }) => (typeof value !== 'object' && Number(value) > 0 ? Number(value) : []));

export const isAsked = (value: FieldValue['value'], asked: readonly MetField[]): boolean =>
  asked.some((field) => String(field.value).toLowerCase() === String(value).toLowerCase());

/** Whether numbers are mostly different, and jump about rather than creep. */
function areScattered(numbers: readonly number[]): boolean {
  const latest = numbers.slice(-16);
  const steps = latest.slice(1).map((number, at) => Math.abs(number - (latest[at] ?? 0)));
  const middle = (all: number[]): number => all.toSorted((a, b) => a - b)[all.length >> 1] ?? 0;
  return new Set(latest).size >= latest.length * 0.7 && middle(steps) > middle(latest) / 8;
}

/** Whether it is a stake times something, or has moved by that since the last round. */
export function isAmount({ message, value, asked }: Answer, before: FieldValue['value'] | undefined): boolean {
  const step = Math.abs(Number(value) - Number(before));
  const factors = numbersIn(message.fields.filter((field) => field.value !== value));
  return numbersIn(asked).some(
    (stake) =>
      isNear(step, stake) ||
      factors.some(
        (times) => isNear(step, stake * (times - 1)) || (stake !== 1 && isNear(Number(value), stake * times)),
      ),
  );
}

function looksDrawn(answers: readonly Answer[]): boolean {
  const outcomes = answers.map(({ value }) => toOutcome(value));
  const echoes = shareOf(answers, ({ value, asked }) => isAsked(value, asked));
  if (outcomes.includes(undefined)) return false;
  if (outcomes.every(Array.isArray)) return echoes < 0.9;
  const numbers = outcomes.map(Number);
  if (numbers.every(Number.isNaN)) {
    const words = new Set(outcomes.map(String));
    // `win` and `lose` follow from the seeds too, but only until the player backs the other side.
    const areSides = echoes > 0 || [...words].every((word) => SIDE.test(word));
    return answers.length >= FEWEST_WORDS && words.size > 1 && words.size <= MOST_WORDS && areSides && echoes < 0.9;
  }
  const amounts = shareOf(answers, (answer, at) => numbers[at] === 0 || isAmount(answer, answers[at - 1]?.value));
  // A pocket of a wheel repeats, and is too small to give an amount away.
  const isPocket = numbers.every((number) => Number.isInteger(number) && number < 100) && new Set(numbers).size > 3;
  return answers.length >= FEWEST_NUMBERS && echoes < 0.9 && (isPocket || (amounts < 0.25 && areScattered(numbers)));
}

const outcomesIn = ({ statements }: RecentMessage): { outcome?: unknown; vague?: true }[] =>
  statements.flatMap(({ rounds = [] }) => rounds.filter(({ outcome }) => outcome !== undefined));

/** The answers that gave no result, or only a vaguely named one that is more like winnings than like a draw. */
function unexplained(messages: readonly RecentMessage[]): RecentMessage[] {
  const answers = messages.filter(({ answers }) => answers.length > 0);
  const vague = answers.flatMap(outcomesIn).flatMap(({ outcome, vague }) => (vague ? Number(outcome) : []));
  // Were it replaced by an honest field beside it, a rigged result would pass.
  const mayBeDrawn = areScattered(vague) && shareOf(vague, (number) => number === 0) < 0.2;
  return answers.filter((message) => outcomesIn(message).every(({ vague }) => vague && !mayBeDrawn));
}

/** By message, the values of the fields that look drawn at random, in answers that gave no result. */
export function drawnFields(messages: readonly RecentMessage[]): Map<RecentMessage, FieldValue[]> {
  const places = new Map<string, Answer[]>();
  for (const message of unexplained(messages)) {
    for (const field of message.fields) {
      const { where, value } = field;
      const isLabelled = /^(?:type|status|person|game)$/.test(labelOf(keyOf(where)).field ?? '');
      if (!message.answers.includes(where) || isLabelled || isCompanion(field) || !isNameless(field)) continue;
      const answers = places.get(where) ?? [];
      answers.push({ message, value, asked: message.asked ?? [] });
      places.set(where, answers);
    }
  }
  const drawn = new Map<RecentMessage, FieldValue[]>();
  for (const [where, answers] of [...places].filter(([, all]) => looksDrawn(all)).slice(0, MOST_PLACES))
    for (const { message, value } of answers)
      drawn.set(message, [...(drawn.get(message) ?? []), { where, value, drawn: true }]);
  return drawn;
}
