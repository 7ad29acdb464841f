import type { Intent } from '../../model/reading';
import { cuesOf, wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { isRecord } from '../general/walk';
import type { Observation } from '../profile';
import { remembered } from '../recent';

const INTENTS: readonly [Intent | undefined, RegExp][] = [
  ['rotate', /rotat|reveal|unhash|(?:change|new|cycle|reset) (?:server )?seeds?\b|seed pair/],
  [undefined, /\b(?:history|list|verify|export|chat|ping|pong|track|analytics|log|login|stats)\b/],
  ['bet', /\b(?:bet|spin|roll|wager|flip|deal|redeal|(?:next|new) (?:hand|round))\b/],
  ['join', /\b(?:join|subscribe|watch|spectate|create|hello|connect|resume|sit|rematch|new (?:game|match|table))\b/],
  ['play', /\b(?:play|bets|spins|rolls|hands?|rounds?|hit|stand|draw|ready|move|discard|pass|bid|next|continue)\b/],
];

const intentOfWords = remembered((words): { intent?: Intent } | null => {
  const found = INTENTS.find(([, pattern]) => pattern.test(words));
  return found ? { intent: found[0] } : null;
});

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

/** What a sent message asks for, by its own name or else by its endpoint. */
export function intentOf({ transport, method, url, body }: Observation): Intent | undefined {
  const names = [nameOf(body), transport === 'http' ? (endpointOf(url).at(-1) ?? '') : ''];
  const intent = names.map((name) => intentOfWords(wordsOf(name))).find(Boolean)?.intent;
  // A GET only looks at a bet or a hand, unless its endpoint is the very verb.
  const looks =
    method === 'GET' && intent !== 'rotate' && !/^(?:bet|spin|roll|deal|play)$/.test(segmentsOf(url).at(-1) ?? '');
  return looks ? undefined : intent;
}

/** The parts of a URL that may be a game's id. */
export function mentionsOf(url: string): string[] {
  const query = url.includes('?') ? [...(URL.parse(url)?.searchParams ?? [])] : [];
  const values = query.filter(([key]) => !cuesOf(key).private && /game|match|table|room|id$/i.test(key));
  return [...segmentsOf(url).slice(-6), ...values.slice(0, 6).map(([, value]) => value)].filter(
    (text) => text && text.length <= 100,
  );
}
