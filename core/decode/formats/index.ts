import { decode } from '@msgpack/msgpack';
import type { Decoders } from '../wire';

/** Every wire format, for a caller that need not wait for them: `new Traffic(journal, profiles, url, DECODERS)`. */
export const DECODERS: Decoders = {
  decode(bytes: Uint8Array): string | undefined {
    try {
      const value = decode(bytes);
      return typeof value === 'object' ? JSON.stringify(value) : undefined;
    } catch {
      return undefined;
    }
  },
};
