export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const parseQuery = (query: string): Record<string, string> => Object.fromEntries(new URLSearchParams(query));

/** A socket.io or SockJS prefix: packet type, namespace and acknowledgement id. */
export const FRAME_PREFIX = /^(?:\d+-?(?:\/[^,]*,)?\d*|a)(?=[[{])/;
const FORM = /^[\w.%[\]+-]+=[^\s&]*(?:&[^\s&]*)*$/;

/** `[joinRef, ref, topic, event, payload]`, of which the last two are what socket.io would send. */
const isPhoenixFrame = (value: unknown): value is unknown[] =>
  Array.isArray(value) &&
  value.length === 5 &&
  value.slice(0, 2).every((ref) => ref === null || /^\d+$/.test(ref)) &&
  value.slice(2, 4).every((name) => typeof name === 'string') &&
  typeof value[4] === 'object';

/** JSON, a socket.io frame or a form body as a value. Other text stays as it is. */
export function parseBody(text: string): unknown {
  if (text === '') return undefined;
  const json = text.replace(FRAME_PREFIX, '').replace(/^\ufeff|^\)]}',?/, '');
  if (/^\s*["[{]/.test(json)) {
    const value = parseJson(json);
    if (typeof value === 'string') return parseBody(value);
    if (value !== undefined) return isPhoenixFrame(value) ? value.slice(3) : value;
  }
  return FORM.test(text) ? parseQuery(text) : text;
}

/** A server-sent event's data, paired with its name like a socket.io frame when it has one. */
export function eventText(name: string, data: string): string {
  return name && name !== 'message' ? JSON.stringify([name, parseBody(data)]) : data;
}

function eventOf(block: string): string {
  const lines = block.split(/\r?\n/);
  const values = (field: string): string[] =>
    lines.filter((line) => line.startsWith(field)).map((line) => line.slice(field.length).replace(/^ /, ''));
  return eventText(values('event:')[0] ?? '', values('data:').join('\n'));
}

export const isEventStream = (text: string): boolean => /^\s*(?::|(?:data|event|id|retry):)/.test(text);

/** The messages in one body: server-sent events, JSON Lines, socket.io's polling packets, or just the one. */
export function splitBody(text: string): string[] {
  if (isEventStream(text) && /^data:/m.test(text))
    return text
      .split(/\r?\n\r?\n/)
      .map(eventOf)
      .filter(Boolean);
  if (text.includes('\x1e')) return text.split('\x1e').filter(Boolean);
  return /^[[{].*[\]}]\r?\n\s*[[{]/.test(text) ? text.split('\n').filter((line) => line.trim()) : [text];
}
