import { InputError } from '../../model/input-problem';
import type { TextReader } from './receiver';

/** Cuts text into numbered lines, without `newline` but with any carriage return before it. */
export function lineReader(newline: string, limit: number, onLine: (text: string, line: number) => void): TextReader {
  let pending = '';
  let line = 0;
  return {
    push(text: string): void {
      let start = 0;
      for (let end = text.indexOf(newline); end >= 0; end = text.indexOf(newline, start)) {
        const whole = pending + text.slice(start, end);
        pending = '';
        start = end + 1;
        onLine(whole, ++line);
      }
      if (pending.length + text.length - start > limit) throw new InputError('too-large', { line: line + 1, limit });
      pending += text.slice(start);
    },
    end(): void {
      if (pending) onLine(pending, ++line);
    },
  };
}
