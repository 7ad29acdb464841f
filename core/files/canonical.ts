import canonicalize from 'canonicalize';
import { InputError } from '../model/input-problem';

/** The value as RFC 8785 writes it. */
export function canonicalJson(value: unknown): string {
  try {
    return canonicalize(value) ?? '';
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('too-large');
    // RFC 8785 has no half of a surrogate pair. UTF-8 makes U+FFFD of it, so the seed's bytes stay the same.
    const wellFormed = (_: string, item: unknown): unknown => (typeof item === 'string' ? item.toWellFormed() : item);
    return canonicalize(JSON.parse(JSON.stringify(value, wellFormed))) ?? '';
  }
}
