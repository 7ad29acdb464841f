import type { Hint } from '../../model/findings';
import { toHash } from '../../model/values';
import type { Dealer, Scheme } from '../scheme';
import { type Attempt, attemptsFor, type FailedRound, type FailedRounds } from './attempts';
import { roundedBySpreadsheet } from './respellings';

/** Enough rounds to rule out luck even in a coin toss. Later ones need only hold. */
const MOST_ROUNDS_WEIGHED = 48;

/**
 * The bits of agreement in a round that holds, less what trying its variants gives away. With `partly`, it is enough
 * that the published places hold.
 */
function agreement(scheme: Scheme, dealer: Dealer, failed: FailedRound, partly: boolean): number | undefined {
  const { clientSeed, nonce, round } = failed;
  const variants = scheme.variants(round);
  const tried = variants.length > 0 ? variants : [undefined];
  const at = tried.findIndex((variant) => dealer.holds(clientSeed, nonce, round, variant));
  if (at < 0 && !(partly && variants.length > 0)) return undefined;
  const { bits, contradicts, cardsSettled } = dealer.compare(clientSeed, nonce, round, tried[Math.max(at, 0)]);
  if (at >= 0) return bits - Math.log2(tried.length);
  return cardsSettled > 0 && !contradicts ? bits : undefined;
}

function totalAgreement(failed: FailedRounds, attempt: Omit<Attempt, 'slip'>, partly: boolean): number | undefined {
  const { scheme = failed.scheme, serverSeed = failed.serverSeed, mixing, change } = attempt;
  const dealer = scheme.dealer(serverSeed, mixing);
  let total = 0;
  // A round given twice is no new evidence.
  const weighed = new Set<string>();
  for (const given of failed.rounds) {
    const changed = change?.(given) ?? given;
    const isEnough = weighed.size === MOST_ROUNDS_WEIGHED;
    if (isEnough && dealer.holds(changed.clientSeed, changed.nonce, changed.round)) continue;
    const bits = agreement(scheme, dealer, changed, partly);
    if (bits === undefined) return undefined;
    const key = `${given.nonce}:${given.clientSeed}`;
    if (isEnough || weighed.has(key)) continue;
    weighed.add(key);
    total += bits;
  }
  return total;
}

/** The slips under which every one of these rounds would hold, strongest first. */
export function explainRounds(failed: FailedRounds): Hint[] {
  const [first] = failed.rounds;
  if (!first || totalAgreement(failed, {}, false) !== undefined) return [];

  const hints = [first.clientSeed, failed.serverSeed].flatMap(roundedBySpreadsheet);
  if (failed.commitment && toHash(failed.serverSeed) === failed.commitment)
    hints.push({ slip: 'hash-as-seed', chance: 0 });
  const partly = totalAgreement(failed, {}, true) === undefined;
  const attempts = [...attemptsFor(failed, first)];
  for (const { slip, corrected, ...attempt } of attempts) {
    const bits = totalAgreement(failed, attempt, partly);
    if (bits === undefined) continue;
    const chance = -Math.expm1(attempts.length * Math.log1p(-Math.min(1, 2 ** -bits)));
    hints.push({ slip, chance, ...(corrected && { corrected }) });
  }
  return hints
    .sort((a, b) => a.chance - b.chance)
    .filter((hint, index) => hints.findIndex(({ slip }) => slip === hint.slip) === index);
}
