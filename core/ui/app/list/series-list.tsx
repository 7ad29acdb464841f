import type { JSX } from 'preact';
import type { SeriesRow } from '../../../model/snapshot';
import { Glyph } from '../../components/glyph';
import { AlertTag, VerdictBadge } from '../../components/verdict-badge';
import { schemeName } from '../../sentences/scheme-names';
import { siteName } from '../../sentences/series';
import { sittingCounts, sittingTitle } from '../../sentences/sittings';
import { formatTime } from '../../sentences/time';
import { capitalise, counted, number } from '../../sentences/words';
import type { Sitting } from '../../sittings';
import { type ListPlace, VirtualList } from '../parts/virtual-list';
import { roundsIn, rowTitle, SOURCE_TAGS } from '../words';
import { isSittingLine, type Line, type SittingLine, sittingLineAt } from './lines';

interface Props {
  rows: readonly Line[];
  inView: number;
  current: number;
  onCurrent(index: number): void;
  onOpen?(row: SeriesRow): void;
  /** Opens or closes the sitting on that line. */
  onExpand?(sitting: Sitting, open: boolean, index: number): void;
  selection?: { ids: ReadonlySet<string>; toggle(series: readonly SeriesRow[], index: number): void };
  place?: ListPlace;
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
      <span class="cell muted optional">
        {row.origin ? siteName(row.origin) : row.scheme && capitalise(schemeName(row.scheme))}
      </span>
      <span class="cell figures">
        {mismatched > 0 && <strong class="differing">{number(mismatched)} of </strong>}
        {counted(roundsIn([row]), 'round')}
      </span>
      {row.created > 0 && <time class="cell figures muted optional">{formatTime(row.created).slice(0, -3)}</time>}
    </>
  );
}

function SittingCells({ line: { sitting, shown, open } }: { line: SittingLine }): JSX.Element {
  return (
    <>
      <VerdictBadge verdict={sitting.verdict} />
      <span class="cell wide sitting">
        <Glyph name={open ? 'down' : 'right'} />
        <span>
          {sitting.alerts > 0 && <AlertTag />} <strong>{sittingTitle(sitting)}</strong>{' '}
          <span class="sr-only">{open ? 'Open.' : 'Closed.'}</span>{' '}
          {sitting.unseen && <span class={`tag tone-${sitting.verdict}`}>New</span>}{' '}
          {sitting.damaged && <span class="tag tone-incomplete">Damaged</span>}{' '}
          {SOURCE_TAGS[sitting.source] && <span class="tag">{SOURCE_TAGS[sitting.source]}</span>}
          <span class="muted small">{sittingCounts(sitting)}</span>
        </span>
      </span>
      <span class="cell muted optional">{siteName(sitting.origin)}</span>
      <span class="cell figures">
        {shown.length < sitting.series.length && `${number(shown.length)} of `}
        {counted(sitting.series.length, 'series', 'series')}
      </span>
      <time class="cell figures muted optional">{formatTime(sitting.created).slice(0, -3)}</time>
    </>
  );
}

export function SeriesList({
  rows,
  inView,
  current,
  onCurrent,
  onOpen,
  onExpand,
  selection,
  place,
}: Props): JSX.Element {
  const isTicked = ({ id }: SeriesRow): boolean => selection?.ids.has(id) ?? false;
  const seriesAt = (index: number): readonly SeriesRow[] => {
    const line = rows[index];
    if (!line) return [];
    return isSittingLine(line) ? line.shown : [line];
  };

  function open(index: number): void {
    const line = rows[index];
    if (!line) return;
    if (isSittingLine(line)) onExpand?.(line.sitting, !line.open, index);
    else onOpen?.(line);
  }

  function expand(index: number, wanted: boolean): void {
    const head = sittingLineAt(rows, index);
    if (head && (!wanted || head.index === index)) onExpand?.(head.line.sitting, wanted, head.index);
  }

  function cells(index: number): JSX.Element | undefined {
    const line = rows[index];
    if (!line) return undefined;
    const series = seriesAt(index);
    const partly = selection?.ids.size && series.some(isTicked) && !series.every(isTicked);
    return (
      <>
        {selection && (
          <span class={partly ? 'tick partly' : 'tick'}>
            <Glyph name={partly ? 'dash' : 'check'} />
          </span>
        )}
        {'inside' in line && <span class="inside" />}
        {isSittingLine(line) ? <SittingCells line={line} /> : <Cells row={line} />}
      </>
    );
  }

  return (
    <VirtualList
      label="Series"
      count={rows.length}
      rowHeight={44}
      rows={inView}
      place={place}
      current={Math.min(current, rows.length - 1)}
      onCurrent={onCurrent}
      onOpen={open}
      onExpand={onExpand && expand}
      onToggle={selection && ((index) => selection.toggle(seriesAt(index), index))}
      isSelected={selection && ((index) => seriesAt(index).every(isTicked))}
      row={cells}
    />
  );
}
