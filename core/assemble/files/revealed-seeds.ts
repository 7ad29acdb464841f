import { commitmentsOf } from '../../schemes/commitments';

/** Seeds past this many are not kept for joining, which bounds the memory that a long file takes. */
const MAX_REMEMBERED = 100_000;

/** The seeds met so far, to be found by their hash. None is hashed until one is looked for. */
export class RevealedSeeds {
  readonly #byHash = new Map<string, string>();
  readonly #used = new Set<string>();
  #unhashed: string[] = [];
  #count = 0;

  add(seed: string, always = false): void {
    // A copy, since a piece of a string keeps the whole of it in memory.
    if (this.#count++ < MAX_REMEMBERED || always) this.#unhashed.push(structuredClone(seed));
  }

  opening(commitment: string): string | undefined {
    for (const seed of this.#unhashed) for (const hash of commitmentsOf(seed)) this.#byHash.set(hash, seed);
    this.#unhashed = [];
    const seed = this.#byHash.get(commitment);
    if (seed !== undefined) this.#used.add(seed);
    return seed;
  }

  /** Whether it has opened a commitment that came without its seed. */
  wasUsed(seed: string | undefined): boolean {
    return seed !== undefined && this.#used.has(seed);
  }
}
