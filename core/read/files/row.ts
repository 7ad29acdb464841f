import * as z from 'zod/mini';
import { EXPORTER } from '../../decode/files/cell';
import { InputError } from '../../model/input-problem';
import type { StatedRound, Statement } from '../../model/reading';
import { FOUND, isFound } from '../../model/recipe';
import { MAX_SEED_LENGTH, Name, type Outcome, Params } from '../../model/values';
import { openingRule } from '../../schemes/commitments';
import { identical } from '../../schemes/parts/compare';
import { findScheme } from '../../schemes/registry';
import type { Scheme } from '../../schemes/scheme';
import { splitList } from '../cards';
import { readHand } from '../decks';
import { boardReader } from './boards';
import type { Field } from './columns';
import { exportedFaults } from './exported-faults';
import { checkLinks } from './links';
import { commitmentOf, countOf, parsed, seedOf } from './row-fields';
import { checkDeckSize, isHand, outcomeOf } from './row-outcome';
import { saltBeside } from './salts';
import type { Sink } from './sink';
import { handSeen } from './site-export';
import { MULTIPLIER, outcomeFromText, paramsFromText } from './text-values';
import { isResult } from './unread';

/** One line of a rounds file. `others` are the values of its further result keys. Only our CSV has a `verdict` and `findings`. */
export type Row = Partial<Record<Field, unknown>> & {
  others?: unknown[];
  beside?: Record<string, string>;
  verdict?: string;
  findings?: string;
};

/** Of two keys for one field, the one with the field's own name counts. No result is dropped. */
export function setField(row: Row, field: Field, key: string, value: unknown): void {
  const held = row[field];
  const replaces = held === undefined || key === field || (field === 'outcome' && !isResult(held));
  if (replaces) row[field] = value;
  const other = replaces ? held : value;
  if (field === 'outcome' && isResult(other)) row.others = [...(row.others ?? []), other];
}

/** Notes a value that is no field, since it may be hashed with the seed, or say which game the line is of. */
export function setBeside(row: Row, key: string, value: unknown): void {
  const text = String(value);
  if (text.length > MAX_SEED_LENGTH) return;
  row.beside ??= {};
  row.beside[key] = text;
}

/** The line with these tellings of its result, in place of a word for who won. */
export const withResult = (row: Row, [outcome, ...others]: unknown[]): Row => ({
  ...row,
  outcome,
  others: others.length > 0 ? others : undefined,
});

/** `Dice` or `plinko16`, and not a game's id. */
const GAME_NAME = /^\p{L}[\p{L} _-]{2,39}\d{0,2}$/u;

const MINE_COUNT = /^(?:num(?:ber)?.?(?:of)?.?|total.?)?(?:mine|bomb)s?.?(?:count|num(?:ber)?)?$/i;

/** A board with more mines than its line states must not pass as one of any number. */
function minesBeside({ beside = {} }: Row): Params | undefined {
  const [, count] = Object.entries(beside).find(([key, value]) => MINE_COUNT.test(key) && /^\d\d?$/.test(value)) ?? [];
  return count === undefined ? undefined : { mines: Number(count) };
}

const Doubt = z.enum(['scheme', 'reading']);

/** What a line says apart from its round. */
interface Seeds {
  readonly row: Row;
  readonly statement: Statement;
  readonly schemeId?: string;
  readonly scheme?: Scheme;
  /** A crash game's salt goes into its result, and not into its commitment. */
  readonly saltParam?: { salt: string };
}

function readSeeds(row: Row, sink: Sink): Seeds {
  const { recipes } = sink;
  const id = parsed(Name, 'scheme', row.scheme)?.trim() || undefined;
  // A found rule, which our CSV names, has to be earned again by the rounds.
  const named = id?.startsWith(FOUND) ? undefined : id;
  const scheme = named === undefined ? named : (findScheme(named, recipes) ?? findScheme(named.toLowerCase()));
  if (named?.startsWith('own/') && !scheme) throw new InputError('recipe-missing', { value: named });
  const serverSeed = seedOf('serverSeed', row.serverSeed === '' ? undefined : row.serverSeed);
  const hash = commitmentOf(row.commitment);
  if (serverSeed === undefined && hash === undefined) throw new InputError('no-seed');
  const stated = typeof row.version === 'string' ? row.version.replace(/^\s*v/i, '') : row.version;
  const version = named === undefined ? countOf('version', stated) : undefined;
  const given = seedOf('salt', row.salt) || undefined;
  const saltParam = given && scheme?.params.some(({ name }) => name === 'salt') ? { salt: given } : undefined;
  const salt = saltBeside(sink, { serverSeed, commitment: hash }, row.beside) ?? (saltParam ? undefined : given);
  // Our CSV doubts the rows of a site that commits by an unknown rule. Held to a known one, its hash would accuse it.
  const isDoubted = row.exportedBy === EXPORTER && row.doubt !== undefined && !scheme?.commitment.chained;
  const commitment = isDoubted && hash && serverSeed && !openingRule(serverSeed, hash, salt) ? undefined : hash;
  const clientSeed = seedOf('clientSeed', row.clientSeed);
  const faults = row.exportedBy === EXPORTER ? exportedFaults(row.verdict, row.findings) : undefined;
  const game = named === undefined && typeof row.game === 'string' ? GAME_NAME.exec(row.game.trim())?.[0] : undefined;
  const statement = { serverSeed, commitment, salt, clientSeed, version, game, exportedFaults: faults };
  return { row, statement, scheme, schemeId: scheme?.id ?? named, saltParam };
}

