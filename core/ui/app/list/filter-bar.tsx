import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SeriesRow } from '../../../model/snapshot';
import { VERDICTS } from '../../../model/verdict';
import { VerdictBadge } from '../../components/verdict-badge';
import { siteName } from '../../sentences/series';
import { number } from '../../sentences/words';
import { countVerdicts } from '../../sittings';
import { SelectField, TextField } from '../parts/fields';
import { type Filter, NO_SITE } from './filter';

interface Props {
  search: string;
  onSearch(text: string): void;
  filter: Filter;
  onFilter(filter: Filter): void;
  sites: readonly string[];
  /** The rows that pass all but the verdict filter, for its counts. */
  rows: readonly SeriesRow[];
}

export function FilterBar({ search, onSearch, filter, onFilter, sites, rows }: Props): JSX.Element {
  const set = (change: Partial<Filter>): void => onFilter({ ...filter, ...change });
  const counts = useMemo(() => countVerdicts(rows), [rows]);
  return (
    <search class="stack">
      <div class="filters">
        <TextField
          type="search"
          label="Search"
          placeholder="A game, site, hash, seed or id"
          value={search}
          onValue={onSearch}
        />
        <SelectField label="Site" value={filter.site} onValue={(site) => set({ site })}>
          <option value="">All sites</option>
          {sites.map((site) => (
            <option key={site} value={site}>
              {siteName(site === NO_SITE ? undefined : site)}
            </option>
          ))}
        </SelectField>
        <TextField type="date" label="From" value={filter.from} onValue={(from) => set({ from })} />
        <TextField type="date" label="To" value={filter.to} onValue={(to) => set({ to })} />
      </div>
      <fieldset class="row pills" aria-label="Verdict">
        <button type="button" aria-pressed={!filter.verdict} onClick={() => set({ verdict: undefined })}>
          All <span class="muted">{number(rows.length)}</span>
        </button>
        {VERDICTS.map((verdict) => (
          <button
            key={verdict}
            type="button"
            aria-pressed={filter.verdict === verdict}
            onClick={() => set({ verdict: filter.verdict === verdict ? undefined : verdict })}
          >
            <VerdictBadge verdict={verdict} /> <span class="muted">{number(counts[verdict])}</span>
          </button>
        ))}
      </fieldset>
    </search>
  );
}
