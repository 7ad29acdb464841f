import { parseBody, splitBody } from '../../decode/body';
import type { LooseString, Statement } from '../../model/reading';
import type { Context, Pass } from './context';
import { NO_CUES } from './cues';
import { toStatements } from './statements';
import { parseText } from './text';
import { walk } from './walk';

export interface Facts {
  readonly statements: Statement[];
  readonly loose: LooseString[];
  readonly overflow: boolean;
  readonly moved?: boolean;
  /** The number of outcomes that the message states, which later draws may leave out. */
  readonly outcomes?: number;
  /** The nonce or hand that it names beside no outcome. */
  readonly number?: number;
  /** The game or table that it names, even with nothing to say of it. */
  readonly ids: string[];
}

/** Reads a parsed message by the meaning of its keys and the shape of its values. */
export function readMessage(value: unknown, context?: Context, outcomes?: number): Facts {
  const pass: Pass = { context, loose: [], values: 0, overflow: false };
  const cues = context?.cues ?? NO_CUES;
  const draft = walk(value, { key: '', type: '', cues, near: cues, depth: 0, listed: false }, pass) ?? {};
  const statements = toStatements(draft, outcomes);
  const ids = [draft.gameId, draft.tableId].filter((id) => id !== undefined);
  const { loose, overflow, moved } = pass;
  return {
    statements,
    loose,
    overflow,
    moved,
    ids,
    outcomes: draft.outcomes,
    number: draft.nonce ?? draft.hand,
  };
}

/** What parsed JSON says, such as a site's export. */
export function readValue(value: unknown): Statement[] {
  return readMessage(value).statements;
}

/** What text says: labelled lines, a link, a form body, or JSON in any of its wrappers. */
export function readText(text: string): Statement[] {
  return splitBody(text).flatMap((message) => {
    const body = parseBody(message);
    return readValue(typeof body === 'string' ? parseText(body) : body);
  });
}
