import { commitmentsOf } from '../../../schemes/commitments';

/** Where a value lies in the text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A seed that opens a hash of the same text. */
export interface Opened {
  readonly seed: string;
  readonly hash: string;
}

export interface OpenedSpan extends Span, Opened {
  readonly field: 'serverSeed' | 'commitment';
}

/** Longer text is a list and no dialog, and is read by its labels alone. */
const LONGEST_SEARCHED = 20_000;
const MOST_CANDIDATES = 4000;
const SHORTEST_SEED = 4;
const MOST_WORDS = 6;
/** The longest label or caption that may be glued to a seed. */
const LONGEST_GLUED = 24;
const BREAK = /[^\S\r\n]*[\r\n]\s*/g;

const isSecretLike = (word: string): boolean => word.length >= 12 || /\d/.test(word);

/** The places in a word where a seed may start or end: `seedab12Copy` may hold `ab12`. */
function cutsOf({ 0: word, index }: RegExpExecArray): { starts: number[]; ends: number[] } {
  const marks = [...word.matchAll(/[^\p{L}\d]/gu)].map((mark) => mark.index);
  const glued = (pattern: RegExp): number[] => {
    const length = isSecretLike(word) ? (pattern.exec(word)?.[0].length ?? 0) : 0;
    return Array.from({ length: Math.min(length, LONGEST_GLUED) + 1 }, (_, count) => count);
  };
  const starts = [...glued(/^\D*/), ...marks.map((at) => at + 1)];
  const ends = [...glued(/\D*$/).map((count) => word.length - count), ...marks];
  return { starts: [...new Set(starts)].map((at) => index + at), ends: [...new Set(ends)].map((at) => index + at) };
}

/** Every stretch of the text that may be a seed: whole words and runs of them first, then parts of words. */
function* spansOf(text: string): Generator<Span> {
  const words = [...text.matchAll(/\S+/g)];
  const endOf = (word: RegExpExecArray): number => word.index + word[0].length;
  const runs = words.flatMap((first, at) =>
    words.slice(at, at + MOST_WORDS).map((last, more) => ({ first, last, between: words.slice(at, at + more + 1) })),
  );
  runs.sort((a, b) => a.between.length - b.between.length);
  const isOneValue = runs.filter(({ between }) =>
    between.every(([word]) => isSecretLike(word) || /^[a-f]+$/.test(word)),
  );
  for (const { first, last } of isOneValue) yield { start: first.index, end: endOf(last) };
  for (const { first, last } of isOneValue) {
    const { ends } = cutsOf(last);
    for (const start of cutsOf(first).starts) for (const end of ends) yield { start, end };
  }
  for (const { first, last } of runs) {
    yield { start: first.index, end: endOf(last) };
    if (text[endOf(last)] === ' ') yield { start: first.index, end: endOf(last) + 1 };
    for (const end of cutsOf(last).ends) yield { start: first.index, end };
  }
}

/** The text of a span as it is, without its line breaks, and with a space for each. */
const spellingsOf = (text: string): string[] =>
  /\s/.test(text) ? [text.replace(/\s+/g, ''), text.replace(BREAK, ' '), text.replace(BREAK, '')] : [text];

/** The seeds that open a hash in the text, and those hashes, in order. Hashing says where each ends. */
export function findOpened(text: string): OpenedSpan[] {
  const hex =
    text.length > LONGEST_SEARCHED
      ? ''
      : text
          .replace(/\s/g, '')
          .match(/[\da-f]{64,}/gi)
          ?.join(' ');
  if (!hex) return [];
  const lower = hex.toLowerCase();
  const hashOf = new Map<string, string | undefined>();
  const found: OpenedSpan[] = [];
  const add = (span: OpenedSpan): unknown =>
    found.some(({ start, end }) => start < span.end && span.start < end) || found.push(span);
  for (const span of spansOf(text)) {
    if (hashOf.size > MOST_CANDIDATES) break;
    for (const seed of span.end - span.start < SHORTEST_SEED ? [] : spellingsOf(text.slice(span.start, span.end))) {
      if (!hashOf.has(seed))
        hashOf.set(
          seed,
          commitmentsOf(seed).find((hash) => lower.includes(hash)),
        );
      const hash = hashOf.get(seed);
      if (hash) add({ ...span, seed, hash, field: 'serverSeed' });
    }
  }
  for (const { seed, hash } of [...new Map(found.map((each) => [each.hash, each])).values()]) {
    for (const { 0: written, index } of text.matchAll(new RegExp(`(?:0x)?${[...hash].join('\\s*')}`, 'gi')))
      add({ start: index, end: index + written.length, seed, hash, field: 'commitment' });
  }
  return found.sort((a, b) => a.start - b.start);
}
