import { showInvisible } from './invisible';

const FORMS: ReadonlyMap<string, string> = new Map([
  ['text', 'the seed’s text'],
  ['hex', 'the bytes that the seed spells in hex'],
  ['base64', 'the bytes that the seed spells in base64'],
  ['base64url', 'the bytes that the seed spells in base64url'],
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
  if (rest.startsWith('twice'))
    return `${algorithm} of ${input}, hashed again as ${rest.endsWith('hex') ? 'hex text' : 'bytes'}`;
  const asBytes = form === 'hex' ? ' as bytes' : '';
  if (rest.startsWith('salt-as-key')) return `HMAC with ${algorithm} of the seed, keyed by the salt${asBytes}`;
  if (rest.startsWith('seed-as-key')) return `HMAC with ${algorithm} of the salt, keyed by the seed${asBytes}`;
  const order = rest.startsWith('{salt}') ? 'the salt and the seed' : 'the seed and the salt';
  const mark = /\}(.+)\{/.exec(rest)?.[1];
  return `${algorithm} of ${order}${asBytes}${mark ? `, joined by “${showInvisible(mark)}”` : ''}`;
}
