import { parseJson } from '../../decode/body';
import type { Raw } from '../../decode/wire';
import { labelOf } from '../general/labels';
import { isRecord } from '../general/walk';
import { nameOf } from '../traffic/intent';
import { BYTES_KEY } from './bytes-key';

/** Names that say only that something is being passed on. */
const CARRYING =
  /^(?:(?:on|ws|web|socket|net|raw|server)?[\W_]*(?:send|post|write|emit|call|invoke|request|rpc|message|msg|frame|data|packet|event|recv|received?|in|out|incoming|outgoing|ws|socket)\b\W*)*$/i;
/** Names for setting the worker up, or taking it down. */
const HOUSEKEEPING =
  /^(?:ws|socket)?[\W_]*(?:init|initiali[sz]e|setup|config|configure|port|close|disconnect|terminate)$/i;
const PAYLOAD_KEY = /^(?:data|payload|message|msg|frame|packet|body|raw|text|bytes|buffer|buf|value|detail|d)$/i;
const ROUTING_KEY = /^(?:id|url|ts|time|timestamp|seq|source|socket_?id|binary)$/i;
const SOCKET_ADDRESS = /^wss?:\/\//;
/** Bytes in a field of their own may be a deck. */
const MOST_LISTED_BYTES = 512;

function bytesIn(value: unknown): Uint8Array | undefined {
  const characters = isRecord(value) ? value[BYTES_KEY] : undefined;
  return typeof characters === 'string' ? Uint8Array.from(characters, (each) => each.charCodeAt(0)) : undefined;
}

/** `deal({…})` as `{type: 'deal', data: {…}}`, and `setClientSeed('abc')` with its argument named. */
function fromCall(name: string, args: readonly unknown[], requestId: unknown): unknown {
  const [first, second] = args;
  if (CARRYING.test(name)) {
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

/** `{type: 'send', data: …}` and `['message', …]` as what they carry. */
function unwrap(message: unknown): unknown {
  if (Array.isArray(message))
    return message.length === 2 && typeof message[0] === 'string' && CARRYING.test(message[0]) ? message[1] : message;
  if (!isRecord(message)) return message;
  if (isComlink(message)) return fromComlink(message);
  const key = Object.keys(message).find((each) => PAYLOAD_KEY.test(each));
  if (key === undefined) return message;
  if (bytesIn(message[key])) return message[key];
  const isEnvelope = (other: string): boolean =>
    other === key || labelOf(other).field === 'type' || ROUTING_KEY.test(other);
  if (!CARRYING.test(nameOf(message)) || !Object.keys(message).every(isEnvelope)) return message;
  // Its id is what pairs a reply with its request.
  const payload = message[key];
  return isRecord(payload) && message.id !== undefined ? { requestId: message.id, ...payload } : payload;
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
