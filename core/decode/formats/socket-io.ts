// socket.io's binary packets, told as its text packets are: `42["deal",{…}]`.
import { MAX_MESSAGE_LENGTH } from '../../model/message-limits';
import { dig, type Part } from './part';

const WITH_ATTACHMENTS = /^4([56])(\d+)-((?:\/[^,]*,)?\d*)(\[.*)$/s;
/** Version 3 of the engine puts this byte before each binary frame. */
const OLD_MARK = 4;
const MAX_SESSIONS = 20;

const sessionOf = (url: string, sent: boolean): string => `${sent} ${/[?&]sid=([^&]+)/.exec(url)?.[1] ?? url}`;

interface Packet {
  readonly prefix: string;
  readonly json: string;
  readonly count: number;
  readonly attachments: Uint8Array[];
  length: number;
}

/** Joins a packet to the binary frames that follow it. */
export class Attachments {
  /** By session and direction, since with polling each attachment may come in a reply of its own, or after the upgrade. */
  private readonly packets = new Map<string, Packet>();

  isAwaited(url: string, sent: boolean): boolean {
    return this.packets.size > 0 && this.packets.has(sessionOf(url, sent));
  }

  /** Whether the text begins a packet that has attachments. */
  begin(url: string, sent: boolean, text: string): boolean {
    const [, type, count, address, json] = WITH_ATTACHMENTS.exec(text) ?? [];
    if (json === undefined) return false;
    if (this.packets.size >= MAX_SESSIONS) this.packets.clear();
    const prefix = `4${Number(type) - 3}${address}`;
    this.packets.set(sessionOf(url, sent), { prefix, json, count: Number(count), attachments: [], length: 0 });
    return true;
  }

  /** Undefined where no packet is waiting for these bytes. */
  add(url: string, sent: boolean, bytes: Uint8Array): Part[] | undefined {
    const packet = this.packets.get(sessionOf(url, sent));
    if (!packet) return undefined;
    const { prefix, json, count, attachments } = packet;
    attachments.push(url.includes('EIO=3') && bytes[0] === OLD_MARK ? bytes.subarray(1) : bytes);
    packet.length += bytes.length + 1;
    if (attachments.length < count && packet.length <= MAX_MESSAGE_LENGTH) return [];
    this.packets.delete(sessionOf(url, sent));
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
