import { type Examination, ROUND_STATUSES, type RoundStatus } from '../../../model/audit';

/** A run of rounds as the strip draws it: by its worst round, which a click on it shows. */
export interface StripCell {
  status: RoundStatus;
  gap: boolean;
  reused: boolean;
  round: number;
}

const MOST_CELLS = 120;
export const MISMATCHED = ROUND_STATUSES.indexOf('mismatched');
const UNCHECKED = ROUND_STATUSES.indexOf('unchecked');

/** For each round, 1 when the nonce before its own was not seen. Findings list only the first hundred gaps. */
export function gapsOf({ audit, nonces }: Pick<Examination, 'audit' | 'nonces'>): Uint8Array {
  const gaps = new Uint8Array(nonces.length);
  const found = audit.findings.filter(({ code }) => code === 'nonce-gap' || code === 'round-unanswered');
  if (found.length === 0) return gaps;
  const resumes = new Set(found.flatMap(({ nonce, count = 1 }) => (nonce === undefined ? [] : nonce + count)));
  let before = -1;
  for (const nonce of nonces.toSorted()) {
    if (before >= 0 && nonce > before + 1) resumes.add(nonce);
    before = nonce;
  }
  nonces.forEach((nonce, index) => {
    if (resumes.delete(nonce)) gaps[index] = 1;
  });
  return gaps;
}

type Numbered = Pick<Examination, 'audit' | 'nonces'>;

/** Whether a round was missed, or a bet had no result, after all that were seen. */
export function endsInGap({ audit, nonces }: Numbered): boolean {
  const highest = nonces.reduce((a, b) => Math.max(a, b), -1);
  return audit.findings.some(
    ({ code, nonce = highest + 1 }) => (code === 'nonce-gap' || code === 'round-unanswered') && nonce > highest,
  );
}

/** For each round, 1 when another has its nonce. */
export function reusedOf({ audit, nonces }: Numbered): Uint8Array {
  const reused = new Set(audit.findings.flatMap(({ code, nonce }) => (code === 'nonce-reused' ? (nonce ?? []) : [])));
  return reused.size === 0
    ? new Uint8Array(nonces.length)
    : Uint8Array.from(nonces, (nonce) => Number(reused.has(nonce)));
}

/** One mismatch among a million rounds still has its own mark. */
export function stripOf(statuses: Uint8Array, gaps: Uint8Array, reused: Uint8Array = new Uint8Array()): StripCell[] {
  const cells = Math.min(statuses.length, MOST_CELLS);
  return Array.from({ length: cells }, (_, cell) => {
    const [from = 0, to] = [cell, cell + 1].map((edge) => Math.ceil((edge * statuses.length) / cells));
    const run = statuses.subarray(from, to);
    const [mismatch, twice, gap, unchecked] = [
      run.indexOf(MISMATCHED),
      reused.subarray(from, to).indexOf(1),
      gaps.subarray(from, to).indexOf(1),
      run.indexOf(UNCHECKED),
    ];
    const status = mismatch >= 0 ? 'mismatched' : unchecked >= 0 ? 'unchecked' : 'matched';
    return {
      status,
      gap: gap >= 0,
      reused: twice >= 0,
      round: from + ([mismatch, twice, gap, unchecked].find((at) => at >= 0) ?? 0),
    };
  });
}

/** The next place that holds the value, going round at the ends; -1 when there is none. */
export function nextMark(marks: Uint8Array, value: number, from: number, step: 1 | -1): number {
  if (step < 0) {
    const before = from > 0 ? marks.lastIndexOf(value, from - 1) : -1;
    return before >= 0 ? before : marks.lastIndexOf(value);
  }
  const after = marks.indexOf(value, from + 1);
  return after >= 0 ? after : marks.indexOf(value);
}
