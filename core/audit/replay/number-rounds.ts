import { PIN_BITS } from '../../model/series';
import { findScheme } from '../../schemes/registry';
import { align } from './align';
import type { Table } from './table';

const SAMPLE_ROUNDS = 16;

/** Hands count from 1 unless one is numbered 0, or the cards say otherwise. */
function numberHands(table: Table, indices: number[]): void {
  const hand = (index: number): number => table.round(index).hand ?? 0;
  const bitsAt = (offset: number): number =>
    indices.slice(0, SAMPLE_ROUNDS).reduce((bits, index) => bits + table.bits(index, hand(index) - offset), 0);
  const fromZero = table.firstNonce === 1 || indices.some((index) => hand(index) === 0) || bitsAt(0) > bitsAt(1);
  for (const index of indices) table.nonces[index] = hand(index) - (fromZero ? 0 : 1);
}

function fitFirstNonce(table: Table, indices: number[]): number {
  const sample = indices.slice(0, SAMPLE_ROUNDS);
  const [zero, one] = [align(table, sample, 0, SAMPLE_ROUNDS), align(table, sample, 1, SAMPLE_ROUNDS)];
  const first = one.surprises < zero.surprises ? 1 : 0;
  const { nonces, surprises } = first === 1 ? one : zero;
  table.inferred = true;
  if (surprises === 0 && table.opening.state === 'opens' && zero.surprises !== one.surprises) {
    const bits = sample.reduce((sum, index, position) => sum + table.bits(index, nonces[position]), 0);
    table.lessons.learn('first-nonce', '', String(first), Math.min(bits, PIN_BITS));
  }
  return first;
}

/** Rounds that name no nonce take their turn among those that do. */
function countRounds(table: Table, unnumbered: number[]): void {
  const live = unnumbered.filter((index) => !table.round(index).recap);
  const numbered = table.rounds.flatMap((round, index) => (table.nonce(index) < 0 || round.partial ? [] : [index]));
  const toCount = live.length > 0 || numbered.length > 0 ? live : unnumbered;
  if (toCount.length > 0) {
    const isLive = (index: number): boolean => !table.round(index).recap;
    const turns = numbered.length === 0 ? toCount : [...toCount, ...numbered.filter(isLive)].sort((a, b) => a - b);
    table.firstNonce ??= fitFirstNonce(table, turns);
    const { nonces, searchBits } = align(table, turns, table.firstNonce);
    table.searchBits = searchBits;
    for (const [position, index] of turns.entries()) {
      if (table.nonce(index) < 0) table.nonces[index] = nonces[position] ?? -1;
    }
  }
  const recalled = toCount === unnumbered ? [] : unnumbered.filter((index) => table.round(index).recap);
  const { nonces } = align(table, recalled, table.firstNonce ?? 0);
  for (const [position, index] of recalled.entries()) table.nonces[index] = nonces[position] ?? -1;
}

/** Gives each whole round its nonce. */
export function numberRounds(table: Table): void {
  const { facts, lessons } = table;
  const [group] = table.groups;
  const scheme = group?.way?.scheme ?? (group?.declared && findScheme(group.declared.id, facts.series.recipes));
  const pinned = lessons.pinned('first-nonce', '');
  table.firstNonce = scheme?.firstNonce ?? (pinned === undefined ? undefined : Number(pinned));

  const hands: number[] = [];
  const unnumbered: number[] = [];
  table.rounds.forEach((round, index) => {
    if (round.nonce !== undefined) table.nonces[index] = round.nonce;
    else if (round.partial || table.group(index).way?.scheme.usesNonce === false) return;
    else (round.hand === undefined ? unnumbered : hands).push(index);
  });
  if (hands.length > 0) numberHands(table, hands);
  if (unnumbered.length > 0 && !facts.sample && table.groups.some(({ way }) => way)) countRounds(table, unnumbered);
}
