import { type ChainRequest, chainEvents } from '../model/chain-request';
import type { Statement } from '../model/reading';
import type { Hearing } from './hearing';
import { namedById } from './in-play';
import { LIMITS } from './limits';

/** Each request to a hash chain is a series of its own, and never the likeliest one for anything else. */
export async function placeChainRequest(hearing: Hearing, statement: Statement, request: ChainRequest): Promise<void> {
  const { docket } = hearing;
  const held = statement.gameId === undefined ? undefined : await namedById(hearing, statement);
  const head = held ?? (statement.foreign ? undefined : hearing.create(statement));
  if (!head || hearing.isFlooded(head)) return;
  const anchor = (request.anchor?.links ?? 0) <= LIMITS.links ? request.anchor : undefined;
  const events = chainEvents({ ...request, anchor }, await docket.events(head), { ...hearing.stamp, via: 'network' });
  if (head.rounds === 0 && events.some((event) => event.kind === 'round')) hearing.countAsPlayed();
  for (const event of events) docket.append(head, event);
  if (!held) hearing.concerned.push(head);
}
