import type { Head } from '../model/ledger';
import type { Statement } from '../model/reading';
import type { Hearing } from './hearing';
import { notePromise } from './rotation';

/** Records what a statement says of a series besides its seeds and rounds. `named`: it is surely about this one. */
export function noteStatus(hearing: Hearing, head: Head, statement: Statement, named: boolean): void {
  const { scheme, version, shared, challenge, reshuffled, nextCommitment, recap } = statement;
  const { reading } = hearing;
  const counter =
    statement.counter !== undefined && statement.counter > Number(head.status.counter ?? -1)
      ? statement.counter
      : undefined;
  const inForce =
    statement.commitment !== undefined &&
    statement.commitment === head.commitment?.hash &&
    !recap &&
    !head.status.ended;
  // A reply that was sent again, or that a later round overtook, does not show that the pair lived through that round.
  const fresh =
    (statement.counter === undefined ? statement.rounds !== undefined : counter !== undefined) &&
    hearing.beganFor(head) >= (head.lastRound ?? 0);
  const live = inForce && reading.direction === 'received';
  if (live) head.confirmed = hearing.stamp;
  const current = live && fresh && head.unconfirmed ? true : undefined;
  if (current) head.unconfirmed = undefined;
  const unanswered =
    counter !== undefined || statement.serverSeed !== undefined ? reading.unanswered || undefined : undefined;
  hearing.note(
    head,
    { scheme, version, shared, challenge, reshuffled, counter: named ? counter : undefined },
    { current, unanswered },
  );
  if (nextCommitment !== undefined && !recap) notePromise(hearing, head, nextCommitment);
}
