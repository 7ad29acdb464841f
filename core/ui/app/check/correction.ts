import { type Draft, fieldText } from '../../../model/draft';
import type { Hint } from '../../../model/findings';

/** The form with a slip undone. */
export function corrected(draft: Draft, hint: Hint): Draft {
  const changes = Object.entries(hint.corrected ?? {}).filter(([, value]) => value !== undefined);
  return { ...draft, ...Object.fromEntries(changes.map(([field, value]) => [field, fieldText(value)])) };
}
