import { DECODERS_KEY, DECODERS_WANTED, type DecoderLoader, type Decoders } from '../../core/decode/wire';

declare const chrome: { runtime: { sendMessage(message: string): Promise<unknown> } };

export const decoderLoader: DecoderLoader = {
  async load(): Promise<Decoders> {
    await chrome.runtime.sendMessage(DECODERS_WANTED);
    const decoders: Decoders | undefined = Reflect.get(globalThis, DECODERS_KEY);
    if (!decoders) throw new Error('The decoders were not injected.');
    return decoders;
  },
};
