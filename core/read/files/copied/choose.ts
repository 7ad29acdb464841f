import { InputError } from '../../../model/input-problem';
import { splitList } from '../../cards';
import type { Agreement, Said, Sink } from '../sink';
import type { Entry } from './entries';
import { exchangesOf, type Interpretation } from './interpretations';
import { hasRivalResult } from './rivals';
import { RESULTS } from './sections';
import { isCards } from './vocabulary';

/** A choice among readings stands if luck would have offered it less than once in 128 times. */
const SPARE_BITS = 7;

export interface Choice {
  readonly interpretation: Interpretation;
  readonly said: Said[];
  /** Without this, the user is asked. */
  readonly isSure: boolean;
  readonly verdict: Agreement['verdict'];
}

const LARGEST_PLAYED_HAND = 7;

/** A few cards may be the hand as it ended, after a draw, and not as it was dealt. */
const hasPlayedHand = (interpretation: Interpretation): boolean =>
  [...interpretation.values()].some(
    ({ field, text }) => RESULTS.includes(field) && isCards(text) && splitList(text).length <= LARGEST_PLAYED_HAND,
  );

type Trial = Omit<Choice, 'isSure'> & Agreement;

/**
 * The interpretation under which the seeds give the results. Where none does, the first accuses only if it has no guess in
 * it: then every place where its values could end has been tried, and each fails.
 */
export function choose(
  all: readonly Interpretation[],
  entries: readonly Entry[],
  say: (interpretation: Interpretation) => Said[],
  sink: Sink,
): Choice | undefined {
  function attempt(interpretation: Interpretation): Trial | undefined {
    try {
      const said = say(interpretation);
      return { interpretation, said, ...sink.agreementOf(said) };
    } catch (error) {
      if (!(error instanceof InputError) || interpretation === all[0]) throw error;
      return undefined;
    }
  }
  function isDoubtful({ interpretation, verdict, held, isRounded }: Trial): boolean {
    if (verdict !== 'mismatch') return hasRivalResult(entries, interpretation);
    return (
      isRounded ||
      hasPlayedHand(interpretation) ||
      exchangesOf(interpretation, entries).some((other) => (attempt(other)?.held ?? 0) > held)
    );
  }

  const needed = Math.log2(all.length) + SPARE_BITS;
  const tried: Trial[] = [];
  for (const interpretation of all) {
    const trial = attempt(interpretation);
    if (trial && trial.bits >= needed) return { ...trial, isSure: !isDoubtful(trial) };
    if (trial) tried.push(trial);
    // The plain reading holds, and no other can do better with so few bits.
    if (tried[0]?.verdict === 'reproduced') break;
  }
  const [first] = tried;
  if (!first) return undefined;
  const best = first.bits > 0 ? first : tried.reduce((a, b) => (b.bits > a.bits ? b : a));
  const isPlain = best === first && ![...first.interpretation.values()].some(({ isGuess }) => isGuess);
  return { ...best, isSure: isPlain && !isDoubtful(best) };
}
