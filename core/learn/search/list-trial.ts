import type { Item } from '../../schemes/parts/game';
import type { Lineup } from './item-sets';
import type { ListRound } from './list-rounds';
import type { Shuffle } from './shuffles';

export type Order = 'as-drawn' | 'reversed' | 'any';

/** How shuffled indices would be written as a round's list. */
export interface Writing {
  lineup: Lineup;
  order: Order;
}

/**
 * A candidate gains a round's bits where it holds and loses `MISS` where it does not, and is dropped below `−LIMIT`. So it
 * outlives one rigged round at the start.
 */
const MISS = 4;
const LIMIT = 7;

/** In how many rounds a candidate fails, unless that is so many that it is dropped. */
export function missesOf(count: number, bits: number, holds: (round: number) => boolean): number | undefined {
  let [score, misses] = [0, 0];
  for (let round = 0; round < count; round++) {
    if (holds(round)) score += bits;
    else [score, misses] = [score - MISS, misses + 1];
    if (score < -LIMIT || misses * 2 > count) return undefined;
  }
  return score * 2 >= bits * count - MISS ? misses : undefined;
}

/** Items as small whole numbers, which compare much faster than card names. */
type Codes = readonly number[];

interface CodedWriting {
  writing: Writing;
  labels: Codes;
  isReversed: boolean;
  isUnordered: boolean;
}

interface CodedRound {
  round: ListRound;
  rows: Codes[];
}

/** Whether the index that was drawn for that place agrees with the row. */
function accepts({ labels, isReversed, isUnordered }: CodedWriting, row: Codes, drawn: Codes, place: number): boolean {
  const item = labels[drawn[place] as number] as number;
  if (!isUnordered) return item === row[isReversed ? row.length - 1 - place : place];
  // In any order, an item may be drawn as often as the row has it.
  let from = row.indexOf(item);
  for (let before = 0; before < place && from >= 0; before++)
    if (labels[drawn[before] as number] === item) from = row.indexOf(item, from + 1);
  return from >= 0;
}

/** Holds one shuffle after another against some rounds, under all the writings at once. */
export class ListTrial {
  private readonly writings: readonly CodedWriting[];
  private readonly rounds: readonly CodedRound[];
  /** The items in one copy. */
  private readonly size: number;
  /** A rule must give one of these, which lie apart as the rigged ones may not. */
  private readonly probes: readonly CodedRound[];
  /** By probe and by first index: the writings that are left after one draw. */
  private readonly afterFirst: (CodedWriting[] | undefined)[][];
  private readonly left: CodedWriting[] = [];
  private readonly drawn: number[] = [];

  constructor(
    rounds: readonly ListRound[],
    writings: readonly Writing[],
    private readonly roundBits: number,
  ) {
    const codes = new Map<Item, number>();
    const codeOf = (item: Item): number => codes.get(item) ?? codes.set(item, codes.size).size - 1;
    this.rounds = rounds.map((round) => ({ round, rows: round.rows.map((row) => row.map(codeOf)) }));
    this.writings = writings.map((writing) => ({
      writing,
      labels: writing.lineup.labels.map(codeOf),
      isReversed: writing.order === 'reversed',
      isUnordered: writing.order === 'any',
    }));
    this.size = writings[0]?.lineup.labels.length ?? 1;
    this.probes = this.rounds.filter((_, at) => at === 0 || at === rounds.length >> 1);
    this.afterFirst = this.probes.map(() => Array.from({ length: this.size }));
  }

  /** The candidates that one shuffle makes. */
  get breadth(): number {
    return this.writings.length;
  }

  /** Reports each writing under which the shuffle gives most of the rounds. */
  run(shuffle: Shuffle, report: (writing: Writing, misses: number) => void): void {
    const { rounds, probes } = this;
    let promising: Set<CodedWriting> | undefined;
    for (let probe = 0; probe < probes.length; probe++) {
      const count = this.giving(shuffle, probes[probe] as CodedRound, this.writings, this.afterFirst[probe]);
      if (count > 0) promising = new Set([...(promising ?? []), ...this.left.slice(0, count)]);
    }
    if (!promising) return;
    for (const coded of promising) {
      const only = [coded];
      const holds = (round: number): boolean => this.giving(shuffle, rounds[round] as CodedRound, only) > 0;
      const misses = missesOf(rounds.length, this.roundBits, holds);
      if (misses !== undefined) report(coded.writing, misses);
    }
  }

  /** How many of the writings give the round. They are then the first of `left`. */
  private giving(
    shuffle: Shuffle,
    { round, rows }: CodedRound,
    writings: readonly CodedWriting[],
    afterFirst?: (CodedWriting[] | undefined)[],
  ): number {
    const { left, drawn } = this;
    let among = writings;
    let count = writings.length;
    shuffle.begin(round.index);
    for (const row of rows) {
      const shoe = shuffle.refill(row.length, round.params);
      if (!shoe) return 0;
      for (let place = 0; place < row.length; place++) {
        const index = (shoe.next() as number) % this.size;
        if (shuffle.draws.failed || shoe.overdrawn) return 0;
        drawn[place] = index;
        if (afterFirst && among === writings) {
          afterFirst[index] ??= this.acceptingFirst(row);
          among = afterFirst[index];
          count = among.length;
          if (count > 0 && row.length > 1) continue;
        }
        let kept = 0;
        for (let at = 0; at < count; at++) {
          const writing = among[at] as CodedWriting;
          if (accepts(writing, row, drawn, place)) left[kept++] = writing;
        }
        if (kept === 0) return 0;
        among = left;
        count = kept;
      }
    }
    return count;
  }

  private acceptingFirst(row: Codes): CodedWriting[] {
    return this.writings.filter((writing) => accepts(writing, row, this.drawn, 0));
  }
}
