import type { Mirror } from '../../model/pointing';
import type { Places, StatedRound } from '../../model/reading';
import type { Outcome } from '../../model/values';
import { wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { isStep, toOutcome } from '../general/scalars';
import { type Choice, Choices } from './choices';
import { isAsked } from './drawn';
import { isCompanion, isNameless, keyOf } from './fields';
import { AGREEING_ROUNDS, contradicts, isSame, scaleBetween, widened } from './mirror';
import type { RecentMessage } from './recent-messages';

const MOST_PLACES = 64;
/** Agreement that chance gives to one field in a million. */
const TELLING_BITS = 20;
/** Of two results, one may only say who won. */
const FEWEST_RESULTS = 3;
/** After so many answers, a result's name that none of them had is out of the ordinary. */
const USUAL_ANSWERS = 4;
/** Under another name, a sum may be a score that has exceptions, as for a double. */
const SUM = /\b(?:sum|total|bucket|slot|bin)\b/;

/** How one field has gone with the result. `agreed`: its range while the two have not yet differed, or differed late. */
interface Tally extends Pick<Mirror, 'scale' | 'agreed'> {
  same: number;
  other: number;
  /** Some of the results that it has told, and the settings under which it has. */
  results: Set<string>;
  choices: Choices;
  /** It is winnings, or follows a setting. */
  isExplained?: true;
}

/** A number beside a list may be its sum: the total of two dice, or the steps to the right on a path. */
function counterpart(outcome: Outcome, told: Outcome): Outcome {
  if (!Array.isArray(outcome) || Array.isArray(told)) return outcome;
  const sizes = outcome.map((item) => (isStep(item) ? Number(/^r/i.test(String(item))) : Number(item)));
  return sizes.some(Number.isNaN) ? outcome : sizes.reduce((sum, size) => sum + size, 0);
}

const isTelling = ({ results, same, other }: Tally): boolean =>
  results.size >= FEWEST_RESULTS && (same - other) * Math.log2(results.size) >= TELLING_BITS;

/**
 * The mirrors of a result that is read as it comes, in the answers to one kind of bet. They are followed here in the page,
 * so that the values of the other fields need not leave it.
 */
export class NamedMirrors {
  private readonly tallies = new Map<string, Tally>();
  private answers = 0;

  /** The round, marked if a field that has told its result no longer does. */
  check(round: StatedRound, message: RecentMessage, choices: readonly Choice[], places: Places): StatedRound {
    const { outcome } = round;
    if (outcome === undefined) return round;
    // A found or a pointed result has its copies followed in the background.
    const hasOwnMirrors = message.fields.some(({ where }) => /^(?:outcome|draw)$/.test(places[where] ?? ''));
    const fields = message.fields.filter((field) => isNameless(field) && !isCompanion(field)).slice(0, MOST_PLACES);
    let { also } = round;
    let isStray = false;
    for (const field of fields) {
      const told = toOutcome(field.value);
      if (told === undefined || fields.some((other) => other !== field && other.where === field.where)) continue;
      const result = counterpart(outcome, told);
      if (hasOwnMirrors && result === outcome) continue;
      const { field: name, tense } = labelOf(keyOf(field.where));
      isStray ||= name === 'draw' && !tense && !this.tallies.has(field.where) && this.answers >= USUAL_ANSWERS;
      const found = this.weigh(field.where, result, told, choices, isAsked(field.value, message.asked ?? []));
      const mayBeScore = result !== outcome && !SUM.test(wordsOf(keyOf(field.where)));
      if (found === 'parted' && !mayBeScore) also = 'parted';
      else if (found && (also === undefined || also === 'same')) also = 'unsure';
    }
    this.answers++;
    // A second `roll` that comes only to tell another result is no field of another meaning.
    if (isStray && also === 'differs') also = 'unsure';
    return also === round.also ? round : { ...round, also };
  }

  private weigh(
    where: string,
    result: Outcome,
    told: Outcome,
    choices: readonly Choice[],
    isRepeated: boolean,
  ): 'parted' | 'unsure' | undefined {
    const tally = this.tallies.get(where) ?? {
      scale: 1,
      same: 0,
      other: 0,
      results: new Set(),
      choices: new Choices(),
    };
    if (this.tallies.size < MOST_PLACES) this.tallies.set(where, tally);
    // A 0 is the same at every scale.
    if (tally.results.size === Number(tally.results.has('0'))) tally.scale = scaleBetween(result, told) ?? 1;
    if (isSame(result, told, tally.scale)) {
      tally.same++;
      if (tally.results.size < AGREEING_ROUNDS) tally.results.add(String(result));
      if (tally.other === 0 || tally.agreed) tally.agreed = widened(tally.agreed, result);
      tally.choices.add(choices);
      return undefined;
    }
    const isChosen = isRepeated || tally.choices.hasNew(choices);
    if (tally.same < AGREEING_ROUNDS) tally.agreed = undefined;
    if (!tally.agreed && tally.same > 0 && (isChosen || Number(told) === 0)) tally.isExplained = true;
    const isMirror = isTelling(tally) && !tally.isExplained && tally.other * 8 <= tally.same;
    const isSure = tally.agreed !== undefined && tally.results.size >= FEWEST_RESULTS;
    tally.other++;
    if (!isSure) return isMirror ? 'unsure' : undefined;
    // Once a setting has parted the two, it may do so again.
    if (isChosen && !isRepeated) tally.isExplained = true;
    return contradicts(tally.agreed, result, told, isChosen || Boolean(tally.isExplained)) ? 'parted' : 'unsure';
  }
}
