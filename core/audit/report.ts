import { type OutcomeView, ROUND_STATUSES, type RoundReport } from '../model/audit';
import { isCard } from '../model/cards';
import type { Outcome } from '../model/values';
import { findScheme } from '../schemes/registry';
import { type Table, UNCHECKED } from './replay/table';

function countCards(outcome: Outcome | undefined): number {
  if (typeof outcome !== 'object') return 0;
  return Object.values(outcome).flat(2).filter(isCard).length;
}

function viewByShape(outcome: Outcome | undefined): OutcomeView {
  if (typeof outcome !== 'object') return 'number';
  return !Array.isArray(outcome) ? 'hands' : countCards(outcome) > 0 ? 'cards' : 'list';
}

export function cardsCompared(table: Table): number {
  let cards = 0;
  for (const { first, indices, way } of table.groups) {
    const isList = Array.isArray(first.outcome);
    // A group's lists are all of one length, so a million decks need counting only once.
    const each =
      isList && way?.scheme.view === 'cards' ? Object.keys(first.outcome ?? []).length : countCards(first.outcome);
    if (each === 0) continue;
    for (const index of indices) {
      if (table.statuses[index] !== UNCHECKED) cards += isList ? each : countCards(table.round(index).outcome);
      else if (table.doubts.get(index) === 'partly-published') cards += table.compare(index)?.cardsSettled ?? 0;
    }
  }
  return cards;
}

export function reportRound(table: Table, index: number): RoundReport {
  const round = table.decisiveStep(index);
  const { way, declared, standing } = table.group(index);
  const status = ROUND_STATUSES[table.statuses[index] ?? UNCHECKED] ?? 'unchecked';
  const nonce = table.nonce(index);
  const clientSeed = table.clientSeeds[index];
  const placing = table.placings.get(index);
  // The best of candidates that do not fit is no expectation.
  const trusted =
    way && (standing || status !== 'unchecked' || table.doubts.get(index) === 'too-few-bits') ? way : undefined;
  const scheme =
    placing?.scheme ?? trusted?.scheme ?? (declared && findScheme(declared.id, table.facts.series.recipes));
  const hasInputs =
    trusted &&
    (clientSeed !== undefined || !trusted.scheme.usesClientSeed) &&
    (nonce >= 0 || !trusted.scheme.usesNonce);
  const comparison = hasInputs && round.outcome !== undefined ? table.compare(index) : undefined;
  const dealt =
    hasInputs && !comparison
      ? trusted.dealer.deal(clientSeed ?? '', Math.max(0, nonce), round, trusted.variant)
      : undefined;
  return {
    index,
    status,
    nonce: nonce < 0 ? undefined : nonce,
    time: round.time,
    scheme: scheme?.id,
    variant: trusted?.variant,
    view: scheme?.view ?? viewByShape(round.outcome),
    clientSeed,
    params: round.params,
    got: round.outcome,
    expected: placing ? [...placing.deck] : (comparison?.expected ?? dealt),
    differences: comparison?.differences ?? [],
    places: placing?.places,
  };
}
