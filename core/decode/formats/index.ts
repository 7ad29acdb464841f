import type { Decoders } from '../wire';
import { WireTranslator } from './translator';

/** Every wire format, for a caller that need not wait for them: `new Traffic(journal, profiles, url, DECODERS)`. */
export const DECODERS: Decoders = (vocabulary) => new WireTranslator(vocabulary);
