import type { WorkingStep } from '../../model/audit';
import type { Source } from '../../model/mixing';
import { allocate, wordsToHex, writeDigest } from './bytes';
import { generatorOf, seedShown } from './generators';
import { HASHES, hasherFor } from './hashes';
import { BoundStage } from './stage';
import type { Inputs } from './template';

/** A generator's outputs are handed on so many at a time, as if they were a digest. */
const GENERATED_WORDS = 8;

/** The digests of one pair of seeds, by nonce and by their number in the round, from 0. */
export class Digests {
  /** A round has more than one digest. */
  readonly goesOn: boolean;
  private readonly firstBlock: number;
  /** Each digest is worked out from the one before, so the latest is kept. */
  private readonly isChained: boolean;
  private latest: { nonce: number; index: number; words: Int32Array; step(): Int32Array } | undefined;

  static of(source: Source, inputs: Inputs): Digests | undefined {
    const first = source.first && BoundStage.of(source.first, inputs);
    const stage = BoundStage.of(source, inputs, first);
    return stage && new Digests(source, stage, first);
  }

  private constructor(
    private readonly source: Source,
    private readonly stage: BoundStage,
    private readonly first: BoundStage | undefined,
  ) {
    this.firstBlock = source.firstBlock ?? 0;
    this.isChained = source.generator !== undefined || source.next !== undefined;
    this.goesOn = this.isChained || stage.followsBlock;
  }

  /** The words are overwritten by the next call. */
  at(nonce: number, index: number): Int32Array {
    if (!this.isChained) return this.stage.at(nonce, this.firstBlock + index);
    if (!this.latest || this.latest.nonce !== nonce || this.latest.index > index) {
      const step = this.chain(nonce);
      this.latest = { nonce, index: 0, words: step(), step };
    }
    const { latest } = this;
    for (; latest.index < index; latest.index++) latest.words = latest.step();
    return latest.words;
  }

  /** Adds one digest's lines to the working. */
  show(nonce: number, index: number, isFirst: boolean, steps: WorkingStep[]): void {
    const { source, first } = this;
    const block = this.firstBlock + (this.isChained ? 0 : index);
    if (isFirst || first?.followsBlock) first?.show(nonce, block, isFirst, steps);
    const { generator, next, hash } = source;
    const hashes = generator?.seed !== 'message';
    if (hashes && (isFirst || !this.isChained)) this.stage.show(nonce, block, isFirst, steps);
    if (generator && isFirst) {
      const value = seedShown(generator, this.stage.at(nonce, block), () => this.stage.messageAt(nonce, block));
      steps.push({ step: 'generator-seed', value, algorithm: generator.name });
    }
    const value = wordsToHex(this.at(nonce, index));
    if (generator) steps.push({ step: 'outputs', value: value.replace(/.{8}(?!$)/g, '$& ') });
    else if (next && next !== 'same' && index > 0)
      steps.push({ step: 'digest', value, algorithm: HASHES[hash].name, detail: 'of the digest before' });
  }

  /** Gives a round's digests one after another. */
  private chain(nonce: number): () => Int32Array {
    const { generator, next, hash } = this.source;
    const digest = this.stage.at(nonce, this.firstBlock).slice();
    if (generator) {
      const output = generatorOf(generator, digest, () => this.stage.messageAt(nonce, this.firstBlock));
      const words = new Int32Array(GENERATED_WORDS);
      return () => {
        for (let index = 0; index < GENERATED_WORDS; index++) words[index] = output();
        return words;
      };
    }
    if (next === 'same') return () => digest;
    const hasher = hasherFor(hash, undefined, allocate(0), 2 * digest.byteLength);
    let last: Int32Array | undefined;
    return () => {
      last = last ? hasher.digest(writeDigest(hasher.tail, 0, last, next === 'rehash-bytes')) : digest;
      return last;
    };
  }
}
