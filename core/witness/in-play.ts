import type { Head } from '../model/ledger';
import type { Statement } from '../model/reading';
import { idKey } from './docket';
import type { Hearing } from './hearing';

export type Scope = 'document' | 'tab' | 'origin';

const agree = (a: string | undefined, b: string | undefined): boolean => a === undefined || b === undefined || a === b;

/** Whether a statement could be about a series, going by the names that both have. */
export function isCompatible(head: Head, { gameId, tableId, game }: Statement): boolean {
  return agree(head.header.gameId, gameId) && agree(head.tableId, tableId) && agree(head.header.game, game);
}

/** A seed pair lives on until it is rotated, and serves every tab of the account. */
export function isPair(head: Head): boolean {
  const { operator } = head.header;
  return (operator !== undefined && operator !== 'suited') || head.promises.length > 0;
}

/** The series that may yet get rounds, last mentioned first. */
export async function inPlay({ docket, visit }: Hearing, scope: Scope, statement: Statement = {}): Promise<Head[]> {
  const heads: Head[] = [];
  for (const mention of docket.site.inPlay.toReversed()) {
    if ((scope === 'document' && mention.visit !== visit.id) || (scope === 'tab' && mention.tab !== visit.tab))
      continue;
    const head = await docket.head(mention.id);
    if (head && !heads.includes(head) && isCompatible(head, statement)) heads.push(head);
  }
  return heads;
}

/** The open series that a statement without a name of ours may be about, from the nearest scope that has any. */
export async function nearest(hearing: Hearing, statement: Statement): Promise<{ heads: Head[]; scope: Scope }> {
  for (const scope of ['document', 'tab', 'origin'] as const) {
    const heads = (await inPlay(hearing, scope, statement)).filter((head) => scope !== 'origin' || isPair(head));
    if (heads.some((head) => head.commitment || head.seedFirst)) return { heads, scope };
  }
  return { heads: await inPlay(hearing, 'tab', statement), scope: 'tab' };
}

/** A short number in a path is as likely to be a page or a hand as a game. */
const isDistinctive = (id: string): boolean => !/^\d{1,3}$/.test(id);

/** The series that a statement names by its game's id, in itself or in the request that it answers. */
export async function namedById(hearing: Hearing, statement: Statement): Promise<Head | undefined> {
  if (statement.gameId !== undefined) return (await hearing.docket.find(idKey(statement.gameId)))[0];
  const { mentions } = hearing.reading;
  if (!mentions || statement.recap) return undefined;
  const isMentioned = ({ header: { gameId } }: Head): boolean =>
    gameId !== undefined && isDistinctive(gameId) && mentions.includes(gameId);
  return (await inPlay(hearing, 'origin', statement)).find(isMentioned);
}
