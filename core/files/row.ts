import * as z from 'zod/mini';
import type { OutcomeView } from '../model/audit';
import { isCard } from '../model/cards';
import type { RoundEvent } from '../model/events';
import { InputError } from '../model/input-problem';
import { Count, Name, Outcome, Params, Seed, toHash } from '../model/values';
import { findScheme } from '../schemes/registry';
import type { Scheme } from '../schemes/scheme';
import { readCard } from '../sites/cards';
import type { Field } from './columns';
import { checkLinks } from './limits';
import { looksLikeSpreadsheetNumber } from './seed-damage';
import type { Head, Sink } from './sink';
import { jsonFromText, outcomeFromText, withoutGrouping } from './text-values';

export type Row = Partial<Record<Field, unknown>>;

const Doubt = z.enum(['scheme', 'reading']);

function badField(field: Field, value: unknown): InputError {
  // A value can be nested too deeply to print.
  return new InputError('bad-field', { field, value: typeof value === 'object' ? undefined : String(value) });
}

function parsed<T>(schema: z.ZodMiniType<T>, field: Field, value: unknown): T | undefined {
  if (value === undefined || value === null) return undefined;
  const result = schema.safeParse(value);
  if (!result.success) throw badField(field, value);
  return result.data;
}

function countOf(field: Field, value: unknown): number | undefined {
  if (typeof value !== 'string') return parsed(Count, field, value);
  const digits = withoutGrouping(value.trim());
  return parsed(Count, field, /^\d+$/.test(digits) ? Number(digits) : value);
}

function seedOf(field: Field, value: unknown): string | undefined {
  if (typeof value !== 'number') return parsed(Seed, field, value);
  if (!Number.isSafeInteger(value)) throw new InputError('seed-is-number', { field, value: String(value) });
  return String(value);
}

function commitmentOf(value: unknown): string | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const hash = typeof value === 'string' ? toHash(value) : undefined;
  if (hash) return hash;
  if (typeof value === 'number' || (typeof value === 'string' && looksLikeSpreadsheetNumber(value))) {
    throw new InputError('seed-is-number', { field: 'commitment', value: String(value) });
  }
  throw badField('commitment', value);
}

function headOf(row: Row, schemeId: string | undefined, scheme: Scheme | undefined): Head {
  const serverSeed = seedOf('serverSeed', row.serverSeed === '' ? undefined : row.serverSeed);
  const commitment = commitmentOf(row.commitment);
  if (serverSeed === undefined && commitment === undefined) throw new InputError('no-seed');
  // A shuffle version, with no scheme beside it, is SuitedGames'.
  const stated = typeof row.version === 'string' ? row.version.replace(/^\s*v/i, '') : row.version;
  const version = schemeId === undefined ? countOf('version', stated) : undefined;
  const sharesSeeds = scheme && !scheme.commitment.chained && !scheme.id.startsWith('own/');
  return {
    serverSeed,
    commitment,
    clientSeed: seedOf('clientSeed', row.clientSeed),
    family: sharesSeeds ? scheme.id.split('/')[0] : schemeId,
    operator: version === undefined ? undefined : 'suited',
    version,
  };
}

/** Spells each card in the one way that schemes know. A card that cannot be read must not count as a wrong card. */
function respell(value: Outcome, ownCards: unknown): Outcome {
  if (typeof value === 'number' || isCard(value)) return value;
  if (typeof value !== 'string') {
    if (Array.isArray(value)) return value.map((item) => respell(item, ownCards)) as Outcome;
    return Object.fromEntries(
      Object.entries(value).map(([seat, cards]) => [seat, respell(cards, ownCards)]),
    ) as Outcome;
  }
  if (Array.isArray(ownCards) && ownCards.includes(value)) return value;
  const card = /^\d+$/.test(value) ? Number(value) : readCard(value);
  if (card === undefined) throw new InputError('bad-card', { value });
  return card;
}

