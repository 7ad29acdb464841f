import { openingRule, SHA256_TEXT, saltAmong } from '../../schemes/commitments';
import { namesSalt } from '../general/loose';
import type { Sink } from './sink';

const MOST_STRINGS = 8;
/** A file whose hashes no string has opened so many times running is not tried further. */
const PATIENCE = 32;

const misses = new WeakMap<Sink, number>();

const isWordlike = (text: string): boolean => !/^[\w+/=-]{8,}$/.test(text);

/**
 * The string beside a seed, under whatever key, with which it opens its hash. Where none does, one that is called a secret
 * is still taken for the salt: it may be hashed in a way that is not known here, which is no mismatch.
 */
export function saltBeside(
  sink: Sink,
  { serverSeed, commitment }: { serverSeed?: string; commitment?: string },
  beside: Readonly<Record<string, string>> | undefined,
): string | undefined {
  if (!beside || !serverSeed || !commitment) return undefined;
  if (SHA256_TEXT.commit(serverSeed) === commitment || openingRule(serverSeed, commitment)) return undefined;
  const missed = misses.get(sink) ?? 0;
  const strings = Object.values(beside).sort((a, b) => Number(isWordlike(a)) - Number(isWordlike(b)));
  const salt = missed < PATIENCE ? saltAmong(serverSeed, commitment, strings.slice(0, MOST_STRINGS)) : undefined;
  misses.set(sink, salt === undefined ? missed + 1 : 0);
  return salt ?? Object.entries(beside).find(([key, text]) => namesSalt(key) && text !== '')?.[1];
}
