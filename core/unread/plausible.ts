import { isPending, type Pointer, pointedIn, wheresOf } from '../model/pointing';
import type { SeenFields } from '../model/seen-fields';
import type { SiteState } from '../model/site-state';
import type { Outcome } from '../model/values';
import { toOutcome } from '../read/general/scalars';
import { isCompanion, keyOf } from '../read/traffic/fields';
import { scaleBetween } from '../read/traffic/mirror';
import { byMessage } from './amend';

const MOST_FIELDS = 8;
const FEWEST_VALUES = 3;
/** With so few, a field may rise throughout, or with another, by chance. */
const FEWEST_FOR_A_TREND = 6;

/** A field that may be the result, with its values in order. */
export interface Plausible extends Pick<Pointer, 'where' | 'also'> {
  values: Outcome[];
}

interface Column extends Plausible {
  messages: SeenFields[];
  /** How many of its values were in their requests. */
  echoes: number;
}

function columnsOf(seen: readonly SeenFields[], taken: ReadonlySet<string>): Column[] {
  const columns = new Map<string, Column>();
  for (const message of byMessage(seen).filter(({ direction }) => direction === 'received')) {
    for (const field of message.fields) {
      const [{ where, asked }, value] = [field, toOutcome(field.value)];
      if (value === undefined || isCompanion(field) || taken.has(where)) continue;
      // A board is told in answer to whichever move ends its game.
      const name = Array.isArray(value) ? `list ${keyOf(where)}` : where;
      const column: Column = columns.get(name) ?? { where, values: [], messages: [], echoes: 0 };
      if (!wheresOf(column).includes(where)) column.also = [...(column.also ?? []), where].slice(0, 8);
      column.values.push(value);
      column.messages.push(message);
      column.echoes += Number(asked === true);
      columns.set(name, column);
    }
  }
  return [...columns.values()];
}

const distinct = ({ values }: Plausible): number => new Set(values.map(String)).size;
const isEchoed = ({ echoes, values }: Column): boolean => echoes >= values.length * 0.9;
const stepsOf = (numbers: readonly number[]): number[] =>
  numbers.slice(1).map((number, at) => number - (numbers[at] ?? 0));

function isMonotone(numbers: readonly number[]): boolean {
  const steps = stepsOf(numbers);
  return numbers.length >= FEWEST_FOR_A_TREND && (steps.every((step) => step >= 0) || steps.every((step) => step <= 0));
}

/** A count may start again with each seed. */
const countsUp = ({ values }: Column): boolean =>
  values.length >= FEWEST_FOR_A_TREND &&
  stepsOf(values.map(Number)).filter((step) => step === 1).length > values.length * 0.6;

const valueIn = ({ messages, values }: Column, message: SeenFields): Outcome | undefined =>
  values[messages.indexOf(message)];

/** Whether it rises or falls with a setting of the request's, as a chance does with its target. */
function followsFrom(column: Column, setting: Column): boolean {
  const pairs = column.messages.map((message, at) => [Number(valueIn(setting, message)), Number(column.values[at])]);
  const numbers = pairs.sort(([a = 0], [b = 0]) => a - b).map(([, number = 0]) => number);
  return distinct(setting) > 1 && !pairs.flat().some(Number.isNaN) && isMonotone(numbers);
}

/** A 0 or 1 may say who won, which follows from the seeds for as long as the player backs one side. */
function mayBeWhoWon(column: Column, settings: readonly Column[]): boolean {
  const isChoice = (setting: Column): boolean =>
    distinct(setting) === distinct(column) && setting.values.every((value) => column.values.includes(value));
  return distinct(column) <= 3 && column.values.every((value) => Number(value) >= 0) && !settings.some(isChoice);
}

/** The bits of one value, less for a number that mostly goes on as it went, or that is often the same. */
function randomnessOf(column: Column): number {
  const { values, where } = column;
  const counts = new Map<string, number>();
  for (const value of values) counts.set(String(value), (counts.get(String(value)) ?? 0) + 1);
  const entropy = [...counts.values()].reduce((sum, count) => sum + count * Math.log2(values.length / count), 0);
  const steps = stepsOf(values.map(Number));
  const turns = steps.filter((step, at) => !(step * (steps[at - 1] ?? 0) > 0)).length / steps.length;
  const isNamed = /result|outcome|land|roll|draw|pocket|value/i.test(keyOf(where));
  return (entropy / values.length) * Math.min(1, turns * 2) + Number(isNamed) + Number(Array.isArray(values[0]));
}

/** The fields that may be a result which was not read, likeliest first. */
export function plausibleFields(site: SiteState, seen: readonly SeenFields[]): Plausible[] {
  const undone = (site.pointed ?? []).filter(({ state }) => state === 'undone').flatMap(wheresOf);
  // A guess of the user's is searched like any other field, since its rule may be unknown.
  const pointed = site.pointed?.filter((pointer) => !isPending(pointer));
  const all = columnsOf(seen, new Set([...Object.keys({ ...site.places, ...pointedIn({ pointed }) }), ...undone]));
  const settings = all.filter(isEchoed);
  const ranked = all
    .filter((column) => column.values.length >= FEWEST_VALUES && distinct(column) > 1 && !isEchoed(column))
    .filter((column) => !isMonotone(column.values.map(Number)) && !countsUp(column) && !mayBeWhoWon(column, settings))
    .filter((column) => !settings.some((setting) => followsFrom(column, setting)))
    .sort((a, b) => randomnessOf(b) - randomnessOf(a));
  const isCopyOf = (column: Column, other: Column): boolean =>
    column.messages.every((message, at) => scaleBetween(valueIn(other, message), column.values[at]) !== undefined);
  return ranked
    .filter((column, at) => !ranked.slice(0, at).some((other) => isCopyOf(column, other)))
    .slice(0, MOST_FIELDS)
    .map(({ where, also, values }) => ({ where, also, values }));
}
