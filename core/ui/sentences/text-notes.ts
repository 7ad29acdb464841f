import type { TextNote } from '../../model/text-note';
import { showInvisible } from './invisible';
import { quote } from './words';

const LONGEST_VALUE = 80;

export const UNSURE_TEXT = 'The text does not say for sure which value is which, so nobody is accused.';

/** `Bet amount “0.50”`. */
export function describeUnused({ label, value }: TextNote['unused'][number]): string {
  const shown = value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
  return `${showInvisible(label)} ${quote(shown)}`.trim();
}

export const CHECK_THE_VALUES = 'The result appears once you have said that the values are right.';
