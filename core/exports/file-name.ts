import type { Series } from '../model/series';

/** A name for an export, such as `fair-witness-example.com-9b0b4bb1.json`. It holds only letters, digits, dots and dashes. */
export function exportFileName(series: readonly Series[], extension: string): string {
  const [first] = series;
  const sites = new Set(series.map(({ origin, operator }) => origin?.replace(/^\w+:\/\//, '') ?? operator));
  const commitment = first?.events.find((event) => event.kind === 'commitment')?.hash.slice(0, 8);
  const parts = ['fair-witness', sites.size === 1 ? [...sites][0] : undefined];
  parts.push(series.length === 1 ? commitment : `${series.length}-games`);
  const name = parts.filter(Boolean).join('-');
  return `${name.replace(/[^a-z0-9.]+|\.{2,}/gi, '-').slice(0, 100)}.${extension}`;
}
