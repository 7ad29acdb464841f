import { InputError } from '../../model/input-problem';
import type { Sink, TextReader } from '../../read/files/sink';
import { pastedTextReader } from '../../read/files/text';
import { jsonLinesReader, jsonStreamReader } from './json';
import { findHeader, tableReader } from './table';

/** How much of a file decides its format. */
const HEAD_LENGTH = 65_536;
const HEAD_LINES = 30;
/** As a forum or a chat quotes a file. */
const CODE_FENCE = /^\s*```\w*(\r?\n.*\n)```\s*$/s;

function chooseReader(head: string, sink: Sink): TextReader {
  if (head.includes('\0')) throw new InputError('not-text');
  const newline = head.includes('\n') || !head.includes('\r') ? '\n' : '\r';
  const lines = head.split(newline, HEAD_LINES);
  const first = lines.find((line) => line.trim())?.trim() ?? '';

  if (/^\s*\[\s*[{\]]/.test(head)) return jsonStreamReader(sink);
  if (first === '{') return jsonStreamReader(sink);
  if (lines.some((line) => /^\{.*\}\s*$/s.test(line))) return jsonLinesReader(sink, newline);
  if (first.startsWith('{')) {
    return head.trim().includes(newline) ? jsonStreamReader(sink) : jsonLinesReader(sink, newline);
  }
  const header = findHeader(lines);
  return header ? tableReader(sink, newline, header) : pastedTextReader(sink);
}

/** Reads text of any supported format. Throws an `InputError` where the rest of the file cannot be read. */
export function anyFormatReader(sink: Sink): TextReader {
  let head = '';
  let reader: TextReader | undefined;

  function start(): TextReader {
    const text = head.replace(/^\uFEFF/, '').replace(CODE_FENCE, '$1');
    const chosen = chooseReader(text.slice(0, HEAD_LENGTH), sink);
    head = '';
    chosen.push(text);
    return chosen;
  }

  return {
    push(text: string): void {
      if (reader) {
        reader.push(text);
        return;
      }
      head += text;
      if (head.length > HEAD_LENGTH) reader = start();
    },
    end(): void {
      (reader ?? start()).end();
    },
  };
}
