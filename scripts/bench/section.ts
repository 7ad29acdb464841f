import type { Extension } from '../../test/harness/extension';

/** The default export of a file in sections/. It gets a browser with an empty store, and gives rows by column name. */
export interface Section {
  title: string;
  run(extension: Extension): Promise<Record<string, string>[]>;
}

export const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
export const ratio = (value: number) => `${value.toFixed(1)}×`;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** In Markdown, so that it can go into the manual as it is. */
export function printTable(title: string, rows: Record<string, string>[]) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const widths = columns.map((name) => Math.max(name.length, ...rows.map((row) => (row[name] ?? '').length)));
  const line = (cells) => `| ${cells.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`;
  const body = rows.map((row) => line(columns.map((name) => row[name] ?? '')));
  console.log(['', title, '', line(columns), line(widths.map((width) => '-'.repeat(width))), ...body].join('\n'));
}
