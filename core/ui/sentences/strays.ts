import { isCard } from '../../model/cards';
import type { Finding } from '../../model/findings';
import { cardName } from './cards';
import { capitalise, some } from './words';

/** The stray cards of a deal that was seen in part. A finding about a whole outcome has `positions` instead. */
export function straysOf({ got, positions }: Finding): string[] {
  return positions === undefined && Array.isArray(got) && got.every(isCard) ? got : [];
}

/** "The queen of hearts was drawn where the 4 of clubs should have come." */
export function describeStrays(finding: Finding): string | false {
  const { expected, level, reason } = finding;
  const strays = straysOf(finding);
  if (strays.length === 0) return false;
  const verb = reason === 'later-card' ? 'drawn' : 'dealt';
  const due = strays.map((_, index) => (Array.isArray(expected) ? expected[index] : undefined));
  // With nothing expected, these are a whole hand that fits nowhere, and some of it may be in place.
  if (expected === undefined) return `The hand was ${some(strays.map(cardName), 6)}.`;
  if (!due.some(isCard)) return `Out of place among the cards ${verb}: ${some(strays.map(cardName), 6)}.`;
  const pairs = strays.map((card, index) => {
    const other = isCard(due[index]) ? `the ${cardName(due[index])}` : 'another card';
    return `the ${cardName(card)} was ${verb} where ${other} ${level === 'mismatch' ? 'should have come' : 'was expected'}`;
  });
  return `${capitalise(some(pairs, 3, '; '))}.`;
}
