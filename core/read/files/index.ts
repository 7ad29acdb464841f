import { anyFormatReader } from '../../decode/files/detect';
import { exchangeOf } from '../../decode/files/har-entry';
import type { TextReader } from '../../decode/files/receiver';
import { jsonReader } from './json';
import { OutcomeColumn } from './outcome-column';
import type { Sink } from './sink';
import { cellsReader, isHeader } from './table';
import { readPastedText } from './text';

/** Reads a file of any format into statements. Throws an `InputError` where the rest of it cannot be read. */
export function statementReader(sink: Sink): TextReader {
  const column = new OutcomeColumn(sink);
  const reader = anyFormatReader({
    json: jsonReader(sink, column),
    isHeader,
    table: (names, line) => cellsReader(sink, column, names, line),
    recording() {
      const add = sink.addRecording();
      return (entry) => {
        const exchange = exchangeOf(entry);
        if (exchange) add(exchange);
      };
    },
    text: (text) => readPastedText(text, sink),
    attempt: sink.attempt,
  });
  return {
    push: reader.push,
    end(): void {
      reader.end();
      column.flush();
    },
  };
}
