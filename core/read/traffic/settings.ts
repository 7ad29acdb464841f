import { cuesOf, wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { isRecord } from '../general/walk';
import type { Observation } from '../profile';
import { remembered } from '../recent';
import { namesMoney } from './fields';
import { digestOf, segmentsOf } from './intent';

/** What sizes or prices a bet, or differs from one to the next, and so says nothing of its game. */
const NO_SETTING =
  /\b(?:(?:bets?|stakes?|wagers?|chips?|coins?)\b(?! (?:type|mode|kind)$)|currency|asset|denom\w*|units?|all in|double|half|auto|turbo|fast|instant|target|chance|multiplier|request|nonce|hash|query|value|total|sum)\b|seed/;
/** A range or a board where it is a number, and else the size of a bet. */
const SIZE = /\b(?:max|min)\b|^size$/;
/** What the player backs, and when. */
const TARGET =
  /\b(?:guess|predict\w*|picks?|choice|over|under|threshold|cash ?out|odds|tile|cell|time|timestamp|ts)\b|^(?:number|selection)$/;
const OF_ONE_ROUND = /^(?:(?:game|table|round)Id|hand|round|counter|commit.*|salt|type)$/;
const ENVELOPE = /^(?:jsonrpc|method|params|payload)$/;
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

const roleOf = remembered((key): 'none' | 'size' | 'id' | 'count' | 'kind' | 'other' => {
  const words = wordsOf(key);
  const isKind = KIND.test(words);
  const isPrivate =
    cuesOf(isKind ? words.replace(/ name$/, '') : words).private || cuesOf(key).secret || PERSONAL.test(words);
  if (isPrivate || namesMoney(key) || NO_SETTING.test(words)) return 'none';
  if (SIZE.test(words)) return 'size';
  if (isKind) return 'kind';
  return /\bid$/.test(words) ? 'id' : COUNT.test(words) ? 'count' : 'other';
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

const isWord = (value: unknown): boolean => typeof value === 'string' && WORD.test(value) && !namesMoney(value);

function countIn(value: unknown): number | undefined {
  const isWhole = (typeof value === 'number' || typeof value === 'string') && /^\d{1,4}$/.test(String(value));
  return isWhole && Number(value) <= LARGEST_COUNT ? Number(value) : undefined;
}

/** A field's digest, with its sign and value if those may be stored, or else with the `text` that stays in the page. */
export interface Chosen {
  field: string;
  signed?: string;
  text: string;
  /** It names a kind of game in a word, as `variant: 'american'` does. */
  isKind: boolean;
}

function signedValue([key, value]: Field): string | undefined {
  const [role, count] = [roleOf(key), countIn(value)];
  if (role === 'size' || role === 'id') return undefined;
  if (count !== undefined) return role === 'count' ? `=${count}` : role === 'kind' ? `:${count}` : undefined;
  if (role === 'kind' && CASE.test(wordsOf(key)) && /^[\w-]{1,40}$/.test(String(value)))
    return `:${digestOf(String(value))}`;
  return isWord(value) || typeof value === 'boolean' ? `:${digestOf(String(value))}` : undefined;
}

/** Whether a value that may not be stored could have chosen the game. */
function mayChoose([key, value]: Field): boolean {
  if (OF_ONE_ROUND.test(labelOf(key).field ?? '') || TARGET.test(wordsOf(key))) return false;
  return roleOf(key) === 'size' ? Number(value) > 0 : !namesMoney(String(value).slice(0, 40));
}

/** `/games/7/bet`, and an id at the end of the path that is not called a round's, as in `/open/4102`. */
function fieldsInPath({ transport, url }: Observation): Field[] {
  const segments = transport === 'http' ? segmentsOf(url).slice(-6) : [];
  return segments.flatMap((segment, at): Field[] => {
    const key = segments[at - 1] ?? '';
    const { game, table, round } = cuesOf(key);
    if (roleOf(key) === 'kind') return game && !signedValue([key, segment]) ? [] : [[key, segment]];
    const isId = at >= segments.length - 2 && /^(?!v\d+$).*\d/.test(segment);
    return isId && roleOf(key) !== 'none' && !(game ?? table ?? round) ? [['id', segment]] : [];
  });
}

/**
 * What a request chose of its game, as in `/games/7/bet {wheel: 'american', rows: 12}`. `counts`: any numbers that may be
 * the length of its result, which never leave the page.
 */
export function chosenIn(
  observation: Observation,
  query: unknown,
  verb: string,
  password: string | undefined,
): { chosen: Chosen[]; counts: number[] } {
  const { body } = observation;
  // The `id` of an envelope only pairs it with its reply.
  const isEnvelope = isRecord(body) && Object.keys(body).some((key) => ENVELOPE.test(key));
  const fields = [
    ...fieldsInPath(observation),
    ...fieldsOf(query),
    ...fieldsOf(isEnvelope ? { ...body, id: undefined } : body),
  ].filter(
    ([key, value]) => roleOf(key) !== 'none' && value !== password && /string|number|boolean/.test(typeof value),
  );
  const chosen = fields.flatMap(([key, value]): Chosen[] => {
    const signed = signedValue([key, value]);
    if (!signed && !mayChoose([key, value])) return [];
    const isKind = namesKind(key) && isWord(value) && labelOf(key).field !== 'type';
    return [{ field: digestOf(`${verb} ${key}`), signed, text: String(value).slice(0, 200), isKind }];
  });
  return {
    chosen,
    counts: fields.flatMap(([key, value]) => (/count|other/.test(roleOf(key)) && countIn(value)) || []),
  };
}
