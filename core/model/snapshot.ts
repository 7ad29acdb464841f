import type { Tally } from './audit';
import type { SeriesHeader } from './series';
import type { Verdict } from './verdict';

/** What a list shows of a series. It is small, so that thousands cross from a worker at once. */
export interface SeriesRow extends Pick<SeriesHeader, 'id' | 'source' | 'origin' | 'game' | 'gameId' | 'damaged'> {
  commitment?: string;
  scheme?: string;
  verdict: Verdict;
  /** Some finding is an alert. */
  alert?: boolean;
  rounds: Tally;
  eventCount: number;
  /** 0 for a series that is not stored. */
  created: number;
  unseen: boolean;
}

/** One round as the form holds it: each field exactly as typed, and empty where it is not known. */
export interface Draft {
  scheme: string;
  commitment: string;
  serverSeed: string;
  clientSeed: string;
  nonce: string;
  params: Readonly<Record<string, string>>;
  outcome: string;
}

export const EMPTY_DRAFT: Draft = {
  scheme: '',
  commitment: '',
  serverSeed: '',
  clientSeed: '',
  nonce: '',
  params: {},
  outcome: '',
};

/** An outcome or a parameter as it would be typed. */
export function fieldText(value: unknown): string {
  if (typeof value !== 'object') return String(value ?? '');
  const plain =
    Array.isArray(value) && value.length > 1 && value.every((item) => typeof item !== 'object' && /^\w+$/.test(item));
  return plain ? value.join(' ') : JSON.stringify(value);
}
