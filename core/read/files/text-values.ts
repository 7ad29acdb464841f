import type { OutcomeView } from '../../model/audit';
import { InputError } from '../../model/input-problem';
import { allSchemes } from '../../schemes/registry';
import { splitList } from '../cards';

const KINDS = new Map(allSchemes().flatMap(({ params }) => params.map(({ name, kind }) => [name, kind])));

/** A cell that holds a JSON list or object. */
function jsonFromText(field: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('bad-field', { field, value: text });
  }
}

function itemFromText(text: string): string | number {
  return /^\d{1,15}$/.test(text) ? Number(text) : text;
}

const listFromText = (text: string): (string | number)[] => splitList(text).map((item) => itemFromText(item.trim()));

export function parameterFromText(name: string, cell: string): unknown {
  if (KINDS.get(name) === 'text') return cell;
  const text = cell.trim();
  if (/^[[{]/.test(text)) return jsonFromText(name, text);
  return KINDS.get(name) === 'list' ? listFromText(text) : itemFromText(withoutGrouping(text));
}

/** All of a round's parameters in one cell: JSON, or `tiles=25; mines=3`. */
export function paramsFromText(cell: string): unknown {
  if (!cell.trim()) return undefined;
  if (!/^\s*\w+=/.test(cell)) return jsonFromText('params', cell);
  const pairs = cell.trim().split(/(?:[,;&] ?| )(?=\w+=)/);
  return Object.fromEntries(
    pairs.map((pair) => {
      const [name = '', value = ''] = pair.split(/=(.*)/s);
      return [name, parameterFromText(name, value)];
    }),
  );
}

/** A whole number without its thousands separators or an empty fraction. Any other text is returned as it is. */
export function withoutGrouping(text: string): string {
  if (/^[1-9]\d{0,2}(?:[,.'’\s]\d{3})+$/.test(text)) return text.replace(/\D/g, '');
  return text.replace(/^(\d+)[.,]0{1,2}$/, '$1');
}

/** A roll or a multiplier as a decimal string, whichever mark it has. */
export function decimalFromText(cell: string): string | number {
  if (/^\d+\.\d+$/.test(cell)) return cell;
  const text = cell.replace(/\s*[x×]$/i, '');
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) throw new InputError('ambiguous-number', { field: 'outcome', value: cell });
  const [, whole, fraction] = /^(\d+|\d{1,3}(?:[,.'’\s]\d{3})+)(?:[.,](\d+))?$/.exec(text) ?? [];
  if (whole === undefined) throw new InputError('bad-field', { field: 'outcome', value: cell });
  const digits = whole.replace(/\D/g, '');
  return fraction === undefined ? itemFromText(digits) : `${digits}.${fraction}`;
}

export const MULTIPLIER = /^\s*\d[\d.,]*\s*[x×]\s*$/i;

/** The outcome in a cell. The game says whether `12,34` is one number or two. */
export function outcomeFromText(cell: string, view: OutcomeView | undefined): unknown {
  const text = cell.trim();
  if (/^[[{"]/.test(text)) return jsonFromText('outcome', text);
  if (view === 'hash') return text;
  if (view === 'number' || view === 'multiplier' || (view === undefined && MULTIPLIER.test(text)))
    return decimalFromText(text);
  if (view === undefined && /^\d+[.,]\d+$/.test(text)) return text.replace(',', '.');
  const items = listFromText(text);
  return items.length === 1 && (view === undefined || view === 'plinko') ? items[0] : items;
}
