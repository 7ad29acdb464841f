import * as z from 'zod/mini';
import { parseBody, splitBody } from '../../decode/body';
import { parseJson } from '../../decode/files/json';
import { InputError } from '../../model/input-problem';
import type { Statement } from '../../model/reading';
import { MAX_SEED_LENGTH, Seed, toHash } from '../../model/values';
import { openingRule } from '../../schemes/commitments';
import { readValue } from '../general';
import { looksRandom } from '../general/scalars';
import { readCalculatorLink } from '../operators/imports';
import { readCopied } from './copied';
import { meaningOf } from './copied/vocabulary';
import type { Sink } from './sink';
import { addStatements, reportUnread, SUITED } from './site-export';

const SeedList = z.array(Seed);

/** A hash and a seed with no labels, in either order. Where neither opens the other, the first hash is the commitment. */
function barePair(first: string, second: string): Statement | undefined {
  const orders = [
    { commitment: toHash(first), serverSeed: second },
    { commitment: toHash(second), serverSeed: first },
  ].filter((order) => order.commitment !== undefined);
  return orders.find((order) => openingRule(order.serverSeed, order.commitment ?? '')) ?? orders[0];
}

/** The texts of a JSON list, as lines. Other text is returned as it is. */
function unlisted(text: string): string {
  if (!/^\s*\[\s*"/.test(text)) return text;
  return SeedList.safeParse(parseJson(text, 1)).data?.join('\n') ?? text;
}

/** Reads what people paste: calculator links, a message, a dialog's text, a bare hash and seed, or seeds one to a line. */
export function readPastedText(pasted: string, sink: Sink): void {
  const text = unlisted(pasted);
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
  const messages = splitBody(text).map(parseBody);
  const statements = messages.some((message) => typeof message === 'string') ? [] : messages.flatMap(readValue);
  if (addStatements(sink, 'text', { statements, namesSuited: SUITED.test(text) }, first.line)) {
    reportUnread(messages, statements, sink, first.line);
    return;
  }

  const words = lines.length === 1 ? first.text.split(/[\s,;]+/) : lines.map(({ text }) => text);
  const isList = words.every(
    (word) => !/[\s:=：]/.test(word) && !meaningOf(word) && (words.length <= 2 || looksRandom(word)),
  );
  if (!isList && readCopied(text, sink, first.line)) return;
  if (words.some((word) => word.length > MAX_SEED_LENGTH)) throw new InputError('unrecognised');
  const pair = words.length === 2 ? barePair(words[0] ?? '', words[1] ?? '') : undefined;
  if (pair) sink.addUnlabelled(words, first.line, pair);
  else if (lines.some(({ text }) => /\s/.test(text))) throw new InputError('unrecognised');
  else for (const { text, line } of lines) sink.addUnlabelled([text], line);
}
