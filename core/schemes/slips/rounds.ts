import type { Hint } from '../../model/findings';
import { toHash } from '../../model/values';
import type { Dealer, Scheme } from '../scheme';
import { type Attempt, attemptsFor, type FailedRound, type FailedRounds } from './attempts';
import { roundedBySpreadsheet } from './respellings';

/** Enough rounds to rule out luck even in a coin toss. */
const MOST_ROUNDS_TRIED = 48;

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
  for (const round of failed.rounds) {
    const bits = agreement(scheme, dealer, change?.(round) ?? round, partly);
    if (bits === undefined) return undefined;
    total += bits;
  }
  return total;
}

/** The slips under which every one of these rounds would hold, strongest first. */
export function explainRounds(all: FailedRounds): Hint[] {
  // A round given twice is no new evidence.
  const distinct = new Map(
    all.rounds.slice(0, MOST_ROUNDS_TRIED).map((each) => [`${each.nonce}:${each.clientSeed}`, each]),
  );
  const failed = { ...all, rounds: [...distinct.values()] };
  const [first] = failed.rounds;
  if (!first || totalAgreement(failed, {}, false) !== undefined) return [];

  const hints = [first.clientSeed, all.serverSeed].flatMap(roundedBySpreadsheet);
  if (all.commitment && toHash(all.serverSeed) === all.commitment) hints.push({ slip: 'hash-as-seed', chance: 0 });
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
