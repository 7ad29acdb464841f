import type { Entry } from './entries';

// Pyth Entropy's events, as places among a log's words. A request or a reveal with a callback is logged twice, in V1 and
// in V2. One without a callback, and any from before April 2025, is logged only in V1.

/** V1 events carry the whole request: provider, sequence number, number of hashes, commitment, block, caller and two flags. */
const storedAt = (start: number): Places => ({
  provider: start,
  sequence: start + 1,
  hashes: start + 2,
  commitment: start + 3,
  usesBlockHash: start + 6,
  hasCallback: start + 7,
});
const INDEXED = { provider: 0, sequence: 2 };

const REQUESTED_V2 = '209bbfee3369097c31c36ce42994bdcac394866c881f603fb6296f240d6c37db';
export const REVEALED_V2 = '2231996cc9de260d163cd345089fea7819252b40215c738556aa144a0a11ed47';
export const REGISTERED_V2 = 'b5ca2dfb0bd25603299b76fefa9fbe3abdc9f951bdfb7ffd208f93ab7f8e203c';
const REQUESTED = '20e2c2fc72b2cb9fbae9d7d8fd4bdf5bdcc4579043e1e9854e2baf045b6a31d3';
const REQUESTED_WITH_CALLBACK = 'a4c85ab66677ced5caabbbba151714887944b9e0fee05f320e42a1b13a01fbc6';
const REVEALED = '39c729f66b0c8aa543d92bc83fb7e0914c9701326b96365b593f28ba706976e4';
const REVEALED_WITH_CALLBACK = '40be225f151772416d8785647e5641a0b53507623d0ee3fb88802b7d6bdbf728';
const CALLBACK_FAILED = 'c73c4cbf6f2bace8893b1283ee0e044c059ef9b80765820f4cc22b5ace139b5b';
export const REVEALS_V1 = [REVEALED, REVEALED_WITH_CALLBACK, CALLBACK_FAILED];

/** What a request or a reveal says, in words. Only a reveal has a `link`. */
interface Words {
  provider: string;
  sequence: string;
  /** A request without a callback hides it until the reveal. */
  user?: string;
  /** The commitment is keccak256(keccak256(user value), anchor), and the reveal is so many hashes from that anchor. */
  commitment?: string;
  hashes?: string;
  usesBlockHash?: string;
  hasCallback?: string;
  link?: string;
  blockHash?: string;
  result?: string;
  gasUsed?: string;
}
type Places = { [Name in keyof Words]: number };

const PLACES = new Map<string, Places>([
  [REQUESTED_V2, { ...INDEXED, user: 3 }],
  [REVEALED_V2, { ...INDEXED, result: 3, user: 4, link: 5, gasUsed: 8 }],
  [REQUESTED, storedAt(0)],
  [REQUESTED_WITH_CALLBACK, { user: 3, ...storedAt(4) }],
  [REVEALED, { ...storedAt(0), user: 8, link: 9, blockHash: 10, result: 11 }],
  [REVEALED_WITH_CALLBACK, { ...storedAt(0), user: 8, link: 9, result: 10 }],
  [CALLBACK_FAILED, { ...INDEXED, user: 3, link: 4, result: 5 }],
]);

export interface PythEvent extends Words {
  entry: Entry;
}

const read = new WeakMap<Entry, PythEvent>();

/** Undefined for any other log, and for one that is too short. */
export function pythEvent(entry: Entry): PythEvent | undefined {
  const places = PLACES.get(entry.kind);
  if (!places || read.has(entry)) return read.get(entry);
  const words = Object.entries(places).map(([name, place]) => [name, entry.words[place]]);
  if (words.every(([, word]) => word)) read.set(entry, { ...Object.fromEntries(words), entry });
  return read.get(entry);
}

export const isV2 = ({ entry }: PythEvent): boolean => entry.kind === REQUESTED_V2 || entry.kind === REVEALED_V2;
