import { InputError } from '../../model/input-problem';
import { harReader, isHar } from './har';
import { jsonLinesReader, jsonStreamReader } from './json';
import { MAX_TEXT_LENGTH } from './limits';
import type { Receiver, TextReader } from './receiver';
import { findHeader, tableReader } from './table';

/** How much of a file decides its format. */
const HEAD_LENGTH = 65_536;
const HEAD_LINES = 30;
/** As a forum or a chat quotes a file. */
const CODE_FENCE = /^\s*```\w*(\r?\n.*\n)```\s*$/s;

function plainTextReader(receiver: Receiver): TextReader {
  let text = '';
  return {
    push(more: string): void {
      text += more;
      if (text.length > MAX_TEXT_LENGTH) throw new InputError('unrecognised');
    },
    end: () => receiver.text(text),
  };
}

function chooseReader(head: string, receiver: Receiver): TextReader {
  if (head.includes('\0')) throw new InputError('not-text');
  if (isHar(head)) return harReader(receiver);
  const newline = head.includes('\n') || !head.includes('\r') ? '\n' : '\r';
  const lines = head.split(newline, HEAD_LINES);
  const first = lines.find((line) => line.trim())?.trim() ?? '';

  if (/^\s*\[\s*[{\]]/.test(head)) return jsonStreamReader(receiver);
  if (first === '{') return jsonStreamReader(receiver);
  if (lines.some((line) => /^\{.*\}\s*$/s.test(line))) return jsonLinesReader(receiver, newline);
  if (first.startsWith('{')) {
    return head.trim().includes(newline) ? jsonStreamReader(receiver) : jsonLinesReader(receiver, newline);
  }
  const header = findHeader(lines, receiver);
  return header ? tableReader(receiver, newline, header) : plainTextReader(receiver);
}

/** Reads text of any supported format. Throws an `InputError` where the rest of the file cannot be read. */
export function anyFormatReader(receiver: Receiver): TextReader {
  let head = '';
  let reader: TextReader | undefined;

  function start(): TextReader {
    const text = head.replace(/^\uFEFF/, '').replace(CODE_FENCE, '$1');
    const chosen = chooseReader(text.slice(0, HEAD_LENGTH), receiver);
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
