import * as z from 'zod/mini';
import { commitmentsOf } from '../../assemble/files/revealed-seeds';
import { parseJson } from '../../decode/files/json';
import { InputError } from '../../model/input-problem';
import { MAX_SEED_LENGTH, Seed, toHash } from '../../model/values';
import { readText } from '../general';
import { readCalculatorLink } from '../operators/imports';
import { MAX_TEXT_LENGTH } from './limits';
import type { Head, Sink, TextReader } from './sink';
import { addStatements } from './site-export';

const SeedList = z.array(Seed);

/** A hash and a seed with no labels, in either order. Where neither opens the other, the first hash is the commitment. */
function barePair(first: string, second: string): Head | undefined {
  const orders = [
    { commitment: toHash(first), serverSeed: second },
    { commitment: toHash(second), serverSeed: first },
  ].filter((order) => order.commitment !== undefined);
  return orders.find((order) => commitmentsOf(order.serverSeed).includes(order.commitment ?? '')) ?? orders[0];
}

/** The texts of a JSON list, as lines. Other text is returned as it is. */
function unlisted(text: string): string {
  if (!/^\s*\[\s*"/.test(text)) return text;
  return SeedList.safeParse(parseJson(text, 1)).data?.join('\n') ?? text;
}

function readPastedText(text: string, sink: Sink): void {
  const lines = text
    .split(/\r\n?|\n/)
    .flatMap((raw, index) => (raw.trim() ? { text: raw.trim(), line: index + 1 } : []));
  const [first] = lines;
  if (!first) throw new InputError('empty');

  const links = lines.map(({ text }) => (/^(?:https?:|\?)\S+$/.test(text) ? readCalculatorLink(text) : undefined));
  if (links.some(Boolean) && lines.every(({ text }) => !/\s/.test(text))) {
    for (const [index, { line }] of lines.entries()) {
      const found = links[index];
      if (!found || !addStatements(sink, 'text', found, line)) sink.report({ code: 'not-a-round', line });
    }
    return;
  }
  if (addStatements(sink, 'text', { statements: readText(text) }, first.line)) return;

  const words = lines.length === 1 ? first.text.split(/[\s,;]+/) : lines.map(({ text }) => text);
  if (words.some((word) => word.length > MAX_SEED_LENGTH)) throw new InputError('unrecognised');
  const pair = words.length === 2 ? barePair(words[0] ?? '', words[1] ?? '') : undefined;
  if (pair) sink.addPair(pair, first.line);
  else if (lines.some(({ text }) => /\s/.test(text))) throw new InputError('unrecognised');
  else for (const { text, line } of lines) sink.addSeed(text, line);
}

/** Reads what people paste: calculator links, labelled lines, a bare hash and seed, or seeds one to a line. */
export function pastedTextReader(sink: Sink): TextReader {
  let text = '';
  return {
    push(more: string): void {
      text += more;
      if (text.length > MAX_TEXT_LENGTH) throw new InputError('unrecognised');
    },
    end: () => readPastedText(unlisted(text), sink),
  };
}
