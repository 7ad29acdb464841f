import { LookupError, type LookupFault } from '../../model/lookup-error';

const FAULTS: Record<LookupFault, (detail: string) => string> = {
  'bad-url': () => 'The RPC address must start with https:// or http://.',
  'bad-contract': () => 'The contract must be an address: 0x and 40 hex digits.',
  'bad-transaction': () => 'The transaction must be a hash: 0x and 64 hex digits.',
  unreachable: () => 'The RPC server did not answer. Check its address and your connection.',
  refused: (detail) => `The RPC server refused: “${detail}”. Try again later, or use another server.`,
  pruned: (detail) =>
    `This server no longer keeps logs that old${detail && `: “${detail}”`}. Use one that keeps the whole history, often called an archive node.`,
  'not-rpc': () => 'That address answered, but not as an Ethereum JSON-RPC server does.',
  'not-found': () =>
    'This server does not know the transaction. It may be pending, on another network, or older than the server keeps.',
  reverted: () => 'The transaction failed, so it made no request.',
  'other-contract': (detail) =>
    `That contract logged nothing in this transaction. ${detail ? `These did: ${detail}.` : 'Nor did any other.'}`,
  'no-request': () =>
    'No request to a hash chain was found. Name the transaction that asked for the cards, and the randomness contract rather than the game’s.',
  'search-limit': (detail) =>
    `No reveal was found in the ${Number(detail).toLocaleString('en')} blocks after the request, and the search stopped there. A server that allows longer log queries gets further.`,
  cancelled: () => 'The look-up was cancelled.',
};

export function describeLookupError(error: unknown): string {
  return error instanceof LookupError ? FAULTS[error.fault](error.detail) : `The look-up failed: ${String(error)}`;
}
