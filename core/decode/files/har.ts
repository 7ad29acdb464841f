import { InputError } from '../../model/input-problem';
import { jsonStreamReader } from './json';
import { MAX_RECORDING_LENGTH, MAX_TEXT_LENGTH } from './limits';
import type { Receiver, TextReader } from './receiver';

const ENTRIES = /"entries"\s*:\s*(?=\[)/;

export const isHar = (head: string): boolean =>
  /^\s*\{\s*"log"\s*:\s*\{\s*"(?:version|creator|browser|pages|entries|comment|_\w+)"/.test(head);

/** Reads a HAR file's entries one at a time, so that its images and scripts are never in memory together. */
export function harReader(receiver: Receiver): TextReader {
  const takeEntry = receiver.recording();
  let entries: TextReader | undefined;
  let head = '';
  let length = 0;

  return {
    push(text: string): void {
      length += text.length;
      if (length > MAX_RECORDING_LENGTH) throw new InputError('recording-too-large', { limit: MAX_RECORDING_LENGTH });
      if (entries) {
        entries.push(text);
        return;
      }
      head += text;
      const found = ENTRIES.exec(head);
      if (!found && head.length > MAX_TEXT_LENGTH) throw new InputError('recording-invalid', { field: 'log.entries' });
      if (!found) return;
      const line = head.slice(0, found.index + found[0].length).split('\n').length;
      entries = jsonStreamReader({ attempt: receiver.attempt, json: takeEntry }, { line });
      entries.push(head.slice(found.index + found[0].length));
      head = '';
    },
    end(): void {
      if (entries) entries.end();
      else if (/\}\s*\}\s*$/.test(head)) throw new InputError('recording-invalid', { field: 'log.entries' });
      else throw new InputError('cut-short');
    },
  };
}
