/** What is taken from a recording of a browser's traffic. It stays in memory, and has no cookie or credential. */

export type Body = string | Uint8Array;

/** A frame of a WebSocket, or an event of a stream. */
export interface RecordedMessage {
  /** Milliseconds since 1970, like every time here. */
  time: number;
  sent: boolean;
  /** An event's name. */
  name?: string;
  body: Body;
}

/** One request with its reply, or one connection with its messages. */
export interface RecordedExchange {
  /** `page`: the document of a tab. `frame`: any other document, or one that may be either. */
  kind: 'page' | 'frame' | 'http' | 'socket' | 'events';
  /** The recording's name for the page that was open. A service worker's requests have none. */
  page: string | undefined;
  /** The address, or only the origin, of the document that made the request. */
  from: string | undefined;
  start: number;
  end: number;
  method: string;
  url: string;
  /** The id of a Next.js server action, which is all that tells one from another. */
  action: string | undefined;
  request: Body;
  /** 0 when it failed. */
  status: number;
  /** Where a redirect led. */
  location: string | undefined;
  /** Absent when the browser did not save it, as are `messages`. */
  reply: Body | undefined;
  messages: RecordedMessage[] | undefined;
}

/** The site answered with something that the browser did not save. */
export const lacksReply = ({ kind, messages, reply, status }: RecordedExchange): boolean =>
  kind !== 'socket' && !messages && reply === undefined && status >= 200 && status < 300 && status !== 204;