/** Cards written as `{suit, rank}` become text, so that the outcome has the shape of any other. */
function withCardsAsText(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > 3) return value;
  if (Array.isArray(value)) return value.map((item) => withCardsAsText(item, depth + 1));
  const seats = Object.entries(value).map(([seat, cards]) => [seat, withCardsAsText(cards, depth + 1)]);
  return readCard(value) ?? Object.fromEntries(seats);
}

function outcomeOf(value: unknown, view: OutcomeView | undefined, params: Params | undefined): Outcome | undefined {
  if (view !== 'cards' && view !== 'hands' && view !== undefined) return parsed(Outcome, 'outcome', value);
  const outcome = parsed(Outcome, 'outcome', withCardsAsText(value));
  if (view !== undefined) return outcome === undefined ? undefined : respell(outcome, params?.deck);
  const allCards = Array.isArray(outcome) && outcome.every((item) => typeof item === 'string' && readCard(item));
  return allCards ? respell(outcome, params?.deck) : outcome;
}

const isSet = (value: unknown): boolean => value === true || (typeof value === 'string' && /^true$/i.test(value));

/** Reads the lines of a rounds file, whose values are JSON or the text of cells. */
export function rowReader(
  sink: Sink,
  values: 'json' | 'cells',
): (row: Row, line: number, columns?: Record<string, unknown>) => void {
  // Long files repeat their seeds line after line, so those are parsed only when they change.
  let last: { row: Row; head: Head; schemeId?: string; scheme?: Scheme } | undefined;

  function parseHead(row: Row): NonNullable<typeof last> {
    const named = parsed(Name, 'scheme', row.scheme)?.trim();
    const scheme = named && (findScheme(named, sink.recipes) ?? findScheme(named.toLowerCase()));
    if (named?.startsWith('own/') && !scheme) throw new InputError('recipe-missing', { value: named });
    const schemeId = scheme ? scheme.id : named || undefined;
    return { row, schemeId, scheme: scheme || undefined, head: headOf(row, schemeId, scheme || undefined) };
  }

  return (row, line, columns) => {
    if (!last || !sameSeeds(last.row, row)) last = parseHead(row);
    const { head, scheme, schemeId } = last;
    const nonce = countOf('nonce', row.nonce);
    const given = typeof row.params === 'string' ? jsonFromText('params', row.params) : row.params;
    const params = parsed(Params, 'params', columns ? { ...parsed(Params, 'params', given), ...columns } : given);
    const isText = typeof row.outcome === 'string' && (values === 'cells' || scheme?.view === 'cards');
    const value = isText ? outcomeFromText(row.outcome as string, scheme?.view) : row.outcome;
    const outcome = outcomeOf(value, scheme?.view, params);

    const round: RoundEvent = { kind: 'round', seq: 0, time: 0, began: 0, scheme: schemeId, nonce, params, outcome };
    if (isSet(row.partial)) round.partial = true;
    if (isSet(row.open)) round.open = true;
    if (row.doubt !== undefined) round.doubt = parsed(Doubt, 'doubt', row.doubt);

    if (outcome === undefined && nonce === undefined && params === undefined) {
      sink.add('rounds', { ...head, scheme: schemeId }, undefined, line);
    } else if (scheme?.commitment.chained && head.commitment !== undefined) {
      // Each distance along a chain is a claim of its own, so it gets its own series.
      const links = countOf('params', params?.links);
      checkLinks(links ?? nonce);
      sink.add('rounds', { ...head, links, family: `${schemeId} ${links ?? nonce}` }, round, line);
    } else {
      sink.add('rounds', head, round, line);
    }
  };
}

function sameSeeds(a: Row, b: Row): boolean {
  return (
    a.serverSeed === b.serverSeed &&
    a.commitment === b.commitment &&
    a.clientSeed === b.clientSeed &&
    a.scheme === b.scheme &&
    a.version === b.version
  );
}
