import type { Arrangement } from '../../model/recipe';
import { WORD_RANGE } from '../parts/digit-group';
import type { Draws } from '../parts/draws';
import type { Game } from '../parts/game';
import { cutToSteps, numberOf, resolve, wholeOf } from '../parts/values';
import type { Played } from '../scheme';

const NONE: readonly number[] = [];

/** From this range up, results are so many that sister rules differ in the last digit. */
const FINE_RANGE = 200;
/** Within this of the edge between two results, a sister that reads fewer digits could fall on the other side. */
const EDGE = 1 / 1000;
/** The most by which an even split, such as a coin's, is usually shifted for the house. */
const HOUSE_SHARE = 0.025;
/** Below this range, too many rigged rounds would look like a sister's. */
const SMALL_RANGE = 6;
const FAR_OUT = 100;

/** The ranges to try, where the round leaves its own unsaid. */
export function rangesToTry({ range, usualRanges = [] }: Arrangement<'number'>, round: Played): readonly number[] {
  return typeof range === 'object' && round.params?.[range.param] === undefined ? usualRanges : NONE;
}

/** Which of the names a draw has. */
export function nameAt(shares: readonly number[] | undefined, drawn: number): number {
  if (!shares) return drawn;
  let end = 0;
  return shares.findIndex((share) => {
    end += share;
    return drawn < end;
  });
}

/** Whether a sister of the rule could have given `given` for the latest draw. Both count from 0. */
function isNearDraw(draws: Draws, range: number, drawn: number, given: number, hasDecimals: boolean): boolean {
  // A sister that skips only from a higher limit keeps a number that this rule passes over.
  if (draws.skipped && !draws.scales && draws.firstSkipped % range === given) return true;
  const { fraction } = draws.number;
  const distance = draws.scales ? Math.abs(fraction - Math.max(given, drawn) / range) : 1;
  const isOnEdge = distance < (range < SMALL_RANGE ? HOUSE_SHARE : EDGE);
  if (Math.abs(given - drawn) <= 1 && (hasDecimals || range >= FINE_RANGE || isOnEdge)) return true;
  // A site may skip a high number and take the next. With a coin, every other rigged round would look so.
  const isHigh = fraction > (range < SMALL_RANGE ? 0.99 : 0.9);
  if (isHigh && draws.below(range) === given) return true;
  if (range < SMALL_RANGE) return false;
  // An end of the range may be written otherwise: 37 as 36, 0 or "00", and 0 as 1 or 37.
  if (drawn === 0 && (given === 1 || given === range)) return true;
  if (drawn === range - 1 && (given === drawn - 1 || given <= 0)) return true;
  // Or rolls may be held within round bounds, such as 2.00 and 98.00.
  const isBound = range >= FINE_RANGE && given % 10 ** Math.round(Math.log10(range / 100)) === 0;
  return isBound && (drawn < given ? given <= range / 20 : given >= range - range / 20);
}

/** One draw: a roll of the dice, a pocket, a segment, a coin's side. */
export function numberGame(recipe: Arrangement<'number'>, draws: Draws): Game {
  const { from = 0, decimals = 0, names, shares, uncut } = recipe;
  const unit = 10 ** decimals;
  let range: number | undefined;
  let stated = true;
  let drawn = 0;
  let shown: unknown;

  const isShown = (name: string | undefined): boolean => name?.toLowerCase() === String(shown).toLowerCase();

  /** The house's edge may lie between two names: heads below 0.49, or a green 2% before them. */
  function isNearName(size: number): boolean {
    if (!shares && !(draws.scales && size < SMALL_RANGE)) return false;
    const at = (drawn + (draws.scales ? (draws.number.fraction * size) % 1 : 0.5)) / size;
    const beside = [at - HOUSE_SHARE, at + HOUSE_SHARE].map((share) =>
      share < 0 || share >= 1 ? undefined : names?.[nameAt(shares, Math.floor(share * size))],
    );
    return names?.some(isShown) ? beside.some(isShown) : beside[0] !== beside[1];
  }

  return {
    decimals,
    play(round, variant) {
      range = resolve(recipe.range, round.params, Number.MAX_SAFE_INTEGER - from);
      stated = range !== undefined;
      if (!stated) {
        const [likeliest] = rangesToTry(recipe, round);
        range = likeliest && wholeOf(variant ?? likeliest, 2, WORD_RANGE);
      }
      if (!range) return undefined;
      drawn = draws.below(range);
      draws.showWord();
      shown = round.outcome;
      if (!names) return uncut && cutToSteps(shown, unit) === from + drawn ? numberOf(shown) : (from + drawn) / unit;
      const name = names[nameAt(shares, drawn)];
      return isShown(name) ? String(shown) : name;
    },
    surprise() {
      const alike = names?.reduce((sum, name, at) => sum + (isShown(name) ? (shares?.[at] ?? 1) : 0), 0);
      return Math.log2(Math.min(range ?? 1, draws.number.span) / (alike || 1));
    },
    isNearMiss(got) {
      if (!range) return false;
      // A word that the rule does not know, or a number far out of its range, is no roll: "green", "void", a date.
      if (Number.isNaN(got) && !names?.some(isShown)) return true;
      if (names) return isNearName(range);
      const given = Math.round(got * unit) - from;
      return given > FAR_OUT * Math.max(range, FINE_RANGE) || isNearDraw(draws, range, drawn, given, decimals > 0);
    },
    settles: () => stated,
  };
}
