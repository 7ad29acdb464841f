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

function accepts({ lineup: { labels }, order }: Writing, row: readonly Item[], place: number, index: number): boolean {
  const item = labels[index % labels.length] as Item;
  if (order === 'any') return row.includes(item);
  return item === row[order === 'reversed' ? row.length - 1 - place : place];
}

/** Holds one shuffle after another against some rounds, under all the writings at once. */
export class ListTrial {
  /** A rule must give one of these, which lie apart as the rigged ones may not. */
  private readonly probes: readonly ListRound[];
  /** By probe and by first index: the writings that are left after one draw. */
  private readonly afterFirst: Writing[][][];
  private readonly left: Writing[] = [];
  private readonly drawn: number[] = [];

  constructor(
    private readonly rounds: readonly ListRound[],
    readonly writings: readonly Writing[],
    private readonly roundBits: number,
  ) {
    this.probes = [...new Set([rounds[0], rounds[rounds.length >> 1]])].filter((round) => round !== undefined);
    this.afterFirst = this.probes.map(() => []);
  }

  /** Reports each writing under which the shuffle gives most of the rounds. */
  run(shuffle: Shuffle, report: (writing: Writing, misses: number) => void): void {
    const { rounds, probes } = this;
    let seen: Set<Writing> | undefined;
    for (let probe = 0; probe < probes.length; probe++) {
      const count = this.giving(shuffle, probes[probe] as ListRound, this.writings, this.afterFirst[probe]);
      if (count === 0) continue;
      seen ??= new Set();
      for (const writing of this.left.slice(0, count)) {
        if (seen.has(writing)) continue;
        seen.add(writing);
        const only = [writing];
        const holds = (round: number): boolean => this.giving(shuffle, rounds[round] as ListRound, only) > 0;
        const misses = missesOf(rounds.length, this.roundBits, holds);
        if (misses !== undefined) report(writing, misses);
      }
    }
  }

  /** How many of the writings give the round. They are then the first of `left`. */
  private giving(shuffle: Shuffle, round: ListRound, writings: readonly Writing[], afterFirst?: Writing[][]): number {
    const { left, drawn } = this;
    let [among, count] = [writings, writings.length];
    shuffle.begin(round.index);
    for (const row of round.rows) {
      const shoe = shuffle.refill(row.length, round.params);
      if (!shoe) return 0;
      for (let place = 0; place < row.length; place++) {
        const index = shoe.next() as number;
        if (shuffle.draws.failed || shoe.overdrawn) return 0;
        drawn[place] = index;
        if (afterFirst && among === writings) {
          afterFirst[index] ??= writings.filter((writing) => accepts(writing, row, 0, index));
          among = afterFirst[index];
          count = among.length;
        }
        let kept = 0;
        for (let at = 0; at < count; at++) {
          const writing = among[at] as Writing;
          if (accepts(writing, row, place, index) && this.hasRoom(writing, row, place)) left[kept++] = writing;
        }
        if (kept === 0) return 0;
        [among, count] = [left, kept];
      }
    }
    return count;
  }

  /** In any order, an item may be drawn only as often as the row has it. */
  private hasRoom({ lineup: { labels }, order }: Writing, row: readonly Item[], place: number): boolean {
    if (order !== 'any') return true;
    const item = labels[(this.drawn[place] as number) % labels.length];
    let times = 0;
    for (let at = 0; at < place; at++) if (labels[(this.drawn[at] as number) % labels.length] === item) times++;
    return times === 0 || times < row.filter((other) => other === item).length;
  }
}
