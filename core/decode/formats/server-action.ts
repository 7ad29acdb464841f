import { parseJson } from '../body';
import { MULTIPART } from '../signs';
import { Rows } from './flight-rows';
import { isPlainObject } from './part';
import { Budget } from './plain';

/** The fields of a multipart body, without its files. */
export function readMultipart(text: string): Record<string, string> {
  const boundary = text.slice(0, text.indexOf('\r\n'));
  const fields = `\r\n${text}`.split(`\r\n${boundary}`).flatMap((part) => {
    const headEnd = part.indexOf('\r\n\r\n');
    const [, name, isFile] = /; name="([^"]*)"(; filename)?/i.exec(part.slice(0, headEnd)) ?? [];
    return name === undefined || isFile ? [] : [[name, part.slice(headEnd + 4)]];
  });
  return Object.fromEntries(fields);
}

/**
 * A server action's arguments, under its id. Every action of a page goes to the page's own address, so only the id
 * tells a bet from the rest. Arguments are JSON, or a form with that JSON as field `0` and the fields of form 1 as `1_name`.
 */
export function readServerAction(action: string, text: string): unknown {
  const body = MULTIPART.test(text) ? readMultipart(text) : parseJson(text);
  const fields = Object.entries(isPlainObject(body) ? body : { 0: text || '[]' });
  const rows = new Rows(new Budget());
  rows.ended = true;
  for (const [name, json] of fields)
    if (/^\d+$/.test(name)) rows.values.set(Number(name).toString(16), parseJson(String(json)));
  rows.form = (id): unknown => {
    const prefix = new RegExp(`^_?${Number.parseInt(id, 16)}_(?!\\$ACTION)`);
    return Object.fromEntries(
      fields.flatMap(([name, value]) => (prefix.test(name) ? [[name.replace(prefix, ''), value]] : [])),
    );
  };
  const [given] = rows.read({ id: '0' }).messages;
  if (!Array.isArray(given)) throw new SyntaxError('These are not the arguments of an action.');
  // With `useActionState`, the last result comes back before the form. The player did not choose what is in it.
  const hasForm = /"\$K[\da-f]+"\]$/.test(String(fields.find(([name]) => name === '0')?.[1]));
  const args = hasForm && isPlainObject(given.at(-2)) ? given.toSpliced(-2, 1) : given;
  const values = args.filter((value) => value !== null);
  return { action, args: values.length === 1 && isPlainObject(values[0]) ? values[0] : { ...values } };
}
