// How each format begins. These run on every message of every page, so they are cheap, and a decoder has the last word.
import { parseJson } from './body';
import { isSent, type Message } from './wire';

export const FLIGHT = /^(?::H[A-Z]|:N\d|[\da-f]{1,6}:(?:[[{"]|[A-Z]["[{\da-f]))/;
export const INLINE_FLIGHT = /^(?:self\.__next_f|\(self\.__next_f=self\.__next_f\|\|\[\]\))\.push\(/;
export const WEB_CHANNEL = /^\d{1,7}\n\[/;
export const GRPC_TEXT = /^(?:AA|gA)AA[A-Za-z\d+/]{3}[A-Za-z\d+/=]*$/;
export const MULTIPART = /^--\S{1,70}\r\ncontent-/i;
export const MARKUP = /^[^<[{"]{0,200}<(?!svg)[a-z!][^<>]{0,2000}>|^\s*<(?!svg)[a-z]+\s/i;
/** `[{"a":1,"b":2},"x","y"]`, but not a list of like records whose first id is 1. */
export const FLATTENED =
  /^\s*\[(?:\["(?:Shallow)?Reactive",1\]|\{("[^"]{1,80}"):1(?:,"[^"]{1,80}":-?\d+){0,99}\},(?!\{\1))/;
export const TRPC_URL = /\/trpc\/|[?&]batch=1\b/;
export const SVELTEKIT_URL = /\?\/\w|\/_app\/remote\//;
export const FIRESTORE_URL = /\/google\.firestore\.|\/databases\/[^/]+\/documents/;

const SVELTEKIT =
  /^\{"type":"(?:data","nodes"|chunk","id"|result","(?:result|data)":"|(?:success|failure)","status":\d+,"data":"[[-])/;
const FIRESTORE = /"fields":\s*\{\s*"[^"]{1,200}":\s*\{\s*"[a-z]+Value"/;
const REALTIME_DATABASE = /^\{"t":"[cd]","d":\{/;
/** A packet with attachments, or in a polling body the base64 of a MessagePack packet, which begins with `type`. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: socket.io joins packets with this character
const SOCKET_IO = /(?:^|\x1e)4[56]\d+-|^bg[\w+/]+=*(?:$|\x1e)|^bh[\w+/]+=*(?:$|\x1e)/;
const MARKUP_IN_TEXT = /(?:[:,] ?"(?:\\[nrt]| ){0,200}|^data: ?)(?:<|\\u003c)(?!svg)[a-z]/im;

const ANY_WAY = [REALTIME_DATABASE, SOCKET_IO, GRPC_TEXT, FIRESTORE];
const SENT = [...ANY_WAY, MULTIPART];
const RECEIVED = [...ANY_WAY, FLIGHT, INLINE_FLIGHT, WEB_CHANNEL, SVELTEKIT, FLATTENED, MARKUP, MARKUP_IN_TEXT];
const URLS = [TRPC_URL, SVELTEKIT_URL, FIRESTORE_URL];

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells bytes from text
export const NOT_TEXT = /[\0-\x08\x0b\x0c\x0e-\x1d\x1f\ufffd]/;

/** Whether bytes, or the first of them, are text. Protobuf's first field, when it is a string, looks like a line of it. */
export function isText(bytes: Uint8Array): boolean {
  const head = new TextDecoder().decode(bytes.subarray(0, 256), { stream: bytes.length > 256 });
  return (
    /^\[?\{"|^\["/.test(head) || !(NOT_TEXT.test(head.replace(/(?<=.{4})\ufffd$/s, '')) || /^\n(?!\s*[[{<])/.test(head))
  );
}

/** Whether a reply that begins so must be cut into messages by a decoder. */
export const isFramed = (head: string): boolean => FLIGHT.test(head) || WEB_CHANNEL.test(head) || GRPC_TEXT.test(head);

/** `text` is empty where the bytes are not text. */
export function needsDecoders(message: Message): boolean {
  const { kind, detail, url, text, bytes } = message;
  if (kind === 'call' || kind === 'download') return false;
  if (kind === 'chunk' || (bytes?.length && !text)) return true;
  if (kind === 'request' && (detail.includes(' ') || URLS.some((sign) => sign.test(url)))) return true;
  return text !== '' && (isSent(message) ? SENT : RECEIVED).some((sign) => sign.test(text));
}

/** What a script of inline flight data pushes. Undefined for any other script, and for one that is not yet whole. */
export const pushedBy = (script: string): unknown =>
  INLINE_FLIGHT.test(script)
    ? parseJson(script.slice(script.indexOf('.push(') + '.push('.length, script.lastIndexOf(')')))
    : undefined;
