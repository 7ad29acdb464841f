import type { Places, StatedRound } from '../../model/reading';
import type { Outcome } from '../../model/values';
import { wordsOf } from '../general/cues';
import { toOutcome } from '../general/scalars';
import { isCompanion, isNameless, isResultKey, keyOf } from './fields';
import type { RecentMessage } from './recent-messages';
import { breaksRelation, distinctValues, hasRanges, isOrdered, type Pair } from './relations';
import { hasSibling, isSecondDraw } from './second-draw';
import { type Wager, Wagers } from './wagers';

const MOST_ANSWERS = 200;
const MOST_FIELDS = 24;
/** A field that has broken its relation so often has some other cause. */
const MOST_BREAKS = 3;
/** Rounds of the very same request, which show that backing the other side does not turn the field round. */
const FEWEST_OWN = 2;

const TERM = /\b(?:target|chance|threshold|over|under|condition|risk|mode|segments|rows|edge|rtp)\b/;

type Value = Pair['value'];

interface Answer {
  wager: Wager;
  /** What other requests had set, and the terms that the answer states. */
  table: string;
  /** The wager's choices and that, as one text. */
  request: string;
  /** The fields that may tell the result, and all fields as text. */
  values: Map<string, Value>;
  texts: Map<string, string>;
  /** The places that broke their relation here, and so teach nothing. */
  broken: string[];
}

type Row = Pair & { answer: Answer };

function toValue(outcome: Outcome): Value {
  return Array.isArray(outcome) || Number.isNaN(Number(outcome)) ? String(outcome).toLowerCase() : Number(outcome);
}

const sumOf = (items: readonly Value[]): number => items.reduce((sum: number, item) => sum + Number(item), 0);

function valuesOf({ fields }: RecentMessage): Map<string, Value> {
  const plain = fields.filter((field) => isNameless(field) && !isCompanion(field)).slice(0, MOST_FIELDS);
  return new Map(
    plain.flatMap(({ where, value }): [string, Value][] => {
      const outcome = toOutcome(value);
      const isAlone = plain.filter((other) => other.where === where).length === 1;
      return outcome !== undefined && isAlone ? [[where, toValue(outcome)]] : [];
    }),
  );
}

/** The rows whose requests differ from this one's at most in the stake, or in naming another of the field's own words. */
function backingAnySide(rows: readonly Row[], next: Row): Row[] {
  const words = new Set(rows.map(({ value }) => value));
  const spell = ({ answer }: Row): string =>
    String(answer.wager.choices.filter(([, value]) => !words.has(value.toLowerCase()))) + answer.table;
  const own = spell(next);
  return rows.filter((row) => spell(row) === own);
}

const perStake = ({ result, value, answer }: Row): Pair => ({
  result,
  value: Number((Number(value) / answer.wager.stake).toPrecision(6)),
});

/** Whether the rounds that were staked otherwise explain it: the field is the stake times something. */
function isByStake(like: readonly Row[], next: Row): boolean {
  if (typeof next.value !== 'number' || like.every(({ answer }) => answer.wager.stake === next.answer.wager.stake))
    return false;
  const all = [...like, next].map(perStake);
  return isOrdered(all) || distinctValues(all) <= distinctValues(like) + 1;
}

/** Whether another field shows a range that no round has met yet. A case's next item may be of any rarity. */
function isNewPrize(like: readonly Row[], { answer }: Row, where: string): boolean {
  return [...answer.texts].some(([other, text]) => {
    const pairs = like.map((row) => ({ result: row.result, value: row.answer.texts.get(other) ?? '' }));
    return other !== where && pairs.every(({ value }) => value !== text) && hasRanges(pairs);
  });
}

function isBreak(rows: readonly Row[], like: readonly Row[], next: Row, where: string): boolean {
  const breaks = (some: readonly Row[]): boolean =>
    breaksRelation(some, next, () => next.answer.wager.isSeveral || isNewPrize(some, next, where));
  if (breaks(like)) return !isByStake(like, next);
  const hasSides = typeof next.value === 'string' && like.length >= FEWEST_OWN && like.length < rows.length;
  return hasSides && breaks(backingAnySide(rows, next));
}

/**
 * The other fields of the answers to one kind of bet. One that has always followed from the result, under like requests, is
 * a telling of it. They are followed here in the page, so that their values need not leave it.
 */
export class DerivedFields {
  private readonly answers: Answer[] = [];
  private readonly wagers = new Wagers();
  private readonly breaks = new Map<string, number>();
  private latest?: RecentMessage;

  add(message: RecentMessage, bet: RecentMessage, settings: string): void {
    const [wager, values] = [this.wagers.of(bet), valuesOf(message)];
    const stated = [...values].filter(([where]) => TERM.test(wordsOf(keyOf(where))));
    const table = `${settings} ${stated}`;
    const texts = new Map(
      message.fields.slice(0, 2 * MOST_FIELDS).map(({ where, value }) => [where, String(value).slice(0, 32)]),
    );
    this.answers.push({ wager, table, request: `${wager.choices} ${table}`, values, texts, broken: [] });
    if (this.answers.length > MOST_ANSWERS) this.answers.shift();
    this.latest = message;
  }

  /** The round of the answer that was added last, marked if a field breaks its relation or is a draw of its own. */
  check(round: StatedRound, message: RecentMessage, places: Places): StatedRound {
    const answer = this.answers.at(-1);
    if (!answer || message !== this.latest || round.outcome === undefined) return round;
    const result = toValue(round.outcome);
    const holders = [...answer.values.keys()].filter((where) => answer.values.get(where) === result);
    const own = holders.find((where) => places[where]) ?? holders.find(isResultKey) ?? holders[0];
    if (own === undefined) return round;
    // Dice whose sum is the result are no draws beside it.
    const isSum = message.fields.some(({ value }) => Array.isArray(value) && sumOf(value) === result);
    let hasOtherDraw = hasSibling(own, message.fields);
    for (const [where, value] of answer.values) {
      if (where === own) continue;
      const rows = this.rowsOf(own, where);
      const like = rows.filter((row) => row.answer.request === answer.request);
      const next = { result, value, answer };
      const breaks = this.breaks.get(where) ?? 0;
      if (breaks < MOST_BREAKS && isBreak(rows, like, next, where)) {
        answer.broken.push(where);
        if (this.breaks.size < MOST_FIELDS) this.breaks.set(where, breaks + 1);
      } else hasOtherDraw ||= !isSum && isSecondDraw(where, [...like, next]);
    }
    const isOpen = round.also === undefined || round.also === 'same';
    if (answer.broken.length > 0 && isOpen) return { ...round, also: 'unsure' };
    return hasOtherDraw ? { ...round, otherDraw: true } : round;
  }

  private rowsOf(own: string, where: string): Row[] {
    const rows: Row[] = [];
    for (const answer of this.answers.slice(0, -1)) {
      const [result, value] = [answer.values.get(own), answer.values.get(where)];
      if (result !== undefined && value !== undefined && !answer.broken.includes(where))
        rows.push({ result, value, answer });
    }
    return rows;
  }
}
