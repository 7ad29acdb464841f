import type { RoundEvent } from '../../model/events';
import { finding } from '../../model/findings';
import { MATCHED } from '../replay/table';
import type { Check } from './check';
import { whyPublic } from './seed-secret';

/** Each round was seen as it was played, not only in the site's account of it. */
export const outcomesWitnessed: Check = (table) => {
  const { facts, opening, rounds } = table;
  if (facts.sample) return [];
  const revealed = whyPublic(table) ? Number.POSITIVE_INFINITY : (opening.reveal?.seq ?? Number.POSITIVE_INFINITY);
  const isLate = (round: RoundEvent): boolean =>
    round.recap === true || round.remembered === true || round.seq > revealed;
  if (!rounds.some(isLate)) return [];
  const seen = new Set(
    table.nonces.filter((_, index) => !isLate(table.round(index)) && table.statuses[index] === MATCHED),
  );
  const late = rounds.flatMap((round, index) => (isLate(round) && !seen.has(table.nonce(index)) ? [index] : []));
  const [round] = late;
  if (round === undefined) return [];
  return [
    finding('outcome-not-witnessed', {
      round,
      nonce: table.nonce(round) < 0 ? undefined : table.nonce(round),
      count: late.length,
    }),
  ];
};
