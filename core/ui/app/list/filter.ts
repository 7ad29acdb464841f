import { toHash } from '../../../model/plain';
import type { SeriesRow } from '../../../model/snapshot';
import type { Verdict } from '../../../model/verdict';
import { formatDate } from '../../sentences/time';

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
    const date = from || to ? formatDate(row.created) : '';
    return date >= from && (!to || date <= to);
  });
}

/** The series with a hash, seed or game id that holds the text, in any letter case. */
export function searchRows<Row extends Pick<SeriesRow, 'terms'>>(rows: readonly Row[], text: string): readonly Row[] {
  const wanted = toHash(text) ?? text.trim().toLowerCase();
  return wanted ? rows.filter(({ terms }) => terms?.includes(wanted)) : rows;
}
