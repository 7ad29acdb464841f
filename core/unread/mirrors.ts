import { type FieldValue, type Mirror, type Pointer, wheresOf } from '../model/pointing';
import type { StatedRound, Statement } from '../model/reading';
import type { SeenFields } from '../model/seen-fields';
import type { Outcome } from '../model/values';
import { toDraw, toOutcome } from '../read/general/scalars';
import { isCompanion } from '../read/traffic/fields';
import { AGREEING_ROUNDS, contradicts, isSame, SCALES, sizeOf, widened } from '../read/traffic/mirror';

const MOST_MIRRORS = 8;

const outcomesAt = (fields: readonly FieldValue[], wheres: readonly string[]): (Outcome | undefined)[] =>
  fields.filter(({ where }) => wheres.includes(where)).map(({ value }) => toOutcome(value));

function mirrorAt(where: string, messages: readonly SeenFields[], pointer: Pointer): Mirror | undefined {
  const pairs = messages.flatMap(({ fields }) => {
    const [results, told] = [outcomesAt(fields, wheresOf(pointer)), outcomesAt(fields, [where])];
    return results.length === told.length ? results.map((result, at) => ({ result, told: told[at] })) : [];
  });
  // The side that the player backed is the coin's in half of the rounds.
  const needed = new Set(pairs.map(({ result }) => String(result))).size > 6 ? 1 / 2 : 7 / 8;
  for (const scale of SCALES) {
    const others = pairs.filter(({ result, told }) => !isSame(result, told, scale));
    if (pairs.length - others.length <= pairs.length * needed) continue;
    // What was paid is the result in the rounds that were won, and else nothing.
    if (others.length * 4 >= pairs.length && others.every(({ told }) => Number(told) === 0)) return undefined;
    const sizes = pairs.slice(0, others[0] && pairs.indexOf(others[0])).map(({ result }) => sizeOf(result));
    const isSure = others.length === 0 || sizes.length >= AGREEING_ROUNDS;
    return { where, scale, agreed: isSure ? [Math.min(...sizes), Math.max(...sizes)] : undefined };
  }
  return undefined;
}

/** The fields that have told the same as this one, in all or most of its messages. */
export function mirrorsOf(messages: readonly SeenFields[], pointer: Pointer): Mirror[] {
  const own = wheresOf(pointer);
  const beside = messages
    .filter(({ fields }) => fields.some(({ where }) => own.includes(where)))
    .flatMap(({ fields }) => fields.filter((field) => !isCompanion(field) && !own.includes(field.where)));
  const wheres = [...new Set(beside.map(({ where }) => where))];
  return wheres.flatMap((where) => mirrorAt(where, messages, pointer) ?? []).slice(0, MOST_MIRRORS);
}

function withMirror(round: StatedRound, mirror: Mirror, told: Outcome | undefined, isAsked: boolean): StatedRound {
  const { outcome } = round;
  if (outcome === undefined || told === undefined || round.also === 'parted') return round;
  if (isSame(outcome, told, mirror.scale)) {
    if (mirror.agreed) mirror.agreed = widened(mirror.agreed, outcome);
    return { ...round, also: round.also ?? 'same' };
  }
  const other = mirror.scale === 1 ? told : (toDraw(Number(told) / mirror.scale) ?? told);
  const isSure = (held: Outcome, differing: Outcome): boolean => contradicts(mirror.agreed, held, differing, isAsked);
  return {
    ...round,
    also: round.also === 'differs' || isSure(outcome, other) ? 'differs' : 'unsure',
    twins: isSure(other, outcome) ? round.twins : { ...round.twins, [mirror.where]: other },
  };
}

/** Notes on a message's rounds whether the mirrors of a found result told the same, and widens what they have agreed on. */
export function withMirrors(statements: Statement[], fields: readonly FieldValue[], pointer: Pointer): Statement[] {
  const held = statements.find(({ foreign, recap, rounds }) => !foreign && !recap && rounds);
  let rounds = held?.rounds ?? [];
  for (const mirror of pointer.mirrors ?? []) {
    const told = outcomesAt(fields, [mirror.where]);
    const isAsked = fields.some(({ where, asked }) => asked && (where === mirror.where || where === pointer.where));
    if (told.length === rounds.length) rounds = rounds.map((round, at) => withMirror(round, mirror, told[at], isAsked));
  }
  return rounds === held?.rounds || !held
    ? statements
    : statements.map((each) => (each === held ? { ...each, rounds } : each));
}
