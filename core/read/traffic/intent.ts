import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Intent, Request } from '../../model/reading';
import { FIELD_LENGTH } from '../../model/settings-asked';
import { cuesOf, wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { toId, withoutAddress } from '../general/scalars';
import { isRecord } from '../general/walk';
import type { Observation } from '../profile';
import { remembered } from '../recent';

const INTENTS: readonly [Intent, RegExp][] = [
  ['rotate', /rotat|reveal|unhash|(?:change|new|cycle|reset) (?:server )?seeds?\b|seed pair/],
  [
    'query',
    /\b(?:history|list|verify|export|chat|ping|pong|heartbeat|keep ?alive|typing|track|analytics|collect|metrics|telemetry|log|login|auth\w*|stats|get|fetch|settle|info|details?|lookup)\b|^\d+(?: ?probe)?$/,
  ],
  ['bet', /\b(?:bet|spin|roll|wager|flip|deal|redeal|(?:next|new) (?:hand|round))\b/],
  [
    'join',
    /\b(?:join|subscribe|watch|spectate|create|hello|connect|reconnect|resume|sit|rematch|new (?:game|match|table))\b/,
  ],
  ['play', /\b(?:play|bets|spins|rolls|hands?|rounds?|hit|stand|draw|ready|move|discard|pass|bid|next|continue)\b/],
  [
    'query',
    /^(?:seeds?|(?:provably )?fair(?:ness)?|(?:game )?state|status|sync|me|account|profile|balance|config|info|(?:my|past) games)$/,
  ],
];

const STAKE = /^(?:bet.?)?amount$|^(?:stake|wager|bet)$/i;

export const intentOfName = remembered(
  (name): Intent | null => INTENTS.find(([, pattern]) => pattern.test(wordsOf(name)))?.[0] ?? null,
);

export const segmentsOf = remembered((url): string[] => URL.parse(url)?.pathname.split('/').filter(Boolean) ?? []);

/** The end of a URL's path without its ids, which says what an endpoint is for. */
export const endpointOf = (url: string): string[] =>
  segmentsOf(url)
    .filter((segment) => /^[\p{L}_.-]{1,40}$/u.test(segment))
    .slice(-2);

/** What a message calls itself: an event name, or the value of a key such as `type` or `action`. */
export function nameOf(body: unknown): string {
  if (typeof body === 'string') return body.length < 40 ? body : '';
  if (Array.isArray(body)) return typeof body[0] === 'string' ? `${body[0].slice(0, 40)} ${nameOf(body[1])}` : '';
  if (!isRecord(body)) return '';
  const names = Object.entries(body).filter(
    ([key, value]) => typeof value === 'string' && labelOf(key).field === 'type',
  );
  return names.map(([, value]) => String(value).slice(0, 40)).join(' ');
}

/** A message's own name, and its endpoint. */
export const namesOf = ({ transport, url, body }: Observation): [name: string, endpoint: string] => [
  nameOf(body).trim(),
  transport === 'http' ? (endpointOf(url).at(-1) ?? '') : '',
];

/** What a sent message asks for. Undefined: it is not understood, and so may be a bet. */
export function intentOf({ transport, method, url, body }: Observation, names: readonly string[]): Intent | undefined {
  const intent = names.map(intentOfName).find(Boolean) ?? undefined;
  const isGraphQuery =
    isRecord(body) && typeof body.query === 'string' && /^\s*(?:query|subscription|\{)/.test(body.query);
  // A GET only looks at a bet or a hand, unless its endpoint is the very verb and it names no earlier bet.
  const looks =
    /^(?:GET|HEAD|OPTIONS)$/.test(method) &&
    intent !== 'rotate' &&
    (!/^(?:bet|spin|roll|deal|play)$/.test(segmentsOf(url).at(-1) ?? '') || /\?(?:bet.?)?id=[^&]*$/i.test(url));
  if (looks || isGraphQuery || transport === 'wallet' || (transport === 'socket' && body === undefined)) return 'query';
  // `POST /game/create {amount, target}` may be the bet itself.
  return intent === 'join' && keysOf(body).some((key) => STAKE.test(key)) ? undefined : intent;
}

/** An endpoint may hold a name or a token, so only a digest of it leaves the page. */
export const digestOf = remembered((text): string => bytesToHex(keccak_256(utf8ToBytes(text))).slice(0, FIELD_LENGTH));

/** `ignored`: seeds, ids and counts, which come and go. `named`: it says what the message is, and is no stake or choice. */
const roleOfKey = remembered((key): 'ignored' | 'named' | 'wrapper' | 'asked' => {
  // Protobuf's fields have numbers for names.
  if (/^\d\d?$/.test(key)) return 'asked';
  const { field = '' } = labelOf(key);
  if (/seed|id$|nonce|hand|round|commit|hash/i.test(field) || /\d|id$|^(?:is.?)?(?:auto|turbo|fast|instant)/i.test(key))
    return 'ignored';
  return field === 'type' || field === 'game'
    ? 'named'
    : /^(?:data|payload|params|variables|input)$/.test(key)
      ? 'wrapper'
      : 'asked';
});

/** The keys that say what is asked for, and the game's name where it is one of them. */
function keysOf(value: unknown, depth = 0): string[] {
  if (Array.isArray(value)) return depth === 0 ? keysOf(value[1]) : [];
  const keys: string[] = [];
  for (const [key, inner] of isRecord(value) && depth < 2 ? Object.entries(value).slice(0, 32) : []) {
    const role = roleOfKey(key);
    if (role === 'wrapper') keys.push(...keysOf(inner, depth + 1));
    else if (role === 'asked') keys.push(key);
    else if (role === 'named' && labelOf(key).field === 'game' && !/\d/.test(String(inner))) keys.push(`=${inner}`);
  }
  return keys;
}

/** What tells requests of one kind from those of another. */
export function kindOf(
  { transport, url, body }: Observation,
  name: string,
): Pick<Request, 'verb' | 'form' | 'family' | 'bare'> {
  const keys = keysOf(body).sort();
  const verb = transport === 'http' ? `${endpointOf(url).join('/')} ${name}` : name || String(keys);
  const games = keys.filter((key) => key.startsWith('='));
  const bare = games.length === keys.length || undefined;
  return { verb: digestOf(verb), form: digestOf(`${verb} ${keys}`), family: digestOf(`${verb} ${games}`), bare };
}

/** The parts of a URL that may be a game's id. */
export function mentionsOf(url: string): string[] {
  const query = url.includes('?') ? [...(URL.parse(url)?.searchParams ?? [])] : [];
  const values = query.filter(([key]) => !cuesOf(key).private && /game|match|table|room|id$/i.test(key));
  return [...segmentsOf(url).slice(-6), ...values.slice(0, 6).map(([, value]) => value)]
    .filter((text) => text && text.length <= 100)
    .map(withoutAddress);
}

/** The record that a request's body asks for: `{id: 9912}` or `{betId: 9912}`. */
export function idsIn(body: unknown): string[] {
  const fields = isRecord(body) ? Object.entries(isRecord(body.variables) ? body.variables : body).slice(0, 8) : [];
  return fields.flatMap(([key, value]) => (/^(?:id|roundId)$/.test(labelOf(key).field ?? '') && toId(value)) || []);
}
