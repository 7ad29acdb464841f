import type { SeriesRow } from '../../../model/snapshot';
import { badFirst, FEWEST_BETS, type Folded, isOpen, isSitting, type Sitting } from '../../sittings';

export interface SittingLine {
  /** All of it, so that no filter makes it look better than it is. */
  sitting: Sitting;
  /** Its series that pass the filters. Selecting the line selects these. */
  shown: readonly SeriesRow[];
  open: boolean;
}

/** `inside`: it is listed under its sitting. */
export type Line = SeriesRow | (SeriesRow & { inside: true }) | SittingLine;

export const isSittingLine = (line: Line): line is SittingLine => 'sitting' in line;

/** The lines for the series that pass the filters. Where only a few of a sitting do, as in a search, each has its own. */
export function linesOf(folded: readonly Folded[], passing: readonly SeriesRow[], opened: ReadonlySet<string>): Line[] {
  const passes = new Set(passing);
  return folded.flatMap((item): Line | Line[] => {
    if (!isSitting(item)) return passes.has(item) ? item : [];
    const shown = item.series.filter((row) => passes.has(row));
    if (shown.length < FEWEST_BETS) return shown;
    const open = isOpen(opened, item);
    const inside = open ? badFirst(shown).map((row) => ({ ...row, inside: true as const })) : [];
    return [{ sitting: item, shown, open }, ...inside];
  });
}

/** The sitting that is on this line, or that this line is listed under. */
export function sittingLineAt(lines: readonly Line[], at: number): { line: SittingLine; index: number } | undefined {
  const index = lines.findLastIndex((line, other) => other <= at && !('inside' in line));
  const line = lines[index];
  return line && isSittingLine(line) ? { line, index } : undefined;
}
