import { InputError } from '../../model/input-problem';
import { MAX_LINKS } from '../../schemes/chains';

/** Characters in one JSON value, such as a proof. The longest string that a browser holds is a little more. */
export const MAX_DOCUMENT_LENGTH = 500_000_000;
/** Characters in one row of CSV. */
export const MAX_ROW_LENGTH = 1_000_000;
/** Characters of pasted text that is neither JSON nor CSV. */
export const MAX_TEXT_LENGTH = 1_000_000;
/** Reading a file stops after this many problems. */
export const MAX_PROBLEMS = 100;

export function checkLinks(links: unknown): void {
  if (Number(links) > MAX_LINKS) throw new InputError('too-many-links', { value: String(links), limit: MAX_LINKS });
}
