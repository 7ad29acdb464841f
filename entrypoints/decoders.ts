import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { DECODERS } from '../core/decode/formats';
import { DECODERS_KEY } from '../core/decode/wire';

/** The background runs this beside a capture script that asks for it, in the same isolated world. */
export default defineUnlistedScript({
  globalName: false,
  main(): void {
    Reflect.set(globalThis, DECODERS_KEY, DECODERS);
  },
});
