import type { Places, StatedRound, Statement } from '../../model/reading';
import { wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { toCount, toDraw, toOutcome } from '../general/scalars';
import { compact } from '../general/statements';
import { Recent } from '../recent';
import { Choices, choicesOf } from './choices';
import { DerivedFields } from './derived-fields';
import { isNameless, isResultKey, keyOf } from './fields';
import { isSame } from './mirror';
import { NamedMirrors } from './named-mirrors';
import type { RecentMessage } from './recent-messages';

const MOST_KINDS = 16;
const REFUSAL = /err|fail|code|status|reason|message|msg|retry|wait|limit|\b(?:min|max)/;

/** What the answers to one kind of bet have been like. */
interface Usual {
  mirrors: NamedMirrors;
  derived: DerivedFields;
  /** The settings that have given a result. Others may ask for another game. */
  choices: Choices;
  /** The latest that gave a single result. */
  last?: { message: RecentMessage; round: StatedRound };
}

const isLive = ({ foreign, recap }: Statement): boolean => !foreign && !recap;

/**
 * The round of an answer that is like the last one in all but the result's key or spelling, such as `lucky_no` for
 * `lucky_number`, or `12.34x`. A refusal has other fields. The reading is a guess, which can alert and never accuse.
 */
function reworded({ fields }: RecentMessage, last: NonNullable<Usual['last']>): StatedRound | undefined {
  const [before, { outcome, params, termsAsked }] = [last.message.fields, last.round];
  const own = before.find(({ where, value }) => isResultKey(where) && isSame(outcome, toOutcome(value), 1));
  const place = (own ?? before.find(({ value }) => isSame(outcome, toOutcome(value), 1)))?.where;
  const others = before.map(({ where }) => where).filter((where) => where !== place);
  const [field, ...more] = fields.filter(({ where }) => !others.includes(where));
  if (!place || !field || more.length > 0 || fields.length !== before.length) return undefined;
  const told = toOutcome(field.value);
  const isAlike = Array.isArray(told) ? Array.isArray(outcome) : !Array.isArray(outcome) && Number(told) >= 0;
  if (!isAlike || !isNameless(field) || REFUSAL.test(wordsOf(keyOf(field.where)))) return undefined;
  const nonce = toCount(fields.find(({ where }) => labelOf(keyOf(where)).field === 'nonce')?.value);
  const isNextRound = last.round.nonce === undefined ? others.length > 1 : nonce !== last.round.nonce;
  // A plain number in the usual place was left out for a reason, such as being a stranger's.
  const isRespelled = toDraw(field.value) === undefined && !Array.isArray(told);
  if (!(field.where === place ? isRespelled : isNextRound)) return undefined;
  return compact({ nonce, outcome: told, params, termsAsked, vague: true, doubt: 'reading' });
}

/** Holds each answer to a bet against the earlier answers to that kind of bet. */
export class UsualAnswers {
  private readonly kinds = new Recent<string, Usual>(MOST_KINDS);
  private readonly bets = new Recent<number, RecentMessage>(64);
  /** By form, the settings of the latest moves that gave no result. One may have chosen the table. */
  private readonly apart = new Recent<string, string>(MOST_KINDS);
  private latest?: RecentMessage;

  /** A message's statements, with what is out of the ordinary in it noted on its round. */
  check(message: RecentMessage, places: Places): Statement[] {
    const { direction, request, statements } = message;
    if (direction === 'sent') {
      if (request && request.intent !== 'query') {
        this.bets.set(request.tick, message);
        this.latest = message;
        if (request.settings && !this.kinds.get(request.form)?.last)
          this.apart.set(request.form, String(request.settings));
      }
      return statements;
    }
    const own = request && this.bets.get(request.tick);
    const bet = own ?? this.latest;
    const live = statements.filter(isLive);
    const [round, ...others] = live.flatMap(({ rounds = [] }) => rounds);
    if (!bet?.request || others.length > 0 || round?.cards) return statements;
    const usual = this.kinds.get(bet.request.form) ?? {
      mirrors: new NamedMirrors(),
      derived: new DerivedFields(),
      choices: new Choices(),
    };
    const choices = choicesOf(bet);
    let checked: StatedRound | undefined;
    // A result that is only found later was in these answers too.
    if (message.answers.length > 0) {
      this.kinds.set(bet.request.form, usual);
      const apart = [...this.apart].filter(([form]) => form !== bet.request?.form);
      usual.derived.add(message, bet, String(apart.sort()));
    }
    if (round?.outcome !== undefined) {
      this.kinds.set(bet.request.form, usual);
      usual.last = { message, round };
      usual.choices.add(choices);
      checked = usual.derived.check(usual.mirrors.check(round, message, choices, places), message, places);
    } else if (usual.last && message.answers.length > 0 && !usual.choices.hasNew(choices)) {
      const guess = reworded(message, usual.last);
      checked = guess && { ...guess, ...round, outcome: guess.outcome };
    }
    if (!checked || checked === round) return statements;
    const held = live.find(({ rounds }) => rounds) ?? live[0];
    const rounds = [checked];
    return held
      ? statements.map((each) => (each === held ? compact({ ...each, counter: undefined, rounds }) : each))
      : [...statements, { rounds }];
  }
}
