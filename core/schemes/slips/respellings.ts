import type { Hint, Slip } from '../../model/findings';

export const STRAY_ENDINGS = ['\n', ' ', '\r\n'];

const INVISIBLE = /[\s\p{Cf}]/gu;
const MOST_LOST_ZEROS = 4;

/** What a seed may have been before it was copied, typed or saved. `space` is the slip to name for stray space. */
export function respellings(seed: string, space: Slip): Map<string, Slip> {
  const found = new Map<string, Slip>();
  function add(slip: Slip, ...texts: string[]): void {
    for (const text of texts) if (text !== seed && !found.has(text)) found.set(text, slip);
  }
  add(space, seed.trim(), seed.trimEnd(), seed.trimStart(), seed.replace(INVISIBLE, ''));
  add(space, ...STRAY_ENDINGS.map((ending) => seed + ending), ` ${seed}`);
  add('accents', seed.normalize('NFC'), seed.normalize('NFD'));
  add('letter-case', seed.toLowerCase(), seed.toUpperCase());
  if (/^0x[0-9a-f]+$/i.test(seed)) add('key-encoding', seed.slice(2));
  if (/^\d+[.,]0+$/.test(seed)) add('spreadsheet-number', seed.replace(/[.,]0+$/, ''));
  if (/^\d+$/.test(seed)) {
    for (let zeros = 1; zeros <= MOST_LOST_ZEROS; zeros++) add('spreadsheet-number', '0'.repeat(zeros) + seed);
  }
  return found;
}

/** A spreadsheet keeps 15 digits of a number, and may show fewer. The rest are lost, so only the seed's shape tells. */
export function roundedBySpreadsheet(seed: string): Hint[] {
  if (/^\d(?:[.,]\d+)?e[+-]\d+$/i.test(seed)) return [{ slip: 'spreadsheet-number', chance: 0 }];
  return /^[1-9]\d{14}0+$/.test(seed) ? [{ slip: 'spreadsheet-number', chance: 10 ** (15 - seed.length) }] : [];
}
