import Papa from 'papaparse';
import { InputError } from '../../model/input-problem';
import { MAX_ROW_LENGTH } from './limits';
import { lineReader } from './lines';
import type { Receiver, TextReader } from './receiver';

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

/** The first line that is a header. Whatever is above it is a title. */
export function findHeader(lines: readonly string[], receiver: Receiver): Header | undefined {
  for (const [index, text] of lines.entries()) {
    for (const delimiter of [',', ';', '\t', '|']) {
      const spaced = text.includes(delimiter) && text.split(delimiter).length === text.split(`${delimiter} `).length;
      const [names = []] = Papa.parse<string[]>(text.trimEnd(), {
        delimiter: spaced ? `${delimiter} ` : delimiter,
      }).data;
      if (receiver.isHeader(names, lines[index + 1] ?? '')) return { line: index + 1, delimiter, spaced, names };
    }
  }
  return undefined;
}

export function tableReader(receiver: Receiver, newline: string, header: Header): TextReader {
  const readCells = receiver.table(header.names, header.line);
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
    receiver.attempt(firstLine, () => {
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
