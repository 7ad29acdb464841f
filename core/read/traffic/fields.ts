import { toGame } from '../../model/game-names';
import type { FieldValue } from '../../model/pointing';
import { type Cues, cuesOf, wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { isStep, toCells, toCount, toId, toSchemeId, toVersion } from '../general/scalars';
import { remembered } from '../recent';

/** A field as the general reader met it. `guarded`: it lies under something private, such as `user` or `login`. */
export interface MetField extends FieldValue {
  guarded?: true;
}

const LONGEST_TEXT = 256;
const LONGEST_LIST = 432;
/** A larger number is more likely a balance than a result. */
export const LARGEST_SMALL = 10_000;
const MONEY =
  /amount|\b(?:amt|bal|stakes?|bets?|wagers?|wagered|wins?|won|loss|pays?|paid|profit|price|cost|fee|chips|coins|cash|money|funds|bank\w*|pot|prize|jackpot|usd|eur|btc|eth|sats)$|balance|payout|credit|winnings|bonus|deposit|withdraw/;

export const keyOf = (where: string): string => where.slice(where.lastIndexOf('/') + 1);
export const isResultKey = (where: string): boolean => /^(?:draw|result)$/.test(labelOf(keyOf(where)).field ?? '');

const isItem = (item: unknown): boolean =>
  typeof item === 'number'
    ? Number.isInteger(item) && Math.abs(item) <= LONGEST_LIST
    : typeof item === 'string' && (item.length <= 3 || isStep(item));

/** Undefined for a value that could be no hash, seed, nonce, result or hand, and for another player's. */
export function toField(where: string, given: unknown, cues: Cues): MetField | undefined {
  const value = toCells(given) ?? given;
  const fits = Array.isArray(value)
    ? value.length > 0 && value.length <= LONGEST_LIST && value.every(isItem)
    : Number.isFinite(value) || (typeof value === 'string' && value !== '' && value.length <= LONGEST_TEXT);
  if (!fits || cues.strangers) return undefined;
  const field: MetField = { where, value: value as FieldValue['value'] };
  if (cues.private || cues.vault) field.guarded = true;
  return field;
}

/** Whether a key is an amount's: `betAmount` and `totalWin` are, `betResult` is not. */
export const namesMoney = remembered((key): boolean => MONEY.test(wordsOf(key)));

/** Whether a field, or the object that holds it, is called after money. `bet/x` may well be the result. */
export function isMoney(where: string): boolean {
  const [key = '', parent = ''] = where.split('/').reverse();
  return namesMoney(key) || (namesMoney(parent) && !/^<|(?:bets?|wagers?)$/i.test(parent));
}

/** Whether it says which game or round a value is of, or on what terms. */
export function isCompanion({ where, value }: FieldValue): boolean {
  switch (labelOf(keyOf(where)).field) {
    case 'game':
      return toGame(value) !== undefined;
    case 'gameId':
    case 'tableId':
      return toId(value) !== undefined;
    case 'scheme':
    case 'version':
      return (toSchemeId(value) ?? toVersion(value)) !== undefined;
    case 'nonce':
    case 'hand':
    case 'round':
    case 'outcomes':
      return toCount(value) !== undefined;
    default:
      return false;
  }
}

/** Whether no name makes it an amount, an id or private. */
export function isNameless({ where, value, guarded }: MetField): boolean {
  // A case's roll is called a ticket, and a login's ticket is longer.
  const key = /^\d{1,8}$/.test(String(value)) ? keyOf(where).replace(/ticket(?:[_-]?id)?/i, 'Roll') : keyOf(where);
  return !(guarded || cuesOf(key).private || isMoney(where) || /\bid$/.test(wordsOf(key)));
}

/** A pocket, a roll, a count or a list of cards, under such a name. */
export function isSmall(field: MetField): boolean {
  const [key, { value }] = [keyOf(field.where), field];
  if (!isNameless(field)) return false;
  if (Array.isArray(value)) return value.every((item) => typeof item === 'number');
  // Protobuf's keys are numbers, which cannot show that a value is no balance.
  if (/^\d+$/.test(key)) return /^\d\d?$/.test(String(value));
  return /^\d+(?:\.\d\d?)?$/.test(String(value)) && Number(value) <= LARGEST_SMALL;
}
