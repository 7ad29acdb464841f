export type LookupFault =
  | 'bad-url'
  | 'bad-contract'
  | 'bad-transaction'
  | 'unreachable'
  | 'refused'
  | 'pruned'
  | 'not-rpc'
  | 'not-found'
  | 'reverted'
  | 'other-contract'
  | 'no-request'
  | 'search-limit'
  | 'cancelled';

/** Why a look-up on a chain gave no series. `detail` may be the server's own text. */
export class LookupError extends Error {
  constructor(
    readonly fault: LookupFault,
    readonly detail = '',
  ) {
    super(`${fault} ${detail}`.trim());
  }
}
