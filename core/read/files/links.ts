import { InputError } from '../../model/input-problem';
import { MAX_LINKS } from '../../schemes/chains';

export function checkLinks(links: unknown): void {
  if (Number(links) > MAX_LINKS) throw new InputError('too-many-links', { value: String(links), limit: MAX_LINKS });
}
