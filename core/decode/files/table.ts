import Papa from 'papaparse';
import { InputError } from '../../model/input-problem';
import { fieldOf, namesCards, parameterOf } from '../../read/files/columns';
import { MAX_ROW_LENGTH } from '../../read/files/limits';
import { rowReader } from '../../read/files/row';
import type { Sink, TextReader } from '../../read/files/sink';
import { readExport } from '../../read/files/site-export';
import { parameterFromText } from '../../read/files/text-values';
import { EXPORTER, unguardCell } from './cell';
import { lineReader } from './lines';

export interface Header {
  line: number;
  delimiter: string;
  /** A space follows each delimiter, and is no part of the next cell. */
  spaced: boolean;
  names: string[];
}

/** The cells of a row, or undefined while a quoted cell is still open. */
function cellsOf(text: string, { delimiter, spaced }: Omit<Header, 'line' | 'names'>): string[] | undefined {
  const row = spaced ? text.replace(/"[^"]*"|[,;|] /g, (part) => (part === `${delimiter} ` ? delimiter : part)) : text;
  if (!row.includes('"')) return row.split(delimiter);
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(row, 0, false);
  if (errors.some((error) => error.code === 'InvalidQuotes')) throw new InputError('bad-quotes');
  return errors.length > 0 ? undefined : data[0];
}

function headerNames(text: string, delimiter: string): string[] {
  return Papa.parse<string[]>(text.trimEnd(), { delimiter }).data[0] ?? [];
}

/** The first line that names a seed or a commitment and one more field. Whatever is above it is a title. */
export function findHeader(lines: readonly string[]): Header | undefined {
  for (const [index, text] of lines.entries()) {
    for (const delimiter of [',', ';', '\t', '|']) {
      const spaced = text.includes(delimiter) && text.split(delimiter).length === text.split(`${delimiter} `).length;
      const names = headerNames(text, spaced ? `${delimiter} ` : delimiter);
      const fields = new Set(names.flatMap((name) => fieldOf(name) ?? []));
      // Labels beside their values, as in a copied dialog, are no header.
      const hasValues = names.some((name) => /[0-9a-f]{32}/i.test(name));
      if (fields.size >= 2 && (fields.has('serverSeed') || fields.has('commitment')) && !hasValues) {
        return { line: index + 1, delimiter, spaced, names };
      }
    }
  }
  return undefined;
}

/** Reads the rows below a header: as rounds where it has their columns, else as a site's export. */
function cellsReader(sink: Sink, { names, line: headerLine }: Header): (cells: string[], line: number) => void {
  const fields = names.map(fieldOf);
  const parameters = names.map(parameterOf);
  const twice = names.find((_, column) => fields[column] && fields.indexOf(fields[column]) < column);
  if (twice !== undefined) throw new InputError('duplicate-column', { line: headerLine, field: twice });
  const exporter = fields.indexOf('exportedBy');
  const isRounds = fields.includes('outcome') && (fields.includes('scheme') || !names.some(namesCards));
  const readRow = rowReader(sink, 'cells');

  return (cells, line) => {
    const filled = cells.findLastIndex((cell) => cell !== '') + 1;
    if (filled > names.length || cells.length <= fields.findLastIndex(Boolean)) {
      throw new InputError('cell-count', { value: String(cells.length), limit: names.length });
    }
    const guarded = cells[exporter] === EXPORTER;
    const row: Record<string, unknown> = {};
    let params: Record<string, unknown> | undefined;
    for (const [column, cell] of cells.entries()) {
      if (cell === '') continue;
      const text = guarded ? unguardCell(cell) : cell;
      const key = isRounds ? fields[column] : names[column];
      const parameter = parameters[column];
      if (key) row[key] = isRounds || !/^[[{]/.test(text) ? text : parameterFromText(key, text);
      else if (parameter) params = { ...params, [parameter]: parameterFromText(parameter, text) };
    }
    if (isRounds) readRow(row, line, params);
    else if (!readExport(row, sink, line)) throw new InputError('not-a-round');
  };
}

export function tableReader(sink: Sink, newline: string, header: Header): TextReader {
  const readCells = cellsReader(sink, header);
  const headerText = header.names.join();
  /** The lines so far of a row whose quoted cell holds a line break. */
  let open = '';
  let firstLine = 0;

  const lines = lineReader(newline, MAX_ROW_LENGTH, (text, line) => {
    if (line <= header.line) return;
    if (open.length + text.length > MAX_ROW_LENGTH) {
      throw new InputError(open ? 'bad-quotes' : 'too-large', { line: open ? firstLine : line, limit: MAX_ROW_LENGTH });
    }
    if (!open) firstLine = line;
    const stillOpen = open !== '' && text.split('"').length % 2 === 1;
    const row = open + text;
    open = '';
    sink.attempt(firstLine, () => {
      const cells = stillOpen ? undefined : cellsOf(row.endsWith('\r') ? row.slice(0, -1) : row, header);
      if (!cells) open = row + newline;
      else if (cells[0] === header.names[0] && cells.join() === headerText) return;
      else if (cells.some((cell) => cell.trim())) readCells(cells, firstLine);
    });
  });

  return {
    push: lines.push,
    end(): void {
      lines.end();
      if (open) throw new InputError('bad-quotes', { line: firstLine });
    },
  };
}
