import { EXPORTER, unguardCell } from '../../decode/files/cell';
import { InputError } from '../../model/input-problem';
import { labelOf } from '../general/labels';
import { fieldOf, namesCards, parameterOf } from './columns';
import { hasCaptionedHash } from './copied/captions';
import { lacksResult, type OutcomeColumn } from './outcome-column';
import { type Row, rowReader, setBeside, setField, withResult } from './row';
import type { Sink } from './sink';
import { readExport } from './site-export';
import { parameterFromText } from './text-values';
import { isResult } from './unread';

/** A header names a seed or a commitment, and one more field. */
export function isHeader(names: readonly string[], below: string): boolean {
  const fields = new Set(names.flatMap((name) => fieldOf(name) ?? []));
  // Labels beside their values, as in a copied dialog, are no header.
  const hasValues = names.some((name) => /[0-9a-f]{32}/i.test(name)) || hasCaptionedHash(below);
  fields.delete('game');
  return fields.size >= 2 && (fields.has('serverSeed') || fields.has('commitment')) && !hasValues;
}

/** Reads the rows below a header: as rounds where it has their columns, else as a site's export. */
export function cellsReader(
  sink: Sink,
  outcomeColumn: OutcomeColumn,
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
  const [exporter, result] = [fields.indexOf('exportedBy'), fields.indexOf('outcome')];
  const isRounds = fields.includes('scheme')
    ? fields.includes('outcome')
    : names.some((name) => labelOf(name).field === 'result') && !names.some(namesCards);
  const [verdict, findings] = [names.indexOf('verdict'), names.indexOf('findings')];
  const lastNeeded = Math.max(
    fields.findLastIndex((field) => field && field !== 'game'),
    exporter < 0 ? -1 : verdict,
  );
  const readRow = rowReader(sink, 'cells');

  function readRound(cells: readonly string[], line: number, tellings?: unknown[]): void {
    const guarded = cells[exporter] === EXPORTER;
    const row: Row = {};
    let params: Record<string, unknown> | undefined;
    for (const [column, cell] of cells.entries()) {
      if (cell === '') continue;
      const text = guarded ? unguardCell(cell) : cell;
      const [name = '', field, parameter] = [names[column], fields[column], parameters[column]];
      if (field) setField(row, field, name, text);
      else if (parameter) params = { ...params, [parameter]: parameterFromText(parameter, text) };
      else setBeside(row, name, text);
    }
    if (guarded) [row.verdict, row.findings] = [cells[verdict], cells[findings]];
    readRow(tellings ? withResult(row, tellings) : row, line, params);
  }

  /** The cells by their headers. */
  function recordOf(cells: readonly string[]): Record<string, string> {
    const texts = cells[exporter] === EXPORTER ? cells.map(unguardCell) : cells;
    return Object.fromEntries(texts.flatMap((text, column) => (text === '' ? [] : [[names[column] ?? '', text]])));
  }

  function readAsExport(cells: readonly string[], line: number): void {
    const parsed = Object.entries(recordOf(cells)).map(([name, text]) => [
      name,
      /^[[{]/.test(text) ? parameterFromText(name, text) : text,
    ]);
    if (!readExport(Object.fromEntries(parsed), sink, line)) throw new InputError('not-a-round');
  }

  const readAsNamed = isRounds ? readRound : readAsExport;

  return (cells, line) => {
    const filled = cells.findLastIndex((cell) => cell !== '') + 1;
    if (filled > names.length || cells.length <= lastNeeded) {
      throw new InputError('cell-count', { value: String(cells.length), limit: names.length });
    }
    const hasResult = exporter >= 0 || isResult(cells[result]);
    const values = hasResult ? undefined : recordOf(cells);
    if (!values || !lacksResult(values)) return readAsNamed(cells, line);
    const row: Row = Object.fromEntries(
      fields.flatMap((field, at) => (field && cells[at] ? [[field, cells[at]]] : [])),
    );
    const read = (tellings: unknown[]): void =>
      tellings.length > 0 ? readRound(cells, line, tellings) : readAsNamed(cells, line);
    outcomeColumn.add({ row, values, line, read });
  };
}
