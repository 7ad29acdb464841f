import { isCard } from '../model/cards';
import type { RoundEvent } from '../model/events';
import { InputError } from '../model/input-problem';
import { Statement } from '../model/reading';
import { Count } from '../model/values';
import { readCard, splitList } from '../sites/cards';
import { readMessage } from '../sites/general';
import { MAX_DEPTH } from '../sites/limits';
import { readOperatorFile } from '../sites/operators/imports';
import { checkLinks } from './limits';
import type { Head, InputKind, Sink } from './sink';

/** The smallest deck that SuitedGames deals, Euchre's. */
const SMALLEST_DECK = 24;

const hasSeed = (statement: Statement): boolean =>
  statement.commitment !== undefined || statement.serverSeed !== undefined;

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

function addStatement(sink: Sink, kind: InputKind, statement: Statement, line: number, named?: string): void {
  const {
    game,
    gameId,
    commitment,
    serverSeed,
    clientSeed,
    scheme,
    version,
    challenge,
    reshuffled,
    rounds = [],
  } = statement;
  const operator = named ?? (isDeckExport(statement) ? 'suited' : undefined);
  const head: Head = {
    operator,
    game,
    gameId,
    commitment,
    serverSeed,
    clientSeed,
    scheme,
    version,
    challenge,
    reshuffled,
  };
  if (rounds.length === 0) sink.add(kind, head, undefined, line);
  for (const [index, { clientSeed: ownSeed, id: _, ...stated }] of rounds.entries()) {
    const round: RoundEvent = { kind: 'round', seq: 0, time: 0, began: 0, ...stated };
    if (operator === 'suited' && round.nonce === undefined && round.hand === undefined) round.nonce = index;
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
  const statements = joinParts(found.statements);
  if (!statements.some(hasSeed)) return false;
  for (const statement of statements) {
    const { data, error } = Statement.safeParse(statement);
    if (!data) throw new InputError('bad-field', { field: error?.issues[0]?.path.join('.') });
    if (hasSeed(data)) addStatement(sink, kind, data, line, found.operator);
    else if (data.rounds?.length) throw new InputError('no-seed');
  }
  return true;
}

/** The reader of sites passes over a list of cards with a stranger in it. In a file, that would hide a whole hand. */
function refuseDamagedDecks(value: unknown, depth = 0): void {
  const list = typeof value === 'string' && value.length > 2 * SMALLEST_DECK ? splitList(value) : value;
  if (typeof list !== 'object' || list === null || depth > MAX_DEPTH) return;
  if (Array.isArray(list) && list.length >= SMALLEST_DECK) {
    const strangers = list.filter((item) => !isCard(item) && readCard(item) === undefined);
    if (strangers.length === 0) return;
    if (strangers.length < list.length / 2) throw new InputError('bad-card', { value: nameOf(strangers[0]) });
  }
  if (list === value) for (const item of Object.values(list)) refuseDamagedDecks(item, depth + 1);
}

const nameOf = (item: unknown): string => (typeof item === 'object' && item !== null ? '{…}' : String(item));

/** Reads an operator's record, or else a site's export by the meaning of its keys. */
export function readExport(value: unknown, sink: Sink, line: number): boolean {
  const record = readOperatorFile(value);
  if (record) return addStatements(sink, 'export', record, line);
  const { statements, overflow } = readMessage(value);
  if (overflow) throw new InputError('too-large');
  refuseDamagedDecks(value);
  return addStatements(sink, 'export', { statements }, line);
}
