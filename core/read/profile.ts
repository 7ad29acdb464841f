import type { Intent, Request, Statement } from '../model/reading';

/** What the page sent. Its body is parsed like an {@link Observation}'s. */
export interface SentRequest {
  readonly url: string;
  readonly method: string;
  readonly body: unknown;
}

/** One message that the page sent or received. Never stored. */
export interface Observation {
  readonly direction: 'sent' | 'received';
  /** `wallet` is a call to an EIP-1193 provider, shaped as JSON-RPC; `download` is a file that the page offered. */
  readonly transport: 'http' | 'socket' | 'events' | 'wallet' | 'download';
  /** Absolute, with its query. For the wallet and for downloads, the page's own. */
  readonly url: string;
  /** In upper case; empty where the transport has none. */
  readonly method: string;
  /**
   * Parsed JSON, or a form body as an object of strings. A socket.io frame is its array, `['event', {…}]`, and a named
   * server-sent event is the same pair. Other text stays a string; no body is `undefined`.
   */
  readonly body: unknown;
  /** A binary message as it was on the wire, for a profile that knows its framing. */
  readonly bytes?: Uint8Array;
  /** The HTTP status of a reply. */
  readonly status?: number;
  /** What an HTTP or wallet reply answers. It is the same object that `read` and `intent` got when it was sent. */
  readonly request?: SentRequest;
}

/** Reads one operator's traffic in one document, and may remember what it has seen there. */
export interface ProfileReader {
  /** False until a message has shown that the site is this operator's. */
  readonly recognised?: boolean;
  /** `undefined` leaves the message to the general reader; an empty list silences it. */
  read(observation: Observation): Statement[] | undefined;
  /** What a sent message asks for. `undefined` leaves that to the general rules. */
  intent?(observation: Observation): Intent | undefined;
  /** The game and settings that a bet asks for. */
  terms?(observation: Observation): Request['terms'];
}

export interface Profile {
  /** Set on every reading for which this profile returned statements. */
  readonly operator: string;
  /**
   * Tried on the URL and on the raw text of each message, so it must be cheap and have no `g` flag. The reader gets the
   * messages where either matches, and the replies to those.
   */
  readonly filter: RegExp;
  /** Called once for each document, when the filter first matches. */
  open(pageUrl: string): ProfileReader;
}
