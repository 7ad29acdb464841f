import { isAddress, isRandom, padWord, wordsOf } from './words';

const MAX_DATA_DIGITS = 16_384;

/** One log, or the result of one call, as bare words. */
export interface Entry {
  /** The order in which it was first seen. */
  at: number;
  /** The contract, as a word. */
  address: string;
  /** A log's first topic, or a call's selector. */
  kind: string;
  /** The other topics or the arguments, then the data. */
  words: string[];
  /** Those of the words that look like a hash, and like an address. */
  hashes: string[];
  names: string[];
  /** Empty for a call. */
  transaction: string;
  /** A call tells of the newest block. */
  block: number;
  /** The chain id, where the server that it came from has given one. */
  network?: string;
}

/** Entries by a key that is the same when one is sent again. */
export type Ledger = Map<string, Entry>;

/** What this page sent: a transaction, or a call for a wallet to bundle. */
export interface Sending {
  at: number;
  /** Its parameters in lower case, to look for a value in. */
  text: string;
  /** The call's arguments, where they stand apart. */
  words: string[];
  /** The transaction also holds other people's calls. */
  bundled: boolean;
}

/** A transaction that may hold a request. With no `sending`, it may be anyone's. */
export interface Watched {
  transaction: string;
  sending?: Sending;
  /** Its sender and recipient, as words. */
  parties: string[];
}

export const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);

/** The digits of a `0x` string, or nothing. */
export const digitsOf = (value: unknown): string =>
  typeof value === 'string' && value.length < MAX_DATA_DIGITS && /^0x[\da-f]*$/i.test(value)
    ? value.slice(2).toLowerCase()
    : '';

export const addressOf = (value: unknown): string => padWord(digitsOf(value));

type Seen = Pick<Entry, 'at' | 'network'>;

function add(ledger: Ledger, entry: Omit<Entry, 'hashes' | 'names'>, removed?: unknown): Entry | undefined {
  const { transaction, address, kind, words } = entry;
  const key = transaction + address + kind + words.join('');
  // A reorganised chain takes logs back.
  if (removed) ledger.delete(key);
  if (removed || ledger.has(key)) return undefined;
  return ledger.set(key, { ...entry, hashes: words.filter(isRandom), names: words.filter(isAddress) }).get(key);
}

/** Returns the entry if it is new. */
export function addLog(ledger: Ledger, log: unknown, seen: Seen): Entry | undefined {
  const { address, topics, data, transactionHash, blockNumber, removed } = fieldsOf(log);
  const transaction = digitsOf(transactionHash);
  if (!Array.isArray(topics) || !transaction) return undefined;
  const [kind = '', ...indexed] = topics.slice(0, 4).map(digitsOf);
  const words = wordsOf(indexed.join('') + digitsOf(data));
  return add(
    ledger,
    {
      ...seen,
      address: addressOf(address),
      kind,
      words,
      transaction,
      block: Number.parseInt(digitsOf(blockNumber), 16),
    },
    removed,
  );
}

export function addCall(ledger: Ledger, call: unknown, result: unknown, seen: Seen): Entry | undefined {
  const { to, data, input } = fieldsOf(call);
  const sent = digitsOf(data ?? input);
  const words = wordsOf(sent.slice(8) + digitsOf(result));
  return add(ledger, {
    ...seen,
    address: addressOf(to),
    kind: sent.slice(0, 8),
    words,
    transaction: '',
    block: Infinity,
  });
}

/** One contract may have the same address on several networks, each with a hash chain of its own. */
export const ofSameContract = (a: Entry, b: Entry): boolean =>
  a.address === b.address && (a.network ?? b.network) === (b.network ?? a.network);
