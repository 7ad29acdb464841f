import { parseJson } from '../../decode/body';
import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { cuesOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { isRecord } from '../general/walk';

const SIGNS_OF_A_GAME = /seed|hash|commit|nonce|deck|card|hand|tableau|roll|pocket|outcome|game|phase|status|"suit/i;

/** A client seed may be all digits, so only what can be nothing but JSON is parsed. */
const parsed = (text: unknown): unknown =>
  typeof text === 'string' && /^(?:[[{"]|(?:true|false|null)$)/.test(text) ? (parseJson(text) ?? null) : text;

/** Takes off what zustand and redux-persist add. Their `version` is not the shuffle's. */
function stateIn(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const { _persist, ...slices } = value;
  if (_persist) return Object.fromEntries(Object.entries(slices).map(([key, slice]) => [key, parsed(slice)]));
  return Object.keys(value).sort().join() === 'state,version' ? value.state : value;
}

/** One item of storage as a field of a message, unless it cannot be about a game. */
export function fieldOf(key: string, text: string): [key: string, value: unknown] | undefined {
  if (text.length > MAX_MESSAGE_LENGTH || cuesOf(key).vault) return undefined;
  // An item that holds one value is often named after its app: `euchre:serverSeedHash`, `ce_client_seed`.
  const names = [key, key.replace(/^.*[:./]/, ''), key.replace(/^[^_-]*[_-]/, '')];
  const label = names.find((name) => labelOf(name).field);
  if (!label && !SIGNS_OF_A_GAME.test(key) && !SIGNS_OF_A_GAME.test(text)) return undefined;
  const value = stateIn(parsed(text));
  return [isRecord(value) ? key : (label ?? key), value];
}
