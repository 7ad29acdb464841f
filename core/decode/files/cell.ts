/** Rows that carry this in their `exportedBy` column were written by {@link guardCell}. */
export const EXPORTER = 'fair-witness';

/** A spreadsheet would run it as a formula, trim it, or split it at a semicolon; or an editor would alter it. */
const RISKY = /^$|^[\s'=+\-@＝＋－＠]|\s$|[;\p{C}\u2028\u2029]/u;
/** A spreadsheet would turn it into a number, a date or a truth value. */
const CONVERTIBLE =
  /^(?:[\d\s.,:/%$€£()+\-e]+(?:[ap]m?)?|true|false|#.*|[\d\s/-]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\s,/-]*)$/i;
const ESCAPED = /[\\;\p{C}\u2028\u2029]|\s$/gu;

/** Each UTF-16 unit of the text as `\uXXXX`. */
export function escapeUnits(text: string): string {
  return text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Text that a spreadsheet leaves alone: where needed, it gets an apostrophe in front and escapes inside. */
export function guardCell(text: string, exact = false): string {
  return RISKY.test(text) || (exact && CONVERTIBLE.test(text)) ? `'${text.replace(ESCAPED, escapeUnits)}` : text;
}

export function unguardCell(cell: string): string {
  if (!cell.startsWith("'")) return cell;
  return cell.slice(1).replace(/\\u([0-9a-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
