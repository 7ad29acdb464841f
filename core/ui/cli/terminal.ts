import type { Verdict } from '../../model/verdict';

export type Tone = Verdict | 'bold' | 'dim';
export type Paint = (tone: Tone, text: string) => string;

export interface Screen {
  paint: Paint;
  width: number;
}

const CODES: Readonly<Record<Tone, string>> = {
  verified: '1;32',
  reproduced: '1;34',
  incomplete: '1;33',
  waiting: '1',
  mismatch: '1;31',
  bold: '1',
  dim: '2',
};

export const plain: Paint = (_, text) => text;
export const coloured: Paint = (tone, text) => `\u001b[${CODES[tone]}m${text}\u001b[0m`;

/** The text in lines of about `width`, each after `indent`. A long word, such as a hash, is never broken. */
export function wrap(text: string, indent: string, width: number): string {
  const lines = [''];
  for (const word of text.split(' ')) {
    const line = lines.at(-1) ?? '';
    if (line && indent.length + line.length + 1 + word.length > width) lines.push(word);
    else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return lines.map((line) => indent + line).join('\n');
}

/** Rows as columns, each as wide as its widest cell. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths = rows.reduce<number[]>((all, row) => row.map((cell, at) => Math.max(cell.length, all[at] ?? 0)), []);
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
