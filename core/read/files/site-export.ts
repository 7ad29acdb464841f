import type { RoundEvent } from '../../model/events';
import { InputError } from '../../model/input-problem';
import { type StatedRound, Statement } from '../../model/reading';
import { Count } from '../../model/values';
import { readMessage } from '../general';
import { readOperatorFile } from '../operators/imports';
import { checkLinks } from './limits';
import type { Head, InputKind, Sink } from './sink';
import { refuseDamagedDecks, SMALLEST_DECK } from './unread';

const hasSeed = (statement: Statement): boolean =>
  statement.commitment !== undefined || statement.serverSeed !== undefined;

/** The previous pair's seed, mentioned with nothing that it could be checked against. */
const isAside = ({ recap, serverSeed, commitment, rounds }: Statement): boolean =>
  recap === true && serverSeed !== undefined && commitment === undefined && !rounds?.length;

function agree(a: Statement, b: Statement): boolean {
  return (['gameId', 'commitment', 'serverSeed', 'version', 'scheme'] as const).every(
    (key) => a[key] === undefined || b[key] === undefined || a[key] === b[key],
  );
}

/** Gives the parts of a document that name no seed to its one part that does. */
function joinParts(statements: readonly Statement[]): Statement[] {
  const seeded = statements.filter(hasSeed);
  const [only] = seeded;
  if (!only || seeded.length > 1 || !statements.every((part) => agree(only, part))) return [...statements];
  const rounds = statements.flatMap(({ rounds = [], clientSeed }) => rounds.map((round) => ({ clientSeed, ...round })));
  return [Object.assign({}, ...statements, only, { rounds })];
}

/** A deck export that names no scheme or operator is taken to be SuitedGames'. */
function isDeckExport({ scheme, rounds = [] }: Statement): boolean {
  const isDeck = rounds.some(({ outcome }) => Array.isArray(outcome) && outcome.length >= SMALLEST_DECK);
  return isDeck && scheme === undefined && rounds.every((round) => round.scheme === undefined);
}

function roundsOf({ rounds = [], counter }: Statement, kind: InputKind, operator: string | undefined): StatedRound[] {
  // Pasted beside the seeds, a nonce asks what that round was.
  if (rounds.length === 0 && kind === 'text' && counter !== undefined) return [{ nonce: counter }];
  if (operator !== 'suited') return rounds;
  // Decks with no number are the hands in order, from 0. Other cards are of the deck before them.
  let nonce = -1;
  return rounds.map((round) => {
    nonce = round.nonce ?? (round.partial ? nonce : nonce + 1);
    return round.hand === undefined ? { ...round, nonce: Math.max(0, nonce) } : round;
  });
}

function addStatement(sink: Sink, kind: InputKind, statement: Statement, line: number, named?: string): void {
  const { game, gameId, commitment, serverSeed, clientSeed, scheme, version, challenge, reshuffled } = statement;
  const operator = named ?? (isDeckExport(statement) ? 'suited' : undefined);
  const seeds = { commitment, serverSeed, clientSeed };
  const head: Head = { operator, game, gameId, ...seeds, scheme, version, challenge, reshuffled };
  const rounds = roundsOf(statement, kind, operator);
  if (rounds.length === 0) sink.add(kind, head, undefined, line);
  for (const { clientSeed: ownSeed, id: _, ...stated } of rounds) {
    const round: RoundEvent = { kind: 'round', seq: 0, time: 0, began: 0, ...stated };
    const links = Count.safeParse(round.params?.links).data;
    checkLinks(links);
    const isOwn = ownSeed !== undefined || links !== undefined;
    sink.add(kind, isOwn ? { ...head, links, clientSeed: ownSeed ?? clientSeed } : head, round, line);
  }
}

/** Adds what a reader of sites found. False when it found no seed and no commitment. */
export function addStatements(
  sink: Sink,
  kind: InputKind,
  found: { operator?: string; statements: readonly Statement[] },
  line: number,
): boolean {
  const hasRounds = found.statements.some(({ rounds }) => rounds?.length);
  const statements = joinParts(found.statements.filter((statement) => !(hasRounds && isAside(statement))));
  if (!statements.some(hasSeed)) return false;
  for (const statement of statements) {
    const { data, error } = Statement.safeParse(statement);
    if (!data) throw new InputError('bad-field', { field: error?.issues[0]?.path.join('.') });
    if (hasSeed(data)) addStatement(sink, kind, data, line, found.operator);
    else if (data.rounds?.length) throw new InputError('no-seed');
  }
  return true;
}

/** Reads an operator's record, or else a site's export by the meaning of its keys. */
export function readExport(value: unknown, sink: Sink, line: number): boolean {
  const record = readOperatorFile(value);
  if (record) return addStatements(sink, 'export', record, line);
  const { statements, overflow } = readMessage(value);
  if (overflow) throw new InputError('too-large');
  refuseDamagedDecks(value, statements.flatMap(({ rounds = [] }) => rounds).length);
  return addStatements(sink, 'export', { statements }, line);
}
