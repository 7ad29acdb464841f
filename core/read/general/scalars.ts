import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { MAX_NAME_LENGTH, MAX_SEED_LENGTH } from '../../model/plain';

const PLACEHOLDER =
  /^[\s([<]*(?:hidden|unrevealed|concealed|masked|redacted|locked|sealed|pending|waiting|loading|generating|unknown|unavailable|withheld|encrypted|none|null|undefined|n\/a|tb[ad]|not[ _-]?(?:yet[ _-]?)?(?:revealed|available|set|shown|yet)|(?:will be |to be )?(?:revealed|shown|available))(?:[\s.…)\]>!]*$|[ _](?:until|after|when|at|once|on|for|yet|while|during|in|by|[—–(-]))/i;
const SHORTENED = /…|\.{3}|[*•●]{3}/;

/** The exact text of a seed, unless it only stands in for one. */
export function toSeed(value: unknown): string | undefined {
  const text = Number.isSafeInteger(value) ? String(value) : value;
  if (typeof text !== 'string' || text.length > MAX_SEED_LENGTH) return undefined;
  const masked = /^[\s\p{P}●×⏳🔒]*$/u.test(text) || (SHORTENED.test(text) && /^[\da-fx\s.…*•●]*$/i.test(text));
  return masked || PLACEHOLDER.test(text) ? undefined : text;
}

/** Whether text could be a server's random seed, rather than a word or a sentence in any language. */
export function looksRandom(text: string): boolean {
  const core = text.trim();
  if (SHORTENED.test(core) || (/^(.)\1*$/.test(core.slice(0, 64)) && core.length < 32)) return false;
  if (/\s/.test(core)) return false;
  return /\d/.test(core) ? core.length >= 6 : /^[!-~]{16,}$|^\w+(?:-\w+)+$/.test(core);
}

/** A small whole number. */
export function toCount(value: unknown): number | undefined {
  if (typeof value !== 'number' && typeof value !== 'string') return undefined;
  const digits = /^\s*#?(\d{1,9})(?:\s*(?:of|\/)\s*\d+)?\s*$/.exec(String(value))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** A time, a UUID or long hex. Ten letters and digits under that name are a WordPress form's token. */
const NONCE_TEXT = /^(?:\d{10,20}|\d{4}-\d\d-\d\dT[\d:.+Z-]{8,20}|[\da-f][\da-f-]{15,63})$/i;

/** A nonce that counts nothing. */
export function toNonceText(value: unknown): string | undefined {
  const text = Number.isSafeInteger(value) ? String(value) : value;
  return typeof text === 'string' && NONCE_TEXT.test(text) ? text : undefined;
}

export function toVersion(value: unknown): number | undefined {
  if (typeof value !== 'number' && typeof value !== 'string') return undefined;
  const digits = /^\s*(?:(?:[a-z\d -]{0,30}[ _/-])?v(?:ersion)? ?)?(\d{1,2})(?:\.0)?\s*(?:\(.*\))?$/i.exec(
    String(value),
  )?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Ethereum's, which is written in either case, and then Bitcoin's, Tron's and Solana's. */
const HEX_ADDRESS = /0x[\da-f]{40}(?![\da-f])/gi;
const OTHER_ADDRESS =
  /(?<![a-zA-Z\d])(?![\da-fA-F]+(?![a-zA-Z\d]))(?:bc1[a-z\d]{39,59}|(?:[13T]|[1-9A-HJ-NP-Za-km-z]{10,11})[1-9A-HJ-NP-Za-km-z]{33})(?![a-zA-Z\d])/;

/** An id such as `0x5290…9EE7-17` names the player's wallet, so its digest stands for it. */
export function withoutAddress(id: string): string {
  if (id.search(HEX_ADDRESS) < 0 && !OTHER_ADDRESS.test(id)) return id;
  const spelled = id.replace(HEX_ADDRESS, (address) => address.toLowerCase());
  return `id-${bytesToHex(keccak_256(utf8ToBytes(spelled))).slice(0, 16)}`;
}

export function toId(value: unknown): string | undefined {
  if (typeof value !== 'number' && typeof value !== 'string') return undefined;
  const text = String(value).trim().replace(/^#/, '');
  const isId = text.length <= MAX_NAME_LENGTH && /^\w[\w:.=+/-]*$/.test(text) && toSeed(text);
  return isId ? withoutAddress(text) : undefined;
}

/** `73.05000000000001` is 73.05, as doubles tell it. */
const withoutNoise = (text: string): string =>
  /^\d+\.\d{9,}$/.test(text) ? String(Number(Number(text).toPrecision(13))) : text;

/** A pocket as a number; a roll or a multiplier as a decimal string. */
export function toDraw(value: unknown): number | string | undefined {
  if (typeof value !== 'number' && typeof value !== 'string') return undefined;
  const [, whole, fraction] =
    /^\s*(?:(?:red|black|green) )?(\d{1,10})(?:\.(\d{1,6}))?(?: \(?(?:red|black|green)\)?)?\s*$/i.exec(
      withoutNoise(String(value)),
    ) ?? [];
  if (whole === undefined || (whole === '00' && !fraction)) return undefined;
  return fraction ? `${Number(whole)}.${fraction.padEnd(2, '0')}` : Number(whole);
}

/** A number with more decimals than a roll has, all of which count. `73.05000000000001` is only 73.05. */
function toUncut(value: unknown): string | undefined {
  const text = typeof value === 'number' && value < 1e-6 ? value.toFixed(22) : String(value);
  if (!/^\d{1,10}\.\d{7,24}$/.test(text)) return undefined;
  const isNoise = Math.abs(Number(toDraw(text)) - Number(text)) < Math.max(1e-13, Number(text) * 1e-15);
  return isNoise ? undefined : text;
}

export const isStep = (item: unknown): item is string => typeof item === 'string' && /^(?:l|r|left|right)$/i.test(item);

/** A list of true and false, as 1 and 0. */
export const toCells = (value: unknown): number[] | undefined =>
  Array.isArray(value) && value.every((cell) => typeof cell === 'boolean') ? value.map(Number) : undefined;

/** A value in a field that is known to hold results: also `2.35x`, a raw float, a coin's side, a board or a ball's path. */
export function toOutcome(value: unknown): number | string | number[] | string[] | undefined {
  if (Array.isArray(value)) {
    if (value.length === 0 || value.length > 432) return undefined;
    return value.every(Number.isInteger) || value.every(isStep) ? value : toCells(value);
  }
  if (typeof value !== 'string') return toUncut(value) ?? toDraw(value);
  if (/^[LR]{4,64}$/i.test(value)) return [...value];
  const bare = value.replace(/^[x×]|[x×%]$/i, '');
  return /^\p{L}{1,16}$/u.test(value) ? value : (toUncut(bare) ?? toDraw(bare));
}

export function toSchemeId(value: unknown): string | undefined {
  return typeof value === 'string' && /^(?!own\/)[a-z]{2,20}\/[a-z\d-]{2,40}$/.test(value) ? value : undefined;
}
