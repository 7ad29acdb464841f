import type { WorkingStep } from '../../model/audit';
import type { Mixing } from '../../model/recipe';
import { wordsToHex } from './bytes';
import { SHA2 } from './compressor';
import { Hasher } from './hasher';
import { bind, fill, fillInto, type Inputs, isCounter, longest, type Part, stepOf } from './template';

export function mentions({ key = '', message }: Mixing, placeholder: `{${string}}`): boolean {
  return key.includes(placeholder) || message.includes(placeholder);
}

/** The digests of one pair of seeds, by nonce and block. */
export class Digests {
  private readonly head: Uint8Array;
  private readonly tail: readonly Part[];
  private readonly keyCounts: boolean;
  private hasher: Hasher;

  static of(mixing: Mixing, inputs: Inputs): Digests | undefined {
    const message = bind(mixing.message, inputs);
    if (mixing.key === undefined) return message && new Digests(mixing, undefined, message);
    const key = bind(mixing.key, inputs);
    return key && message && new Digests(mixing, key, message);
  }

  private constructor(
    private readonly mixing: Mixing,
    private readonly key: readonly Part[] | undefined,
    private readonly message: readonly Part[],
  ) {
    const firstCounter = message.findIndex(isCounter);
    const split = firstCounter < 0 ? message.length : firstCounter;
    this.head = fill(message.slice(0, split), 0, 0);
    this.tail = message.slice(split);
    this.keyCounts = key?.some(isCounter) ?? false;
    this.hasher = this.keyed(0, 0);
  }

  /** The words are overwritten by the next call. */
  at(nonce: number, block: number): Int32Array {
    if (this.keyCounts) this.hasher = this.keyed(nonce, block);
    const { hasher } = this;
    return hasher.digest(fillInto(hasher.tail, hasher.tailStart, this.tail, nonce, block));
  }

  /** Adds one digest's lines to the working. */
  show(nonce: number, block: number, steps: WorkingStep[]): void {
    const { mixing, key } = this;
    const hash = SHA2[mixing.hash];
    if (key && (this.keyCounts || !steps.some(({ step }) => step === 'key'))) {
      steps.push(stepOf('key', mixing.key ?? '', fill(key, nonce, block)));
    }
    steps.push(stepOf('message', mixing.message, fill(this.message, nonce, block)), {
      step: 'digest',
      value: wordsToHex(this.at(nonce, block)),
      algorithm: key ? hash.hmacName : hash.name,
    });
  }

  private keyed(nonce: number, block: number): Hasher {
    return new Hasher(SHA2[this.mixing.hash], this.key && fill(this.key, nonce, block), this.head, longest(this.tail));
  }
}