const sameSeeds = (a: Row, b: Row): boolean =>
  a.serverSeed === b.serverSeed &&
  a.commitment === b.commitment &&
  a.clientSeed === b.clientSeed &&
  a.scheme === b.scheme &&
  a.version === b.version &&
  a.salt === b.salt &&
  a.game === b.game &&
  a.verdict === b.verdict &&
  a.findings === b.findings &&
  a.doubt === b.doubt;

/** Reads the lines of a rounds file, whose values are JSON or the text of cells. */
export function rowReader(
  sink: Sink,
  values: 'json' | 'cells',
): (row: Row, line: number, columns?: Record<string, unknown>) => void {
  // Long files repeat their seeds line after line, so those are parsed only when they change.
  let last: Seeds | undefined;
  const readBoard = boardReader();

  function readOutcome(value: unknown, scheme: Scheme | undefined, params: Params | undefined): Outcome | undefined {
    const isText = typeof value === 'string' && (values === 'cells' || scheme !== undefined || MULTIPLIER.test(value));
    const read = isText ? outcomeFromText(value, scheme?.view) : value;
    // The user's own recipe may give just such a list.
    const hasRule = scheme !== undefined || sink.recipes.some((recipe) => !isFound(recipe));
    return outcomeOf(hasRule ? read : readBoard(read), scheme, params);
  }

  function isSame(other: unknown, { outcome, params }: StatedRound, scheme: Scheme | undefined): boolean {
    try {
      const read = readOutcome(other, scheme, params);
      return identical(outcome, read) || JSON.stringify(outcome) === JSON.stringify(read);
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  return (row, line, columns) => {
    if (!last || !sameSeeds(last.row, row)) last = readSeeds(row, sink);
    const { statement, scheme, schemeId, saltParam } = last;
    const nonce = countOf('nonce', row.nonce);
    const given = parsed(Params, 'params', typeof row.params === 'string' ? paramsFromText(row.params) : row.params);
    const implied = saltParam ?? (row.beside && !scheme ? minesBeside(row) : undefined);
    const params = columns || implied ? parsed(Params, 'params', { ...implied, ...given, ...columns }) : given;
    checkDeckSize(params?.deckSize);
    const outcome = readOutcome(row.outcome, scheme, params);
    // A shuffle version, with no scheme beside it, may be SuitedGames'.
    const operator = statement.version === undefined ? undefined : 'suited';
    if (outcome === undefined && nonce === undefined && params === undefined) {
      return sink.add('rounds', { ...statement, scheme: schemeId }, line, operator);
    }

    const round: StatedRound = { scheme: schemeId, nonce, params, outcome };
    if (operator) round.doubt = 'scheme';
    if ((row.exportedBy === EXPORTER && row.partial) || isHand(outcome, scheme, params)) round.partial = true;
    if (row.doubt !== undefined && row.exportedBy === EXPORTER) round.doubt = parsed(Doubt, 'doubt', row.doubt);
    if (row.others) round.also = row.others.every((other) => isSame(other, round, scheme)) ? 'same' : 'differs';
    const cards = typeof row.cards === 'string' ? splitList(row.cards) : row.cards;
    const hand = scheme?.view === 'cards' && Array.isArray(cards) && !isSame(cards, round, scheme) && readHand(cards);
    if (hand) round.cards = handSeen(hand);
    if (scheme?.commitment.chained && statement.commitment) checkLinks(countOf('params', params?.links) ?? nonce);
    const { serverSeed, commitment, salt, clientSeed, version, game, exportedFaults } = statement;
    const [rounds, beside] = [[round], row.exportedBy === EXPORTER ? undefined : row.beside];
    const withRound = { serverSeed, commitment, salt, clientSeed, version, game, exportedFaults, beside, rounds };
    sink.add('rounds', withRound, line, operator);
  };
}
