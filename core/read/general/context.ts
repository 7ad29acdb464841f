import type { Numbering } from '../../model/numbering';
import type { LooseString, Places } from '../../model/reading';
import type { Cues } from './cues';

/** What is known about a live message besides its content. A file is read without one. */
export interface Context {
  readonly direction: 'sent' | 'received' | 'shown';
  /** What its URL, or the request that it answers, says. */
  readonly cues: Cues;
  /** Starts each `where`, to tell one endpoint's values from another's. */
  readonly source: string;
  readonly places: Places;
  /**
   * A pushed message may be about a stranger; less likely so while a bet of this page awaits its result.
   * A `lookup` answers a request for one record by its id, which may be anyone's.
   */
  readonly arrival: 'reply' | 'lookup' | 'awaited' | 'unasked';
  readonly hasClientSeed: boolean;
  /** The document's results have had decimals. */
  readonly hasRolls?: boolean;
  /** What the request that it answers is called. */
  readonly verb?: string;
  /** How the document has written cards, once it has dealt any. */
  readonly cards?: 'names' | 'indices';
  /** Hears of every field, with the cues of all that is above it. */
  readonly noteField?: (where: string, value: unknown, cues: Cues) => void;
  /** What the document has said that this value is. */
  roleOf(value: string): 'commitment' | 'clientSeed' | 'id' | undefined;
}

/** The state of reading one message. */
export interface Pass {
  readonly context?: Context;
  readonly loose: LooseString[];
  values: number;
  overflow: boolean;
  /** It gives cards by their places in the standard deck. */
  indexed?: boolean;
  /** What its numbered cards allow. */
  numberings?: Numbering[];
}

/** Where in the message a value lies. */
export interface Scope {
  /** The key that it is under, and the one above that. */
  readonly key: string;
  readonly parent: string;
  readonly ownSeat?: number | string;
  /** The cues of every key and message type above it, and of the URL. */
  readonly cues: Cues;
  /** The cues of the nearest key and message type alone. */
  readonly near: Cues;
  /** The message type, for `where`. */
  readonly type: string;
  readonly depth: number;
  readonly listed: boolean;
}
