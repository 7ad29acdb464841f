import { MOST_SETTINGS } from '../../model/settings-asked';
import { cuesOf, wordsOf } from '../general/cues';
import { isRecord } from '../general/walk';
import type { Observation } from '../profile';
import { remembered } from '../recent';
import { namesMoney } from './fields';
import { digestOf, segmentsOf } from './intent';

/** What sizes or prices a bet, or differs from one to the next, and so says nothing of its game. */
const NO_SETTING =
  /\b(?:(?:bets?|stakes?|wagers?|chips?|coins?)\b(?! (?:type|mode|kind)$)|currency|asset|denom\w*|units?|all in|max|min|double|half|auto|turbo|fast|instant|target|chance|multiplier|request|nonce|hash|query|value|total|sum)\b|seed|^size$/;
/** Who is playing, and what they typed. */
const PERSONAL = /\b(?:player|opponent|friend|to|from|message|msg|text|comment|note|search|code|answer)$/;
/**
 * Nothing but its name tells a count from a stake, and a digest of a small number is as good as the number. So a number
 * is kept only under a name that no amount has.
 */
const COUNT =
  /\b(?:mines?|bombs?|traps?|rows|cols|columns|pins|segments|sectors|slices|slots|pockets|sides|faces|decks|dice|balls|cards|tiles|cells|floors|levels|lanes|reels|draws|flips|zero(?:e?s)?|grid|board|(?:deck|field) size|width|height|length|count)\b/;
const KIND =
  /\b(?:games?|case|cases|box(?:es)?|crates?|packs?|wheels?|modes?|variants?|type|kind|risk|difficulty|version)(?: (?:id|no|index|name))?$/;
/** A case is a game of its own, where the long id of a `game` is as likely that of one round. */
const CASE = /\b(?:case|box|crate|pack)/;
const WORD = /^\p{L}[\p{L} _-]{0,19}\d{0,2}$/u;
const LARGEST_COUNT = 1000;

const roleOf = remembered((key): 'none' | 'count' | 'kind' | 'other' => {
  const words = wordsOf(key);
  const isKind = KIND.test(words);
  const isPrivate =
    cuesOf(isKind ? words.replace(/ name$/, '') : words).private || cuesOf(key).secret || PERSONAL.test(words);
  if (isPrivate || namesMoney(key) || NO_SETTING.test(words)) return 'none';
  if (isKind) return 'kind';
  return /\bid$/.test(words) ? 'none' : COUNT.test(words) ? 'count' : 'other';
});

/** Whether a key says which game, or which kind of it, is played: `variant`, `caseId`. */
export const namesKind = (key: string): boolean => roleOf(key) === 'kind';

type Field = [key: string, value: unknown];

/** The plain values of a message. What lies under `user` or `wallet` is left out, and so are lists, such as of chips. */
function fieldsOf(value: unknown, depth = 0): Field[] {
  if (Array.isArray(value)) return depth === 0 ? fieldsOf(value[1]) : [];
  if (!isRecord(value) || depth > 2) return [];
  return Object.entries(value)
    .slice(0, 32)
    .flatMap(([key, inner]): Field[] => {
      if (!isRecord(inner)) return [[key, inner]];
      return roleOf(key) === 'none' && key !== 'bet' ? [] : fieldsOf(inner, depth + 1);
    });
}

function countIn(value: unknown): number | undefined {
  const isWhole = (typeof value === 'number' || typeof value === 'string') && /^\d{1,4}$/.test(String(value));
  return isWhole && Number(value) <= LARGEST_COUNT ? Number(value) : undefined;
}

function signedValue([key, value]: Field): string | undefined {
  const [role, count] = [roleOf(key), countIn(value)];
  if (role === 'none') return undefined;
  if (count !== undefined) return role === 'count' ? `=${count}` : role === 'kind' ? `:${count}` : undefined;
  if (role === 'kind' && CASE.test(wordsOf(key)) && typeof value !== 'object' && /^[\w-]{1,40}$/.test(String(value)))
    return `:${digestOf(String(value))}`;
  const isWord = typeof value === 'string' && WORD.test(value) && !namesMoney(value);
  return isWord || typeof value === 'boolean' ? `:${digestOf(String(value))}` : undefined;
}

/**
 * What a request chose of its game, as in `/games/7/bet {wheel: 'american', rows: 12}`. `counts`: any numbers that may be
 * the length of its result, which never leave the page.
 */
export function settingsOf(
  { transport, url, body }: Observation,
  query: unknown,
  verb: string,
  password: string | undefined,
): { settings?: string[]; counts: number[] } {
  const segments = transport === 'http' ? segmentsOf(url).slice(-6) : [];
  const inPath = segments
    .map((segment, at): Field => [segments[at - 1] ?? '', segment])
    .filter(([key]) => roleOf(key) === 'kind');
  const fields = [...inPath, ...fieldsOf(query), ...fieldsOf(body)].filter(([, value]) => value !== password);
  const settings = fields.flatMap((field) => {
    const value = signedValue(field);
    return value ? digestOf(`${verb} ${field[0]}`) + value : [];
  });
  return {
    settings: settings.length > 0 ? [...new Set(settings)].slice(0, MOST_SETTINGS).sort() : undefined,
    counts: fields.flatMap(([key, value]) => (/count|other/.test(roleOf(key)) && countIn(value)) || []),
  };
}
