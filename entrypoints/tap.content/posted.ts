import { BYTES_KEY } from '../../core/read/workers/bytes-key';

const { getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const { isArray } = Array;
const { stringify } = JSON;
const { fromCharCode } = String;
const { apply } = Reflect;
const plain = Object.prototype;
const { forEach: eachOfMap } = Map.prototype;

/** A longer buffer or blob is sound, a picture or a mesh, and no message. */
const MOST_BYTES = 32_768;
const DEEPEST = 32;
/** So many characters or bytes cost as much to pass on as one value. */
const CHARACTERS_PER_VALUE = 32;

/** What a message to or from a worker holds. */
export class Posted {
  readonly ports: MessagePort[] = [];
  readonly blobs: Blob[] = [];
  /** It was too much to pass on, so its JSON is of no use. */
  isCut = false;

  /** `allowance`: how many values may be looked at. It is used up. */
  constructor(public allowance: number) {}

  /** Runs no getter and no `toJSON` of the page's, as `JSON.stringify` would. */
  toJson(value: unknown, depth = 0): string {
    if (!this.spend(typeof value === 'string' ? value.length : 0)) return 'null';
    if (typeof value === 'bigint') return `"${value}"`;
    if (typeof value !== 'object' || value === null) return stringify(value) ?? 'null';
    if (depth > DEEPEST) return 'null';
    const prototype = getPrototypeOf(value);
    if (prototype === plain || prototype === null || isArray(value)) return this.fieldsOf(value, depth);
    if (value instanceof ArrayBuffer) return this.bytesOf(new Uint8Array(value));
    if (value instanceof Uint8Array) return this.bytesOf(value);
    if (value instanceof MessagePort) this.ports.push(value);
    if (value instanceof Blob && value.size <= MOST_BYTES) this.blobs.push(value);
    if (value instanceof Map) return this.entriesOf(value, depth);
    return ArrayBuffer.isView(value) ? 'null' : this.fieldsOf(value, depth);
  }

  private spend(characters: number): boolean {
    const cost = 1 + characters / CHARACTERS_PER_VALUE;
    this.isCut ||= cost > this.allowance;
    if (!this.isCut) this.allowance -= cost;
    return !this.isCut;
  }

  private bytesOf(bytes: Uint8Array): string {
    if (bytes.length > MOST_BYTES || !this.spend(bytes.length)) return 'null';
    return `{"${BYTES_KEY}":${stringify(apply(fromCharCode, undefined, bytes))}}`;
  }

  private fieldsOf(object: object, depth: number): string {
    const field = (key: string | number): string =>
      this.toJson(getOwnPropertyDescriptor(object, key)?.value, depth + 1);
    const parts: string[] = [];
    if (isArray(object)) {
      this.isCut ||= object.length > this.allowance;
      for (let index = 0; index < object.length && !this.isCut; index++) parts.push(field(index));
      return `[${parts.join()}]`;
    }
    for (const key of keys(object)) {
      if (this.isCut) break;
      parts.push(`${stringify(key)}:${field(key)}`);
    }
    return `{${parts.join()}}`;
  }

  private entriesOf(map: Map<unknown, unknown>, depth: number): string {
    const parts: string[] = [];
    eachOfMap.call(map, (value, key) => {
      if (typeof key === 'string' && !this.isCut) parts.push(`${stringify(key)}:${this.toJson(value, depth + 1)}`);
    });
    return `{${parts.join()}}`;
  }
}
