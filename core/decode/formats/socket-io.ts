// socket.io's binary packets, told as its text packets are: `42["deal",{…}]`.
import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { dig, type Part } from './part';

const WITH_ATTACHMENTS = /^4([56])(\d+)-((?:\/[^,]*,)?\d*)(\[.*)$/s;
/** Version 3 of the engine puts this byte before each binary frame. */
const OLD_MARK = 4;

interface Packet {
  readonly prefix: string;
  readonly json: string;
  readonly count: number;
  readonly attachments: Uint8Array[];
  length: number;
}

/** Joins a packet to the binary frames that follow it. */
export class Attachments {
  private packet?: Packet;

  constructor(private readonly url: string) {}

  /** Whether the text begins a packet that has attachments. */
  begin(text: string): boolean {
    const [, type, count, address, json] = WITH_ATTACHMENTS.exec(text) ?? [];
    if (json)
      this.packet = {
        prefix: `4${Number(type) - 3}${address}`,
        json,
        count: Number(count),
        attachments: [],
        length: 0,
      };
    return json !== undefined;
  }

  /** Undefined where no packet is waiting for these bytes. */
  add(bytes: Uint8Array): Part[] | undefined {
    const { packet } = this;
    if (!packet) return undefined;
    const { prefix, json, count, attachments } = packet;
    attachments.push(this.url.includes('EIO=3') && bytes[0] === OLD_MARK ? bytes.subarray(1) : bytes);
    packet.length += bytes.length + 1;
    if (attachments.length < count && packet.length <= MAX_MESSAGE_LENGTH) return [];
    this.packet = undefined;
    if (attachments.length < count) throw new RangeError('The attachments are too long.');
    const attach = (_: string, value: unknown): unknown =>
      dig(value, '_placeholder') === true ? dig(attachments, Number(dig(value, 'num'))) : value;
    return [{ prefix, value: JSON.parse(json, attach) }];
  }
}

/** A packet of the MessagePack parser, `{type: 2, data: ['deal', {…}], nsp: '/'}`. Any other part stays as it is. */
export function unwrapPacket(part: Part): Part {
  const { value } = part;
  const field = (key: string): unknown => (value instanceof Map ? value.get(key) : dig(value, key));
  const [type, id, data] = [field('type'), field('id'), field('data')];
  if (!Number.isInteger(type) || typeof field('nsp') !== 'string') return part;
  if (!Array.isArray(data)) return { value: `4${type}` };
  return { prefix: `4${type}${typeof id === 'number' ? id : ''}`, value: data };
}
