// A Colyseus room sends the shape of its state when it is joined, and from then on only what changes. Its other
// messages are MessagePack behind a type byte, and need nothing from here.
import { ArraySchema, Decoder, MapSchema, Reflection } from '@colyseus/schema';
import { lossyText } from '../wire';
import { attempt, mapValues, type Part } from './part';
import { Budget } from './plain';

const [JOIN, ERROR, LEAVE, STATE, PATCH, BYTES] = [10, 11, 12, 14, 15, 17];

const MAX_GAP = 4096;
const MAX_TYPES = 256;

// The library trusts its server. The guards here keep a damaged message from holding it for minutes, or for ever.
const setAt = Reflect.get(ArraySchema.prototype, '$setAt');
Reflect.set(ArraySchema.prototype, '$setAt', function (this: ArraySchema, index: number, ...rest: unknown[]): void {
  if (!(index <= this.length + MAX_GAP)) throw new RangeError('An item is far past the end of its list.');
  Reflect.apply(setAt, this, [index, ...rest]);
});

function refuseMisfits(decoder: Decoder): Decoder {
  decoder.skipCurrentStructure = (): never => {
    throw new RangeError('The message does not fit the state.');
  };
  return decoder;
}

function decoderOf(bytes: Uint8Array, offset: number): Decoder {
  const described = new Reflection();
  refuseMisfits(new Decoder(described)).decode(bounded(bytes), { offset });
  const parents = new Map(
    described.types
      .toArray()
      .reverse()
      .map(({ id, extendsId }) => [id, extendsId]),
  );
  for (const start of parents.keys()) {
    let [id, steps] = [start, 0];
    while (parents.has(id) && steps++ <= MAX_TYPES) id = parents.get(id) as number;
    if (steps > MAX_TYPES || described.types.length > MAX_TYPES)
      throw new RangeError('The types are too many, or inherit in a circle.');
  }
  return refuseMisfits(Reflection.decode(bounded(bytes), { offset }));
}

/** As `toJSON`, within the limits. */
function snapshot(value: unknown, budget: Budget, depth = 0): unknown {
  budget.spend(typeof value === 'string' ? value.length : 2, depth);
  if (typeof value !== 'object' || value === null) return value;
  const inner = (item: unknown): unknown => snapshot(item, budget, depth + 1);
  if (value instanceof MapSchema) return mapValues(Object.fromEntries(value), inner);
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, inner);
  return mapValues(value, inner);
}

/** The library believes a length that it reads, and would go on for ever past the end. */
function bounded(bytes: Uint8Array): Buffer {
  const get = (_: Uint8Array, key: string | symbol): unknown => {
    const value = Reflect.get(bytes, key);
    if (value === undefined) throw new RangeError('The patch is cut short.');
    return value;
  };
  return new Proxy(bytes, { get }) as Buffer;
}

/** Where a join's description of the state begins. Before it come a token and the serializer's name. */
function endOfJoin(bytes: Uint8Array): number | undefined {
  const nameAt = 3 + (bytes[1] ?? 0);
  const end = nameAt + (bytes[nameAt - 1] ?? 0);
  return bytes[0] === JOIN && /^(?:schema|none)$/.test(lossyText(bytes.subarray(nameAt, end))) ? end : undefined;
}

/** What a client sends to confirm that it has joined, or to leave. Neither can be a bet. */
export const isRoomSignal = ({ length, 0: code }: Uint8Array): boolean =>
  length === 1 && (code === JOIN || code === LEAVE);

export class ColyseusRoom {
  private joined = false;
  private decoder?: Decoder;
  /** Each field of the state as JSON, when it was last told. */
  private told = new Map<string, string>();

  /** Undefined for what is no room's own message. Throws on a state that cannot be followed. */
  read(bytes: Uint8Array): Part[] | undefined {
    const offset = endOfJoin(bytes);
    if (offset !== undefined) {
      [this.joined, this.told] = [true, new Map()];
      this.decoder = attempt(() => decoderOf(bytes, offset));
      return [];
    }
    const [code] = bytes;
    if (!this.joined) return undefined;
    if (code === LEAVE) return [];
    if (code === ERROR) return [{ value: { error: true } }];
    if (code === BYTES) {
      const end = 2 + ((bytes[1] ?? 0) >> 5 === 5 ? (bytes[1] ?? 0) & 31 : 0);
      return [{ value: [end > 2 ? lossyText(bytes.subarray(2, end)) : `type ${bytes[1]}`, bytes.subarray(end)] }];
    }
    return code === STATE || code === PATCH ? this.apply(bytes) : undefined;
  }

  /** Gives only the fields that changed: last game's seed, left in the state, was not said beside the next hash. */
  private apply(bytes: Uint8Array): Part[] {
    const { decoder } = this;
    if (!decoder) throw new RangeError('The state of this room is not known.');
    // After one fault the state is no longer the page's, and a wrong card would accuse the site.
    this.decoder = undefined;
    decoder.decode(bounded(bytes), { offset: 1 });
    const changed = Object.entries(snapshot(decoder.state, new Budget()) ?? {}).filter(([key, value]) => {
      const [before, now] = [this.told.get(key), JSON.stringify(value)];
      this.told.set(key, now);
      return now !== before;
    });
    this.decoder = decoder;
    return changed.length > 0 ? [{ value: Object.fromEntries(changed) }] : [];
  }
}
