import { parseBody, parseJson } from '../../decode/body';
import type { Raw } from '../../decode/wire';
import { wordsOf } from '../general/cues';
import { type Field, labelOf } from '../general/labels';
import { isRecord } from '../general/walk';
import { nameOf } from '../traffic/intent';
import { BYTES_KEY } from './bytes-key';

/** Words that say only that something is being passed on. */
const CARRYING =
  /^(?:on|to|from|ws|web|net|raw|server|page|main|socket|send|sent|post|write|emit|call|invoke|request|response|reply|rpc|message|msg|frame|packet|event|recv|received?|in|out|incoming|outgoing|data|payload|body|text|bytes|buffer|buf|value|detail|d|)$/;
/** Names for setting the worker up, or taking it down. */
const HOUSEKEEPING =
  /^(?:ws|socket)?[\W_]*(?:init|initiali[sz]e|setup|config|configure|port|close|disconnect|terminate)$/i;
/** Beside its content, an envelope says nothing of a game. */
const ENVELOPE_FIELDS: ReadonlySet<Field | undefined> = new Set([undefined, 'type', 'id', 'status']);
const SOCKET_ADDRESS = /^wss?:\/\//;
/** Bytes in a field of their own may be a deck. */
const MOST_LISTED_BYTES = 512;

const isCarrying = (name: string): boolean =>
  wordsOf(name)
    .split(' ')
    .every((word) => CARRYING.test(word));

function bytesIn(value: unknown): Uint8Array | undefined {
  const characters = isRecord(value) ? value[BYTES_KEY] : undefined;
  return typeof characters === 'string' ? Uint8Array.from(characters, (each) => each.charCodeAt(0)) : undefined;
}

/** `deal({…})` as `{type: 'deal', data: {…}}`, and `setClientSeed('abc')` with its argument named. */
function fromCall(name: string, args: readonly unknown[], requestId: unknown): unknown {
  const [first, second] = args;
  if (isCarrying(name)) {
    const isNamed = typeof first === 'string' && /^[\w:./ -]{1,40}$/.test(first) && (args.length > 1 || name !== '');
    return isNamed ? { type: first, requestId, data: second } : first;
  }
  const label = name.replace(/^(?:set|use|on)_?/, '');
  const data = args.length > 1 ? args : first;
  return { type: name, requestId, [typeof first === 'string' && labelOf(label).field ? label : 'data']: data };
}

/** Comlink's calls and their results as requests and replies. Its other messages hold nothing. */
function fromComlink(message: Record<string, unknown>): unknown {
  const { id: requestId, type, path, argumentList, value } = message;
  if (type === 'RAW') {
    const isFrame = typeof value === 'string' || bytesIn(value) !== undefined;
    return isFrame ? value : (value ?? undefined) && { requestId, data: value };
  }
  if (type === 'HANDLER') return message.name === 'throw' ? { requestId, error: true } : undefined;
  if (type !== 'APPLY' || !Array.isArray(path) || !Array.isArray(argumentList)) return undefined;
  const args = argumentList.flatMap((each) => (isRecord(each) && each.type === 'RAW' ? [each.value] : []));
  // A call that is given only a function subscribes it.
  if (args.length === 0 && argumentList.length > 0) return undefined;
  return fromCall(String(path.at(-1) ?? ''), args, requestId);
}

const isComlink = ({ id, type }: Record<string, unknown>): boolean =>
  id !== undefined && /^(?:GET|SET|APPLY|CONSTRUCT|ENDPOINT|RELEASE|RAW|HANDLER)$/.test(String(type));

/** An object, bytes, or text that holds JSON. */
const isWhole = (value: unknown): boolean =>
  typeof value === 'string' ? /^\d*(?:\/[^,]*,)?\d*[[{]/.test(value) : typeof value === 'object' && value !== null;

/** `{type: 'send', data: …}` and `['message', …]` as what they carry. */
function unwrap(message: unknown): unknown {
  if (Array.isArray(message))
    return message.length === 2 && typeof message[0] === 'string' && isCarrying(message[0]) ? message[1] : message;
  if (!isRecord(message)) return message;
  if (isComlink(message)) return fromComlink(message);
  const [key, payload] = Object.entries(message).find(([name, value]) => isCarrying(name) && isWhole(value)) ?? [];
  if (bytesIn(payload)) return payload;
  const { id: requestId, url, method, status } = message;
  const data = typeof payload === 'string' ? parseBody(payload) : payload;
  // A worker may make HTTP requests for the page, which are named by their endpoints.
  if (typeof url === 'string' && /^(?:GET|POST|PUT)$/.test(String(method)))
    return { type: `${method === 'GET' ? 'get ' : ''}${url.replace(/\?.*/, '').replace(/.*\//, '')}`, requestId, data };
  if (typeof status === 'number' && status >= 400) return { requestId, error: true };
  const isEnvelope = ([name, value]: [string, unknown]): boolean =>
    name === key || (!isWhole(value) && ENVELOPE_FIELDS.has(labelOf(name).field));
  if (key === undefined || !Object.entries(message).every(isEnvelope)) return message;
  // `{type: 'deal', data: …}` is the message itself, and `{channel: 'game', data: {type: 'deal'}}` is not.
  const name = nameOf({ ...message, channel: undefined, topic: undefined });
  if (!isCarrying(name) || (name !== nameOf(message) && !nameOf(data))) return message;
  // Its id is what pairs a reply with its request.
  return isRecord(data) && requestId !== undefined && !('id' in data) ? { requestId, ...data } : payload;
}

function withBytesListed(_: string, value: unknown): unknown {
  const bytes = bytesIn(value);
  if (!bytes) return value;
  return bytes.length <= MOST_LISTED_BYTES ? [...bytes] : undefined;
}

/** A message as the worker's socket would have it. `address`: it only tells the worker where to connect. */
export function frameIn(json: string, isPost: boolean): { frame: Raw; address?: string } | undefined {
  const message = unwrap(parseJson(json));
  if (typeof message === 'string' && isPost && SOCKET_ADDRESS.test(message)) return { frame: '', address: message };
  const bytes = bytesIn(message);
  if (bytes) return { frame: bytes };
  if (isPost && isRecord(message) && !/seed/i.test(Object.keys(message).join())) {
    const address = Object.values(message).find((value) => SOCKET_ADDRESS.test(String(value)));
    if (typeof address === 'string') return { frame: '', address };
  }
  if (isPost && HOUSEKEEPING.test(nameOf(message)) && !/seed/i.test(json)) return undefined;
  if (typeof message === 'string') return message ? { frame: message } : undefined;
  if (typeof message !== 'object' || message === null || Object.keys(message).length === 0) return undefined;
  return { frame: JSON.stringify(message, json.includes(BYTES_KEY) ? withBytesListed : undefined) };
}
