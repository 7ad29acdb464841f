import * as z from 'zod/mini';
import { EXPORTER } from '../../decode/files/cell';
import type { RoundEvent } from '../../model/events';
import { InputError } from '../../model/input-problem';
import { Name, Params } from '../../model/values';
import { findScheme } from '../../schemes/registry';
import type { Scheme } from '../../schemes/scheme';
import type { Field } from './columns';
import { checkLinks } from './limits';
import { commitmentOf, countOf, parsed, seedOf } from './row-fields';
import { outcomeOf } from './row-outcome';
import type { Head, Sink } from './sink';
import { outcomeFromText, paramsFromText } from './text-values';

export type Row = Partial<Record<Field, unknown>>;

const Doubt = z.enum(['scheme', 'reading']);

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
    const given = typeof row.params === 'string' ? paramsFromText(row.params) : row.params;
    const params = parsed(Params, 'params', columns ? { ...parsed(Params, 'params', given), ...columns } : given);
    const isText = typeof row.outcome === 'string' && (values === 'cells' || scheme !== undefined);
    const value = isText ? outcomeFromText(row.outcome as string, scheme?.view) : row.outcome;
    const outcome = outcomeOf(value, scheme, params);

    const round: RoundEvent = { kind: 'round', seq: 0, time: 0, began: 0, scheme: schemeId, nonce, params, outcome };
    if (row.exportedBy === EXPORTER) {
      if (row.partial) round.partial = true;
      round.doubt = parsed(Doubt, 'doubt', row.doubt);
    }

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
