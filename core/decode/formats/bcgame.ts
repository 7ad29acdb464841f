import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

/** A protobuf message's fields by number. Its integers are all zigzag. */
type Message = Record<number, number | Uint8Array | undefined>;

const ENGINE_MESSAGE = 4;
const [EVENT, REPLY, HAS_ID] = [2, 3, 128];
const GAMES: ReadonlyMap<string, string> = new Map([
  ['vp', 'video-poker'],
  ['baccarats', 'baccarat'],
]);

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const textOf = (field: Message[number]): string | undefined =>
  field instanceof Uint8Array ? utf8.decode(field) : undefined;

/** Empty for a field that is no message: a reply does not say what it answers, so each is read in every way. */
function messageOf(field: Message[number]): Message {
  const message: Message = {};
  try {
    for (
      const reader = new BinaryReader(field instanceof Uint8Array ? field : new Uint8Array());
      reader.pos < reader.len;
    ) {
      const [number, type] = reader.tag();
      if (type === WireType.Varint) message[number] = Number(reader.sint64());
      else if (type === WireType.LengthDelimited) message[number] = reader.bytes();
      else reader.skip(type);
    }
    return message;
  } catch {
    return {};
  }
}

function listOf(field: Message[number]): number[] | undefined {
  if (!(field instanceof Uint8Array)) return undefined;
  const list: number[] = [];
  try {
    for (const reader = new BinaryReader(field); reader.pos < reader.len; ) list.push(reader.sint32());
    return list;
  } catch {
    return undefined;
  }
}

/** Protobuf leaves out a field that is zero. */
const countOf = (field: Message[number]): number | undefined =>
  field instanceof Uint8Array ? undefined : (field ?? 0);

const pairOf = (pair: Message): object => ({
  serverSeedHash: textOf(pair[2]),
  clientSeed: textOf(pair[3]),
  played: countOf(pair[4]),
});

/** The cards go under the names that a bet's record gives them. */
function betOf(bet: Message, game: string): object {
  const [nonce, values] = [countOf(bet[4]), messageOf(bet[5])];
  if (game === 'baccarat') return { id: textOf(bet[1]), nonce, players: listOf(values[1]), bankers: listOf(values[2]) };
  if (game !== 'video-poker') return { id: textOf(bet[1]), nonce };
  // A hand that wins is settled under a new bet id.
  const id = `hand ${nonce}`;
  return { id, nonce, dealing: values[3] === undefined, initialHard: listOf(values[3]), playerHard: listOf(values[4]) };
}

/**
 * One frame of BC.Game's socket, with only its seeds and cards: byte 4, a type, perhaps a 4-byte id, the namespace and
 * the event, each behind its length, and then protobuf. Undefined for any other bytes.
 */
export function bcGameFrame(bytes: Uint8Array): object | undefined {
  const [first, type = 0] = bytes;
  const namespaceAt = type >= HAS_ID ? 6 : 2;
  const eventAt = namespaceAt + 1 + (bytes[namespaceAt] ?? 0);
  const bodyAt = eventAt + 1 + (bytes[eventAt] ?? 0);
  const namespace = utf8.decode(bytes.subarray(namespaceAt + 1, eventAt));
  if (first !== ENGINE_MESSAGE || type % HAS_ID > REPLY || bodyAt > bytes.length || !/^\/[\w/-]*$/.test(namespace))
    return undefined;
  // `/g/vp/98` is video poker that returns 98%. Each such table has a seed pair of its own.
  const [, area, code = '', ...variant] = namespace.split('/');
  if (area !== 'g' || type < HAS_ID) return { bcGameFrame: 'other' };

  const game = GAMES.get(code) ?? code;
  const named = {
    requestId: `${namespace} ${bytes.subarray(2, 6).join('.')}`,
    game,
    table: [game, ...variant].join(' '),
  };
  const body = messageOf(bytes.subarray(bodyAt));
  if (type % HAS_ID === EVENT) {
    const event = utf8.decode(bytes.subarray(eventAt + 1, bodyAt));
    const clientSeed = event === 'seed-change' ? textOf(body[2]) : undefined;
    const held = event === 'deal' ? (body[1] === undefined ? [] : listOf(body[1])) : undefined;
    return { bcGameFrame: 'request', ...named, event, clientSeed, held };
  }
  if (body[1]) return { bcGameFrame: 'reply', ...named, error: true };
  const data = messageOf(body[3]);
  const pairs = { changed: pairOf(data), active: pairOf(messageOf(data[1])), next: pairOf(messageOf(data[2])) };
  return { bcGameFrame: 'reply', ...named, ...pairs, bet: betOf(data, game) };
}
