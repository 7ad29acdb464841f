import type { Played } from '../scheme';
import type { Agreed, Item } from './game';
import { isRecord, numberOf } from './values';

export interface Findings {
  readonly differences: string[];
  readonly agreed: Agreed[];
  /** The paths of the round's items that had something to be compared with. */
  readonly compared: string[];
}

export interface Leeway {
  /** Lists may stop early, and keys may be missing. */
  readonly open: boolean;
  readonly anyOrder: boolean;
}

export function sameItem(expected: unknown, got: unknown): boolean {
  // The double zero of a wheel is not its zero.
  return expected === got || (expected !== '00' && isSameNumber(numberOf(expected), numberOf(got)));
}

/** A decimal may have been through a float on its way: 69.52999877929688 or 69.53000000000002 for 69.53. */
function isSameNumber(expected: number, got: number): boolean {
  if (expected === got) return true;
  return (
    !Number.isInteger(expected) && Math.min(Math.abs(expected - got), Math.abs(Math.fround(expected) - got)) < 1e-12
  );
}

export function hasItems(outcome: unknown): boolean {
  if (Array.isArray(outcome)) return outcome.some(hasItems);
  return isRecord(outcome) ? Object.values(outcome).some(hasItems) : outcome !== undefined;
}

/** True only for the same shape and the same items in the same order: the usual case, without allocation. */
export function identical(expected: unknown, got: unknown): boolean {
  if (typeof expected !== 'object') return sameItem(expected, got);
  if (!Array.isArray(expected) || !Array.isArray(got) || expected.length !== got.length) return false;
  for (let index = 0; index < expected.length; index++) {
    if (expected[index] !== got[index] && !identical(expected[index], got[index])) return false;
  }
  return true;
}

export function compareOutcomes(expected: unknown, got: unknown, leeway: Leeway): Findings {
  const findings: Findings = { differences: [], agreed: [], compared: [] };
  const { differences, agreed, compared } = findings;

  function visit(wanted: unknown, given: unknown, path: string): void {
    const inside = (key: string | number): string => (path ? `${path}.${key}` : String(key));
    if (given === undefined) {
      if (!leeway.open) differences.push(path);
    } else if (Array.isArray(wanted) && Array.isArray(given)) {
      const list = leeway.anyOrder && !Array.isArray(wanted[0]) ? inOrderOf(given, wanted) : wanted;
      for (let at = 0; at < Math.max(wanted.length, given.length); at++) visit(list[at], given[at], inside(at));
    } else if (isRecord(wanted) && isRecord(given)) {
      const keys = new Set([...Object.keys(wanted), ...Object.keys(given)]);
      for (const key of keys) visit(wanted[key], given[key], inside(key));
    } else if (typeof wanted === 'object' || (wanted === undefined && !leeway.anyOrder)) {
      differences.push(path);
    } else {
      compared.push(path);
      if (sameItem(wanted, given)) agreed.push({ item: wanted as Item, path });
      else differences.push(path);
    }
  }

  visit(expected, got, '');
  return findings;
}

/** Whether the round shows these items in this order, as far as it goes. */
export function agrees(expected: unknown, { outcome, open }: Played): boolean {
  return compareOutcomes(expected, outcome, { open: open === true, anyOrder: false }).differences.length === 0;
}

/** For each given item, the wanted one that it is, if any is left. */
function inOrderOf(given: readonly unknown[], wanted: readonly unknown[]): unknown[] {
  const left = new Map<unknown, unknown[]>();
  const keyOf = (item: unknown): unknown => (Number.isNaN(numberOf(item)) ? item : numberOf(item));
  for (const item of wanted) {
    const alike = left.get(keyOf(item));
    if (alike) alike.push(item);
    else left.set(keyOf(item), [item]);
  }
  return given.map((item) => left.get(keyOf(item))?.pop());
}
