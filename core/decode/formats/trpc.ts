// tRPC sends several calls in one request, `/trpc/seed.set,hand.deal?batch=1`. Each is told as a request of its own.
import { parseJson, parseQuery } from '../body';
import { dig, isPlainObject, listOf, type Part } from './part';

const MAX_CALLS = 100;

/** superjson keeps the plain value under `json`, and notes on its types beside it. */
const unwrap = (value: unknown): unknown =>
  isPlainObject(value) && 'json' in value && Object.keys(value).every((key) => key === 'json' || key === 'meta')
    ? value.json
    : value;

/** A bare value is named by its procedure: `fair.serverSeed`. */
const asMessage = (value: unknown, name: string): unknown =>
  typeof value === 'object' || value === undefined ? (value ?? {}) : { [name]: value };

export class TrpcCalls {
  private readonly names: string[];
  private readonly isBatch: boolean;
  /** In a streamed batch: by the id of each line still to come, its call and the key that it fills. */
  private readonly awaited = new Map<unknown, [call: number, key: unknown]>();

  constructor(private readonly url: URL) {
    this.isBatch = url.searchParams.get('batch') === '1';
    this.names = (url.pathname.split('/').at(-1) ?? '').split(/,|%2C/i);
    if (this.names.length > MAX_CALLS) throw new RangeError('The batch is too long.');
  }

  request(text: string): Part[] {
    const { origin, pathname, search } = this.url;
    const inputs = parseJson(text || (parseQuery(search).input ?? '{}'));
    if (inputs === undefined || (!this.isBatch && !pathname.includes('/trpc/'))) return [{ value: text }];
    return this.names.map((name, call) => {
      const input = this.isBatch ? dig(inputs, call) : inputs;
      const url = origin + pathname.replace(/[^/]*$/, () => name.replaceAll('.', '/'));
      return { call, url, value: asMessage(unwrap(input), 'input') };
    });
  }

  reply(message: unknown): Part[] | undefined {
    const value = unwrap(message);
    if (this.awaited.size > 0) return this.readLine(listOf(value));
    if (this.isBatch && isPlainObject(value) && Array.isArray(value[0])) {
      for (const call of this.names.keys()) this.expect(call, value[call]);
      return [];
    }
    const replies = this.isBatch ? listOf(value) : [value];
    if (replies.length === 0 || !replies.every((reply) => dig(reply, 'result') ?? dig(reply, 'error')))
      return undefined;
    return replies.map((reply, call) => this.answer(call, reply, unwrap(dig(reply, 'result', 'data'))));
  }

  private answer(call: number, reply: unknown, data: unknown): Part {
    const name = this.names[call]?.replace(/.*\./, '') ?? '';
    return { call, value: dig(reply, 'error') ? { error: true } : asMessage(data, name) };
  }

  /** A streamed value is `[[value], [key, type, id], …]`, where each id is that of a later line. */
  private expect(call: number, encoded: unknown): void {
    for (const promise of listOf(encoded).slice(1)) this.awaited.set(dig(promise, 2), [call, dig(promise, 0)]);
  }

  /** `[id, status, value]`. The lines of a call give its reply, then that reply's `result`, then the result's `data`. */
  private readLine([id, , encoded]: unknown[]): Part[] | undefined {
    const awaited = this.awaited.get(id);
    if (!awaited) return undefined;
    const [call, key] = awaited;
    const value = dig(encoded, 0, 0);
    const isWrapper = key === null || key === 'result';
    this.expect(call, encoded);
    if (!isWrapper)
      return [{ call, value: key === 'data' ? this.answer(call, {}, value).value : { [String(key)]: value } }];
    const data = key === null ? dig(value, 'result', 'data') : dig(value, 'data');
    const isLast = listOf(encoded).length < 2;
    return isLast ? [this.answer(call, value, data)] : [];
  }
}
