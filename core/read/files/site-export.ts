import type { CardsSeen } from '../../model/cards-seen';
import { InputError, type InputKind } from '../../model/input-problem';
import { type StatedRound, Statement } from '../../model/reading';
import { readMessage } from '../general';
import { readOperatorFile } from '../operators/imports';
import { fieldOf } from './columns';
import { refuseDamagedDecks, SMALLEST_DECK } from './damaged-decks';
import { checkLinks } from './links';
import { saltBeside } from './salts';
import type { Sink } from './sink';
import { firstUnread, unreadResult } from './unread';

export const SUITED = /suited ?games/i;

export const handSeen = (hand: string[]): CardsSeen => ({ zones: [{ name: 'hand', role: 'own', piles: [hand] }] });

const hasSeed = (statement: Statement): boolean =>
  statement.commitment !== undefined || statement.serverSeed !== undefined;

/** The previous pair's seed, mentioned with nothing that it could be checked against. */
const isOldSeedAlone = ({ recap, serverSeed, commitment, rounds }: Statement): boolean =>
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

function isDeckExport({ scheme, rounds = [] }: Statement): boolean {
  const isDeck = rounds.some(({ outcome }) => Array.isArray(outcome) && outcome.length >= SMALLEST_DECK);
  return isDeck && scheme === undefined && rounds.every((round) => round.scheme === undefined);
}

/** Hands with no number count on from a stated nonce, and other cards are of the deck before them. */
function numbered(rounds: readonly StatedRound[]): StatedRound[] {
  const hands: StatedRound[] = [];
  for (const round of rounds) {
    const before = hands.at(-1);
    if (!before || (round.nonce ?? round.hand) !== undefined) hands.push({ ...round });
    else if (before.nonce !== undefined) hands.push({ ...round, nonce: before.nonce + (round.partial ? 0 : 1) });
    else if (!round.partial || before.partial || before.cards) hands.push({ ...round });
    else before.cards = handSeen([round.outcome].flat().map(String));
  }
  return hands;
}

/** What a reader of sites found. */
interface Found {
  operator?: string;
  statements: readonly Statement[];
  namesSuited?: boolean;
  /** The record's other values, which may say what game its round is of. */
  columns?: Record<string, string>;
}

function addStatement(sink: Sink, kind: InputKind, statement: Statement, line: number, found: Found): void {
  const { rounds = [], counter } = statement;
  for (const { params } of rounds) checkLinks(params?.links);
  // Pasted beside the seeds, a nonce asks what that round was.
  if (rounds.length === 0 && kind === 'text' && counter !== undefined) statement.rounds = [{ nonce: counter }];
  const isTried = found.operator === undefined && isDeckExport(statement);
  if (isTried) {
    // Any deck may be tried as SuitedGames', but unless the file names that site, only agreement shows that it is.
    statement.rounds = numbered(rounds).map((round) => (found.namesSuited ? round : { doubt: 'scheme', ...round }));
  }
  sink.add(kind, statement, line, isTried ? 'suited' : found.operator);
}

/** False when there is no seed and no commitment among the statements. */
export function addStatements(sink: Sink, kind: InputKind, found: Found, line: number): boolean {
  const hasRounds = found.statements.some(({ rounds }) => rounds?.length);
  const statements = joinParts(found.statements.filter((statement) => !(hasRounds && isOldSeedAlone(statement))));
  if (!statements.some(hasSeed)) return false;
  for (const { beside, ...statement } of statements) {
    const salt = saltBeside(
      sink,
      statement,
      statement.counter === undefined ? beside : { ...beside, nonce: String(statement.counter) },
    );
    const { data, error } = Statement.safeParse(salt === undefined ? statement : { ...statement, salt });
    if (!data) throw new InputError('bad-field', { field: error?.issues[0]?.path.join('.') });
    if (hasSeed(data)) addStatement(sink, kind, { ...data, beside: found.columns }, line, found);
    else if (data.rounds?.length) throw new InputError('no-seed');
  }
  return true;
}

/** The reader of sites passes over what it cannot read. In a file, that would let a round go unchecked. */
export function reportUnread(value: unknown, statements: readonly Statement[], sink: Sink, line: number): void {
  const unread = firstUnread(
    value,
    statements.flatMap(({ rounds = [] }) => rounds),
  );
  if (unread) sink.report({ ...unreadResult(unread), line });
}

function otherColumns(value: unknown): Record<string, string> {
  const others = Object.entries(value ?? {}).filter(([key, item]) => typeof item !== 'object' && !fieldOf(key));
  return Object.fromEntries(others.map(([key, item]) => [key, String(item)]));
}

/** Reads an operator's record, or else a site's export by the meaning of its keys. */
export function readExport(value: unknown, sink: Sink, line: number): boolean {
  const record = readOperatorFile(value);
  if (record) return addStatements(sink, 'export', record, line);
  const { statements, overflow } = readMessage(value);
  if (overflow) throw new InputError('too-large');
  refuseDamagedDecks(value, statements.flatMap(({ rounds = [] }) => rounds).length);
  const found = { statements, namesSuited: SUITED.test(JSON.stringify(value)), columns: otherColumns(value) };
  const isExport = addStatements(sink, 'export', found, line);
  if (isExport) reportUnread(value, statements, sink, line);
  return isExport;
}
