import { SHA256_TEXT, saltAmong } from '../../schemes/commitments';
import type { Sink } from './sink';

const MOST_STRINGS = 8;
/** A file whose hashes no string has opened so many times running is not tried further. */
const PATIENCE = 32;

const misses = new WeakMap<Sink, number>();

/** The string beside a seed, under whatever name, with which it opens its hash. No other is kept. */
export function saltBeside(
  sink: Sink,
  { serverSeed, commitment }: { serverSeed?: string; commitment?: string },
  beside: readonly string[] | undefined,
): string | undefined {
  const missed = misses.get(sink) ?? 0;
  if (!beside || !serverSeed || !commitment || missed >= PATIENCE) return undefined;
  if (SHA256_TEXT.commit(serverSeed) === commitment) return undefined;
  const likeliest = beside.toSorted((a, b) => Number(isWordlike(a)) - Number(isWordlike(b))).slice(0, MOST_STRINGS);
  const salt = saltAmong(serverSeed, commitment, likeliest);
  misses.set(sink, salt === undefined ? missed + 1 : 0);
  return salt;
}

const isWordlike = (text: string): boolean => !/^[\w+/=-]{8,}$/.test(text);
