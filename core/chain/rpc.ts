import '../model/zod';
import * as RpcResponse from 'ox/RpcResponse';
import * as RpcTransport from 'ox/RpcTransport';
import * as z from 'zod/mini';
import { LookupError } from '../model/lookup-error';

const TIMEOUT_MS = 20_000;
const RETRY_DELAYS_MS = [250, 1000, 3000];
const MAX_DETAIL_LENGTH = 200;

export const Hex = z.string().check(z.regex(/^0x[\da-f]*$/i));
export const Quantity = z.pipe(Hex.check(z.minLength(3), z.maxLength(15)), z.transform(Number));
export const Log = z.object({
  address: Hex,
  topics: z.array(Hex),
  data: Hex,
  transactionHash: Hex,
  blockNumber: Hex,
  removed: z.optional(z.boolean()),
});
export type Log = z.infer<typeof Log>;
export const Receipt = z.nullable(
  z.object({ status: z.optional(Hex), from: Hex, to: z.nullish(Hex), blockNumber: Quantity, logs: z.array(Log) }),
);

export interface Connection {
  fetcher: typeof fetch;
  signal?: AbortSignal;
}

export type Rpc = <T>(method: string, params: unknown[], shape: z.ZodMiniType<T>) => Promise<T>;

function faultOf(error: unknown): LookupError {
  if (error instanceof RpcTransport.MalformedResponseError) return new LookupError('not-rpc');
  // An HTTP error's own message repeats the address, which often holds the user's key.
  if (error instanceof RpcTransport.HttpError) {
    const status = /Status: (\d+)/.exec(error.message)?.[1];
    return new LookupError('refused', `HTTP ${status} ${error.details}`.trim().slice(0, MAX_DETAIL_LENGTH));
  }
  if (error instanceof RpcResponse.BaseError)
    return new LookupError('refused', error.message.slice(0, MAX_DETAIL_LENGTH));
  return new LookupError('unreachable');
}

/** Reads from one server, and waits a little when it asks for fewer requests. */
export function connect(url: string, { fetcher, signal }: Connection): Rpc {
  const transport = RpcTransport.fromHttp(url, {
    fetchFn: fetcher,
    fetchOptions: { signal, credentials: 'omit', redirect: 'error' },
    timeout: TIMEOUT_MS,
  });
  return async (method, params, shape) => {
    for (let attempt = 0; ; attempt++) {
      try {
        signal?.throwIfAborted();
        const parsed = shape.safeParse(await transport.request({ method, params }));
        if (parsed.success) return parsed.data;
      } catch (error) {
        const fault = signal?.aborted ? new LookupError('cancelled') : faultOf(error);
        const delay = /HTTP 429|rate.?limit|too many requests/i.test(fault.detail) && RETRY_DELAYS_MS[attempt];
        if (!delay) throw fault;
        await new Promise((resolve) => setTimeout(resolve, delay));
        continue;
      }
      throw new LookupError('not-rpc');
    }
  };
}
