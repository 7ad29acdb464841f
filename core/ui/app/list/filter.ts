import { toHash } from '../../../model/plain';
import type { SeriesRow } from '../../../model/snapshot';
import type { Verdict } from '../../../model/verdict';
import { schemeName } from '../../sentences/scheme-names';
import { formatDate } from '../../sentences/time';
import { rowTitle } from '../words';

export interface Filter {
  /** An origin, {@link NO_SITE}, or empty for all. */
  site: string;
  verdict?: Verdict;
  /** Local dates, both included; empty for no bound. */
  from: string;
  to: string;
}

export const NO_SITE = 'none';
export const NO_FILTER: Filter = { site: '', from: '', to: '' };

export function filterRows(rows: readonly SeriesRow[], { site, verdict, from, to }: Filter): SeriesRow[] {
  return rows.filter((row) => {
    if (site && (row.origin ?? NO_SITE) !== site) return false;
    if (verdict && row.verdict !== verdict) return false;
    // A seed pair may be played on for weeks.
    return (!from || formatDate(Math.max(row.created, row.updated)) >= from) && (!to || formatDate(row.created) <= to);
  });
}

const searched = new WeakMap<SeriesRow, string>();

function textOf(row: SeriesRow): string {
  const { terms = '', origin, game = '', gameId = '', scheme } = row;
  const text =
    searched.get(row) ??
    [terms, rowTitle(row), game, gameId, origin ?? '', scheme ? schemeName(scheme) : ''].join('\n').toLowerCase();
  searched.set(row, text);
  return text;
}

/** The series whose title, game, site, hash, seed or id holds the text, or each of its words, in any letter case. */
export function searchRows(rows: readonly SeriesRow[], text: string): readonly SeriesRow[] {
  const words = (toHash(text) ?? text.toLowerCase()).split(/\s+/).filter(Boolean);
  return words.length > 0 ? rows.filter((row) => words.every((word) => textOf(row).includes(word))) : rows;
}
