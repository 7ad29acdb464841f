import { showInvisible } from './invisible';

const FORMS: ReadonlyMap<string, string> = new Map([
  ['text', 'the seed’s text'],
  ['hex', 'the bytes that the seed spells in hex'],
  ['uint64le', 'the seed as a number of eight bytes, lowest first'],
]);

/** A commitment rule's name in words: `sha256 text` is "SHA-256 of the seed’s text". */
export function describeHashing(name: string): string {
  const [, hash, form = '', rest] = /^(sha[\d-]+|keccak256) (\w+)(?: (.+))?$/.exec(name) ?? [];
  const input = FORMS.get(form);
  if (!hash || !input) return showInvisible(name);
  const algorithm = hash.replace(/^sha(?=\d{3})/, 'SHA-').replace(/^sha/, 'SHA');
  if (rest === undefined) return `${algorithm} of ${input}`;
  if (rest === 'chain') return `${algorithm} of ${input}, repeated along a chain`;
  const order = rest.startsWith('{salt}') ? 'the salt and the seed' : 'the seed and the salt';
  const mark = /\}(.)\{/.exec(rest)?.[1];
  return `${algorithm} of ${order}${form === 'hex' ? ' as bytes' : ''}${mark ? `, joined by “${showInvisible(mark)}”` : ''}`;
}
