import type { WorkingStep } from '../../model/audit';
import type { Stage } from '../../model/mixing';
import { wordsToHex, writeDigest } from './bytes';
import { HASHES, hasherFor, type MessageHasher } from './hashes';
import { bind, fill, fillInto, type Inputs, isVariable, longest, type Part, stepOf, type Variable } from './template';

const followsBlock = (parts: readonly Part[]): boolean => parts.some((part) => isVariable(part) && part.followsBlock);

/** One use of a hash with one pair of seeds filled in. */
export class BoundStage {
  private readonly head: Uint8Array;
  private readonly tail: readonly Part[];
  private readonly keyVaries: boolean;
  private readonly keyFollowsBlock: boolean;
  private hasher: MessageHasher | undefined;
  private keyedNonce = 0;
  private keyedBlock = 0;

  static of(stage: Stage, inputs: Inputs, first?: BoundStage): BoundStage | undefined {
    const earlier = first && ((asBytes: boolean): Variable => first.asPart(asBytes));
    const message = bind(stage.message, inputs, earlier);
    if (stage.key === undefined) return message && new BoundStage(stage, undefined, message);
    const key = bind(stage.key, inputs, earlier);
    return key && message && new BoundStage(stage, key, message);
  }

  private constructor(
    private readonly stage: Stage,
    private readonly key: readonly Part[] | undefined,
    private readonly message: readonly Part[],
  ) {
    const firstVariable = message.findIndex(isVariable);
    const split = firstVariable < 0 ? message.length : firstVariable;
    this.head = fill(message.slice(0, split), 0, 0);
    this.tail = message.slice(split);
    this.keyVaries = key?.some(isVariable) ?? false;
    this.keyFollowsBlock = followsBlock(key ?? []);
  }

  /** The words are overwritten by the next call. */
  at(nonce: number, block: number): Int32Array {
    const hasNewKey =
      this.keyVaries && (nonce !== this.keyedNonce || (this.keyFollowsBlock && block !== this.keyedBlock));
    if (!this.hasher || hasNewKey) {
      this.hasher = hasherFor(this.stage.hash, this.key && fill(this.key, nonce, block), this.head, longest(this.tail));
      this.keyedNonce = nonce;
      this.keyedBlock = block;
    }
    const { hasher } = this;
    return hasher.digest(fillInto(hasher.tail, hasher.tailStart, this.tail, nonce, block));
  }

  messageAt(nonce: number, block: number): Uint8Array {
    return fill(this.message, nonce, block);
  }

  get followsBlock(): boolean {
    return this.keyFollowsBlock || followsBlock(this.tail);
  }

  /** Adds one digest's lines to the working. A key that stays the same is shown with the round's first alone. */
  show(nonce: number, block: number, isFirst: boolean, steps: WorkingStep[]): void {
    const { stage, key } = this;
    const { name, hmacName } = HASHES[stage.hash];
    if (key && (isFirst || this.keyFollowsBlock)) steps.push(stepOf('key', stage.key ?? '', fill(key, nonce, block)));
    steps.push(stepOf('message', stage.message, this.messageAt(nonce, block)), {
      step: 'digest',
      value: wordsToHex(this.at(nonce, block)),
      algorithm: key ? hmacName : name,
    });
  }

  private asPart(asBytes: boolean): Variable {
    return {
      longest: 2 * HASHES[this.stage.hash].hash.outputLen,
      followsBlock: this.followsBlock,
      write: (out, at, nonce, block) => writeDigest(out, at, this.at(nonce, block), asBytes),
    };
  }
}
