import type { Intent, Reading, Statement } from '../../model/reading';
import { Recent } from '../recent';

const ASKS_NOTHING: ReadonlySet<Intent | undefined> = new Set(['query', 'join', 'rotate']);

export const mayAskForRound = ({ direction, request }: Reading): boolean =>
  direction === 'sent' && request !== undefined && !ASKS_NOTHING.has(request.intent);

/**
 * A worker passes a hash on no earlier than it came, and sends a bet no earlier than the page posts it. But it may also
 * bet by itself, or pass a late hash on ahead of its deal. So only a request of the page's puts a hash before a round.
 */
export class WorkerOrder {
  /** Some worker carries the game. Until then, readings pass unchanged. */
  isInForce = false;
  /** For each hash, how many requests had been made when it was first heard. */
  private readonly heardAfter = new Recent<string, number>(500);
  private requests = 0;
  private latest = '';

  /** The latest hash may have come after a request that has yet to be read. */
  doubtLatest(): void {
    this.heardAfter.set(this.latest, Number.POSITIVE_INFINITY);
  }

  mark(reading: Reading): Reading {
    if (mayAskForRound(reading)) this.requests += 1;
    if (reading.direction === 'sent') return reading;
    const isMarked = this.isInForce && reading.direction === 'received';
    const statements = isMarked ? reading.statements.map((each) => this.markRounds(each)) : reading.statements;
    for (const { commitment, nextCommitment, recap, foreign } of reading.statements) {
      if (recap || foreign) continue;
      for (const hash of [commitment, nextCommitment]) {
        if (hash && !this.heardAfter.has(hash)) this.heardAfter.set(hash, this.requests);
      }
      this.latest = commitment ?? this.latest;
    }
    return isMarked ? { ...reading, statements } : reading;
  }

  private markRounds(statement: Statement): Statement {
    const heard = this.heardAfter.get(statement.commitment ?? this.latest) ?? -1;
    return statement.rounds && heard >= this.requests ? { ...statement, unasked: true } : statement;
  }
}
