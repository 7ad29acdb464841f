import { DECODERS } from '../../core/decode/formats';
import { Decoding } from '../../core/read/traffic/decoding';
import { Journal } from '../../core/read/traffic/journal';

export const SITE = 'https://cards.example';

/** The tap's messages for what a wire says, as the background harness would give them. */
export async function messagesOf(say, steps) {
  const messages = [];
  let ids = 0;
  const tap = (kind, id, body, detail, path) => {
    const bytes = body instanceof Uint8Array ? Uint8Array.from(body) : undefined;
    const text = bytes ? '' : typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
    messages.push({ kind, id: String(id), detail, url: SITE + path, text, bytes });
  };
  const http = (path, body, reply) => {
    tap('request', ++ids, body, body === undefined ? 'GET' : 'POST', path);
    tap('reply', ids, reply, '', path);
  };
  const onSocket = (kind) => (body) => tap(kind, 0, body, '', '/ws');
  await say({ tap, http, send: onSocket('send'), push: onSocket('frame') }, steps);
  return messages;
}

/** What the readers are given for these messages. */
export function decodeAll(messages) {
  const decoded = [];
  const journal = new Journal({ now: () => 0, url: () => SITE, send() {} });
  const decoding = new Decoding(journal, DECODERS, (message) => decoded.push(message));
  for (const message of messages) decoding.take(message);
  return decoded;
}

export const frameOf = (body) => ({
  kind: 'frame',
  id: '0',
  detail: '',
  url: `${SITE}/ws`,
  ...(typeof body === 'string' ? { text: body } : { text: '', bytes: Uint8Array.from(body) }),
});

/** The values in some frames of one socket. One that could not be decoded is `'unread'`. */
export const valuesIn = (...frames) =>
  decodeAll(frames.map(frameOf)).map(({ text, unread }) => (unread ? 'unread' : JSON.parse(text)));
