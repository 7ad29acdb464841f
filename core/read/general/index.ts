import { parseBody, splitBody } from '../../decode/body';
import type { Numbering } from '../../model/numbering';
import type { LooseString, StatedRound, Statement } from '../../model/reading';
import type { Context, Pass } from './context';
import { NO_CUES } from './cues';
import { compact, toStatements } from './statements';
import { parseText } from './text';
import { walk } from './walk';

export interface Facts {
  readonly statements: Statement[];
  readonly loose: LooseString[];
  readonly overflow: boolean;
  /** It gives cards by their places in the standard deck. */
  readonly indexed?: boolean;
  /** What its numbered cards allow. */
  readonly numberings?: Numbering[];
  /** The number of outcomes that the message states. */
  readonly outcomes?: number;
  /** The nonce or hand that it names beside no outcome. */
  readonly number?: number;
  readonly nonceText?: string;
  /** The game or table that it names, even with nothing to say of it. */
  readonly ids: string[];
}

/** A file or a panel has no moves to follow, so of its cards only a deck and the player's hand are checked. */
function withHandsOnly(statement: Statement): Statement[] {
  const rounds = statement.rounds?.flatMap(({ cards, ...round }): StatedRound[] => {
    const hand = cards?.zones.find(
      ({ role, name, piles }) =>
        (role === 'own' || (!role && /cards$/i.test(name))) && piles.length === 1 && (piles[0]?.length ?? 0) > 1,
    );
    if (round.outcome !== undefined)
      return [hand && !statement.ended ? { ...round, cards: { zones: [{ ...hand, role: 'own' }] } } : round];
    return hand && !cards?.unread ? [{ ...round, outcome: hand.piles[0], partial: true }] : [];
  });
  return withRounds(statement, rounds);
}

/** The statement with only these of its rounds, unless that leaves it nothing to say. */
export function withRounds(statement: Statement, rounds: StatedRound[] | undefined): Statement[] {
  const rest = compact({ ...statement, rounds: rounds?.length ? rounds : undefined });
  const hasFacts =
    (rest.rounds ?? rest.commitment ?? rest.serverSeed ?? rest.clientSeed ?? rest.ended ?? rest.reshuffled) !==
    undefined;
  return hasFacts || !statement.rounds ? [rest] : [];
}

/** Reads a parsed message by the meaning of its keys and the shape of its values. */
export function readMessage(value: unknown, context?: Context, outcomes?: number): Facts {
  const pass: Pass = { context, loose: [], values: 0, overflow: false };
  const cues = context?.cues ?? NO_CUES;
  const draft = walk(value, { key: '', parent: '', type: '', cues, near: cues, depth: 0, listed: false }, pass) ?? {};
  const all = toStatements(draft, outcomes);
  const statements = context?.direction === 'received' ? all : all.flatMap(withHandsOnly);
  const ids = [draft.gameId, draft.tableId].filter((id) => id !== undefined);
  const { loose, overflow, indexed, numberings } = pass;
  return {
    statements,
    loose,
    overflow,
    indexed,
    numberings,
    ids,
    outcomes: draft.outcomes,
    number: draft.nonce ?? draft.hand,
    nonceText: draft.nonceText,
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
