import type { JSX } from 'preact';
import type { SeriesRow } from '../../../model/snapshot';
import { Glyph } from '../../components/glyph';
import { AlertTag, VerdictBadge } from '../../components/verdict-badge';
import { showInvisible } from '../../sentences/invisible';
import { siteName } from '../../sentences/series';
import { formatTime } from '../../sentences/time';
import { counted, number } from '../../sentences/words';
import { VirtualList } from '../parts/virtual-list';
import { roundsIn, rowTitle, SOURCE_TAGS } from '../words';

interface Props {
  rows: readonly SeriesRow[];
  inView: number;
  current: number;
  onCurrent(index: number): void;
  onOpen?(row: SeriesRow): void;
  selection?: { ids: ReadonlySet<string>; toggle(id: string): void };
}

function Cells({ row }: { row: SeriesRow }): JSX.Element {
  const { mismatched } = row.rounds;
  const alert = row.alert && row.verdict !== 'mismatch';
  return (
    <>
      <VerdictBadge verdict={row.verdict} />
      <span class="cell wide">
        <strong>{rowTitle(row)}</strong> {alert && <AlertTag />}{' '}
        {row.unseen && <span class={`tag tone-${row.verdict}`}>New</span>}{' '}
        {Boolean(row.damaged) && <span class="tag tone-incomplete">Damaged</span>}{' '}
        {row.created > 0 && SOURCE_TAGS[row.source] && <span class="tag">{SOURCE_TAGS[row.source]}</span>}
      </span>
      <span class="cell muted optional">{row.origin ? siteName(row.origin) : showInvisible(row.scheme ?? '')}</span>
      <span class="cell figures">
        {mismatched > 0 && <strong class="differing">{number(mismatched)} of </strong>}
        {counted(roundsIn([row]), 'round')}
      </span>
      {row.created > 0 && <time class="cell figures muted optional">{formatTime(row.created).slice(0, -3)}</time>}
    </>
  );
}

export function SeriesList({ rows, inView, current, onCurrent, onOpen, selection }: Props): JSX.Element {
  const at =
    <T,>(act: (row: SeriesRow) => T) =>
    (index: number) =>
      rows[index] && act(rows[index]);
  return (
    <VirtualList
      label="Series"
      count={rows.length}
      rowHeight={44}
      rows={inView}
      current={Math.min(current, rows.length - 1)}
      onCurrent={onCurrent}
      onOpen={onOpen && at(onOpen)}
      onToggle={selection && at(({ id }) => selection.toggle(id))}
      isSelected={selection && ((index) => selection.ids.has(rows[index]?.id ?? ''))}
      row={at((row) => (
        <>
          {selection && (
            <span class="tick">
              <Glyph name="check" />
            </span>
          )}
          <Cells row={row} />
        </>
      ))}
    />
  );
}
