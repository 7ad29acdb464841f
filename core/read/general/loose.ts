import { MAX_LOOSE_STRINGS } from '../../model/message-limits';
import { MAX_NAME_LENGTH, toHash } from '../../model/plain';
import type { Pass, Scope } from './context';
import { cuesOf } from './cues';
import type { Draft } from './draft';

const LONGEST = 256;
/** Sentences, e-mail addresses, links, dates, amounts and signed tokens. */
const NOT_A_SEED = /\s\S+\s|@|:\/\/|^\/|^eyJ|^\d{4}-\d\d-\d\d|^-?\d+\.\d+$/;

/** A login's keys, and the one that no record can have. */
const NEVER_A_SALT = /passw|cookie|session|bearer|jwt|^__proto__$/i;

export const namesSalt = (key: string): boolean => /salt|secret|pepper/i.test(key);

/** The same for each value of one kind: keys that hold a number are ids, and are left out. */
export function whereOf(key: string, scope: Scope, pass: Pass): string {
  const path = [pass.context?.source, scope.type, scope.key, key].filter(Boolean);
  return (
    path
      .map((part) => (/\d\d|@/.test(part ?? '') && !/^\d\d$/.test(part ?? '') ? '*' : part))
      .join('/')
      .slice(-MAX_NAME_LENGTH) || '*'
  );
}

/** Keeps a string that no label explains, since it may turn out to be a seed or the hash of one. */
export function keepLoose(key: string, text: string, scope: Scope, pass: Pass): void {
  if (!pass.context || text.length < 4 || text.length > LONGEST) return;
  if (scope.cues.private || scope.cues.strangers || cuesOf(key).private || NOT_A_SEED.test(text)) return;
  if (pass.context.direction === 'sent' && cuesOf(key).secret) return;
  if (pass.loose.length >= MAX_LOOSE_STRINGS) {
    // Hashes matter most, so one takes the place of a shorter string.
    const short = toHash(text) ? pass.loose.findIndex((loose) => loose.text.length < 32) : -1;
    if (short < 0) return;
    pass.loose.splice(short, 1);
  }
  pass.loose.push({ text, where: whereOf(key, scope, pass) });
}

const MOST_BESIDE = 8;

/** The strings beside a seed, under any name but a login's: one may be the salt that it is hashed with. */
export function keepBeside(draft: Draft, strings: readonly [string, string][], scope: Scope, pass: Pass): void {
  const beside = strings
    .filter(([key, text]) => text !== draft.serverSeed && text.length <= LONGEST && !NEVER_A_SALT.test(key))
    .filter(([, text]) => text !== '' && !NOT_A_SEED.test(text))
    .sort(([a], [b]) => Number(namesSalt(b)) - Number(namesSalt(a)))
    .slice(0, MOST_BESIDE);
  if (!pass.context && beside.length > 0) draft.beside = Object.fromEntries(beside);
  if (!pass.context || pass.context.direction === 'sent' || scope.cues.strangers || scope.cues.vault) return;
  for (const [key, text] of beside.slice(0, Math.max(0, MAX_LOOSE_STRINGS - pass.loose.length)))
    pass.loose.push({ text, where: whereOf(key, scope, pass), label: 'salt' });
}

/** A seed may be sent under `hash`, and a hash under `server_seed`. Only a value that could be either is in doubt. */
export function keepLabelled(
  label: 'commitment' | 'serverSeed',
  key: string,
  text: string,
  scope: Scope,
  pass: Pass,
): void {
  if (pass.context?.direction !== 'received' || scope.cues.strangers || scope.cues.vault || !toHash(text)) return;
  if (pass.loose.length < MAX_LOOSE_STRINGS) pass.loose.push({ text, where: whereOf(key, scope, pass), label });
}
