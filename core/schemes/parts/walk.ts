import { hexToBytes } from '@noble/hashes/utils.js';
import { readWords, wordsToHex } from './bytes';
import type { Link } from './links';

/** The longest walk. Stake's chain and bustabit's second are half as long, and its third is about 4 million rounds in. */
export const MAX_LINKS = 20_000_000;

const LINKS_PER_PAUSE = 2 ** 16;
const LINKS_PER_CHECKPOINT = 2 ** 10;
const MAX_CHECKPOINTS = 2 ** 16;
const SIEVE_SIZE = 2 ** 20;

/** Hashing `hash`, `links` times, has been seen to give `end`. */
export interface Checkpoint {
  readonly hash: string;
  readonly links: number;
  readonly end: string;
}

/** Walks one kind of chain, and remembers the way, so that the rounds of a chain cost one long walk between them. */
export class Walker {
  private readonly checkpoints = new Map<string, Checkpoint>();
  /** Marks the first bits of every checkpoint, so that most links need no look-up. */
  private sieve: Uint8Array | undefined;

  constructor(private readonly newLink: () => Link) {}

  remember(checkpoint: Checkpoint): void {
    if (!this.sieve || this.checkpoints.size >= MAX_CHECKPOINTS) {
      this.checkpoints.clear();
      this.sieve = new Uint8Array(SIEVE_SIZE);
    }
    this.checkpoints.set(checkpoint.hash, checkpoint);
    this.sieve[sieveIndex(checkpoint.hash)] = 1;
  }

  /**
   * Hashes `start` until it becomes `target` or `most` links have been walked, and gives where it got to. Pauses now
   * and then with the count so far.
   */
  *walk(start: string, most: number, target?: string): Generator<number, Checkpoint> {
    const link = this.newLink();
    const passed: [hash: string, walked: number][] = [];
    const targetIndex = target ? sieveIndex(target) : -1;
    readWords(hexToBytes(start), link.words);
    let walked = 0;
    for (let pause = LINKS_PER_PAUSE; walked < most; ) {
      const hash = wordsToHex(link.words);
      if (hash === target) break;
      const known = this.checkpoints.get(hash);
      // A jump to some other end might pass over the target.
      if (known && known.links <= most - walked && (!target || known.end === target)) {
        readWords(hexToBytes(known.end), link.words);
        walked += known.links;
        continue;
      }
      if (!known && (walked === 0 || walked % LINKS_PER_CHECKPOINT === 0)) passed.push([hash, walked]);
      const stride = Math.min(most - walked, LINKS_PER_CHECKPOINT - (walked % LINKS_PER_CHECKPOINT));
      walked += this.advance(link, stride, targetIndex);
      if (walked >= pause) {
        pause = walked + LINKS_PER_PAUSE;
        yield walked;
      }
    }
    const end = wordsToHex(link.words);
    if (walked >= LINKS_PER_CHECKPOINT && (!target || end === target)) {
      for (const [hash, at] of passed) this.remember({ hash, links: walked - at, end });
    }
    return { hash: start, links: walked, end };
  }

  /** Takes `most` steps, or fewer on meeting what may be a checkpoint or the target. Gives how many. */
  private advance(link: Link, most: number, targetIndex: number): number {
    const { sieve } = this;
    for (let steps = 1; ; steps++) {
      link.advance();
      const index = (link.words[0] as number) >>> 12;
      if (steps === most || index === targetIndex || (sieve && sieve[index] === 1)) return steps;
    }
  }
}

function sieveIndex(hash: string): number {
  return Number.parseInt(hash.slice(0, 5), 16);
}

export function finish<T>(steps: Generator<unknown, T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
