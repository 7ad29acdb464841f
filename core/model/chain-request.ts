import * as z from 'zod/mini';
import type { SeriesEvent } from './events';
import { Count, Hash, Outcome } from './values';

const flag = z.optional(z.literal(true));

/**
 * All that is known so far of one request to a hash chain. Its sequence number, and so its distance from any link, is
 * learned only after it was sent. So the reader of the traffic, not the witness, says what came before it.
 */
export const ChainRequest = z.object({
  scheme: z.enum(['cardentropy/deck', 'pyth/entropy']),
  sequence: Count,
  /** The user value. `sent`: this page's own transaction carried it. */
  user: z.object({ value: Hash, sent: flag }),
  /** The link that the reveal must hash to. `ambiguous`: the dealer could have chosen between two counts of `links`. */
  anchor: z.optional(z.object({ hash: Hash, links: Count, before: flag, ambiguous: flag })),
  /** `derived`: nobody answered the request, but a later link gives its reveal away. */
  reveal: z.optional(z.object({ value: Hash, derived: flag })),
  /** `hand`: only the first cards of the deck. `doubt`: it may not be this request's. `blockHash` went into it. */
  result: z.optional(z.object({ outcome: Outcome, blockHash: z.optional(Hash), hand: flag, doubt: flag })),
});
export type ChainRequest = z.infer<typeof ChainRequest>;

/** What one request adds to the events that its series holds. `seq` must be at least 1 for a witnessed request. */
export function chainEvents(
  { scheme, sequence, user, anchor, reveal, result }: ChainRequest,
  held: readonly SeriesEvent[],
  { seq, time, via }: { seq: number; time: number; via: 'network' | 'file' },
): SeriesEvent[] {
  const has = (kind: SeriesEvent['kind']): boolean => held.some((event) => event.kind === kind);
  const earlierRound = held.find((event) => event.kind === 'round');
  const now = { seq, time };
  // What came before the request is dated just ahead of this reading, unless the round is already on record.
  const before = earlierRound ? now : { seq: Math.max(seq - 1, 0), time };
  const events: SeriesEvent[] = [];

  if (!has('status')) events.push({ kind: 'status', ...before, scheme });
  if (anchor && !has('commitment')) {
    const { hash, links, ambiguous } = anchor;
    events.push({ kind: 'commitment', ...(anchor.before ? before : now), hash, links, via });
    if (ambiguous) events.push({ kind: 'status', ...now, ambiguous });
  }
  if (user.sent && (anchor || reveal) && !has('client-seed'))
    events.push({ kind: 'client-seed', ...before, seed: `0x${user.value}`, by: 'player' });

  const outcome = JSON.stringify(result?.outcome);
  const told = held.some((event) => event.kind === 'round' && (!result || JSON.stringify(event.outcome) === outcome));
  if ((anchor || reveal) && !told) {
    events.push({
      kind: 'round',
      ...now,
      began: earlierRound?.began ?? before.seq,
      id: String(sequence),
      nonce: sequence,
      ...(!user.sent && (anchor || reveal) && !has('client-seed') && { clientSeed: `0x${user.value}` }),
      ...(result && { outcome: result.outcome }),
      ...(result?.hand && { params: { cards: Array.isArray(result.outcome) ? result.outcome.length : 0 } }),
      ...(result?.blockHash && { params: { blockHash: `0x${result.blockHash}` } }),
      ...(result?.doubt && { doubt: 'reading' }),
    });
  }

  if (reveal) {
    const seed = `0x${reveal.value}`;
    const known = held.some(
      (event) => event.kind === 'reveal' && event.seed === seed && (reveal.derived || !event.derived),
    );
    if (!known) events.push({ kind: 'reveal', ...now, seed, via, ...(reveal.derived && { derived: true }) });
  }
  return events.sort((a, b) => a.seq - b.seq);
}
