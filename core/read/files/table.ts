import { EXPORTER, unguardCell } from '../../decode/files/cell';
import { InputError } from '../../model/input-problem';
import { labelOf } from '../general/labels';
import { fieldOf, namesCards, parameterOf } from './columns';
import { type Row, rowReader, setBeside, setField } from './row';
import type { Sink } from './sink';
import { readExport } from './site-export';
import { parameterFromText } from './text-values';

/** A header names a seed or a commitment, and one more field. */
export function isHeader(names: readonly string[]): boolean {
  const fields = new Set(names.flatMap((name) => fieldOf(name) ?? []));
  // Labels beside their values, as in a copied dialog, are no header.
  const hasValues = names.some((name) => /[0-9a-f]{32}/i.test(name));
  fields.delete('game');
  return fields.size >= 2 && (fields.has('serverSeed') || fields.has('commitment')) && !hasValues;
}

/** Reads the rows below a header: as rounds where it has their columns, else as a site's export. */
export function cellsReader(
  sink: Sink,
  names: readonly string[],
  headerLine: number,
): (cells: string[], line: number) => void {
  const fields = names.map(fieldOf);
  const parameters = names.map(parameterOf);
  const twice = names.find((name, column) => {
    const field = fields[column];
    if (field === 'outcome') return names.indexOf(name) < column;
    return field && field !== 'cards' && field !== 'game' && fields.indexOf(field) < column;
  });
  if (twice !== undefined) throw new InputError('duplicate-column', { line: headerLine, field: twice });
  const exporter = fields.indexOf('exportedBy');
  const isRounds = fields.includes('scheme')
    ? fields.includes('outcome')
    : names.some((name) => labelOf(name).field === 'result') && !names.some(namesCards);
  const [verdict, findings] = [names.indexOf('verdict'), names.indexOf('findings')];
  const lastNeeded = Math.max(
    fields.findLastIndex((field) => field && field !== 'game'),
    exporter < 0 ? -1 : verdict,
  );
  const readRow = rowReader(sink, 'cells');

  return (cells, line) => {
    const filled = cells.findLastIndex((cell) => cell !== '') + 1;
    if (filled > names.length || cells.length <= lastNeeded) {
      throw new InputError('cell-count', { value: String(cells.length), limit: names.length });
    }
    const guarded = cells[exporter] === EXPORTER;
    const row: Row & Record<string, unknown> = {};
    let params: Record<string, unknown> | undefined;
    for (const [column, cell] of cells.entries()) {
      if (cell === '') continue;
      const text = guarded ? unguardCell(cell) : cell;
      const [name = '', field, parameter] = [names[column], fields[column], parameters[column]];
      if (!isRounds) row[name] = /^[[{]/.test(text) ? parameterFromText(name, text) : text;
      else if (field) setField(row, field, name, text);
      else if (parameter) params = { ...params, [parameter]: parameterFromText(parameter, text) };
      else setBeside(row, text);
    }
    if (guarded) [row.verdict, row.findings] = [cells[verdict], cells[findings]];
    if (isRounds) readRow(row, line, params);
    else if (!readExport(row, sink, line)) throw new InputError('not-a-round');
  };
}
