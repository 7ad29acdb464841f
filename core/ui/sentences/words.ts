import { showInvisible } from './invisible';

export function number(value: number): string {
  // Not toLocaleString: loading the locale's data costs the popup a tenth of its time to open.
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${number(count)} ${count === 1 ? singular : plural}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A seed or name from outside, safe to set in a sentence. */
export function quote(text: string): string {
  return `“${showInvisible(text)}”`;
}

/** The items, or the first of them and how many are left out. */
export function some(items: readonly string[], most: number, separator = ', '): string {
  const rest = items.length - most;
  return [...items.slice(0, most), ...(rest > 0 ? [`and ${number(rest)} more`] : [])].join(separator);
}

export function sentences(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
