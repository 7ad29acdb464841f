import { InputError } from '../../model/input-problem';
import { MAX_DOCUMENT_LENGTH } from './limits';
import { lineReader } from './lines';
import type { Receiver, TextReader } from './receiver';

/** Parses JSON that starts on `line`. A fault is placed on its own line where the engine says where it is. */
export function parseJson(text: string, line?: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(String(error))?.[1] ?? 0);
    const details = line === undefined ? {} : { line: line + text.slice(0, position).split('\n').length - 1 };
    throw new InputError('bad-json', details);
  }
}

export function jsonLinesReader(receiver: Receiver, newline: string): TextReader {
  return lineReader(newline, MAX_DOCUMENT_LENGTH, (raw, line) => {
    // Trimming also drops the byte order mark that joining two files leaves in the middle.
    const text = raw.trim();
    if (text) receiver.attempt(line, () => receiver.json(parseJson(text, line), line));
  });
}

const END_OF_PLAIN_TEXT = /["\\\n]/g;

/**
 * Reads the objects of a JSON array, or objects laid end to end, one at a time, so that each has its line.
 * `inner`: the text begins with an array on this line of a larger value, the rest of which is passed over.
 */
export function jsonStreamReader(receiver: Pick<Receiver, 'json' | 'attempt'>, inner?: { line: number }): TextReader {
  let pending = '';
  let line = inner?.line ?? 1;
  let done = false;
  let firstLine = 1;
  let depth = 0;
  let inArray = false;
  let inString = false;
  let escaped = false;

  function between(character: string): void {
    if (character === (inArray ? ']' : '[')) inArray = !inArray;
    else if (!/[\s,]/.test(character)) throw new InputError('bad-json', { line });
    done = inner !== undefined && !inArray;
  }

  return {
    push(text: string): void {
      let start = 0;
      for (let at = 0; at < text.length && !done; at++) {
        if (inString && !escaped) {
          // A recording is mostly long strings.
          END_OF_PLAIN_TEXT.lastIndex = at;
          if (!END_OF_PLAIN_TEXT.test(text)) break;
          at = END_OF_PLAIN_TEXT.lastIndex - 1;
        }
        const character = text.charAt(at);
        if (character === '\n') {
          if (inString) throw new InputError('bad-json', { line });
          line++;
        } else if (inString) {
          inString = escaped || character !== '"';
          escaped = !escaped && character === '\\';
        } else if (character === '{') {
          if (depth++ === 0) [start, firstLine] = [at, line];
        } else if (depth === 0) {
          between(character);
        } else if (character === '"') {
          inString = true;
        } else if (character === '}' && --depth === 0) {
          const whole = pending + text.slice(start, at + 1);
          pending = '';
          receiver.attempt(firstLine, () => receiver.json(parseJson(whole, firstLine), firstLine));
        }
      }
      if (depth === 0) return;
      if (pending.length + text.length - start > MAX_DOCUMENT_LENGTH) {
        throw new InputError('too-large', { line: firstLine, limit: MAX_DOCUMENT_LENGTH });
      }
      pending += text.slice(start);
    },
    end(): void {
      if (depth > 0 || inArray) throw new InputError('cut-short', { line: depth > 0 ? firstLine : line });
    },
  };
}
