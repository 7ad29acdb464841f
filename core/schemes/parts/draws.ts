import type { WorkingStep } from '../../model/audit';
import type { Mixing } from '../../model/recipe';
import type { Params } from '../../model/values';
import { wordsToHex } from './bytes';
import { Digests, mentions } from './digests';
import type { Source } from './game';
import type { Inputs } from './template';

export const WORD_RANGE = 2 ** 32;

/** floor(word × range / 2^32). The product does not fit a double, so it is taken in two halves. */
export function scale(word: number, range: number): number {
  if (range > WORD_RANGE) return Number((BigInt(word) * BigInt(range)) >> 32n);
  return Math.floor(((word >>> 16) * range + Math.floor(((word & 0xffff) * range) / 0x10000)) / 0x10000);
}

const NO_WORDS = new Int32Array(0);

/** The random numbers of one server seed, a round at a time. */
export class Draws implements Source {
  failed = false;
  steps: WorkingStep[] | undefined = undefined;
  /** The last word that a draw used. */
  word = 0;
  clientSeed = '';
  nonce = 0;
  private inputs: Inputs | undefined = undefined;
  private digests: Digests | undefined = undefined;
  private words: Int32Array = NO_WORDS;
  private used = 0;
  private blocks = 0;
  private readonly method: Mixing['draw'];
  private readonly block: NonNullable<Mixing['block']>;
  private readonly firstBlock: number;
  private readonly countsBlocks: boolean;
  private readonly countsRounds: boolean;

  constructor(
    private readonly mixing: Mixing,
    readonly serverSeed: string,
    private readonly defaultSalt?: string,
  ) {
    this.method = mixing.draw;
    this.block = mixing.block ?? 'stream';
    this.firstBlock = mixing.firstBlock ?? 0;
    this.countsBlocks = mentions(mixing, '{block}');
    this.countsRounds = mentions(mixing, '{nonce}');
  }

  begin(client: string, nonce: number, params: Params | undefined): boolean {
    const salt = params?.salt ?? this.defaultSalt;
    const drand = params?.drandSignature;
    const text = params?.nonce;
    const { inputs } = this;
    if (
      !inputs ||
      inputs.client !== client ||
      inputs.salt !== salt ||
      inputs.drand !== drand ||
      inputs.nonce !== text
    ) {
      this.inputs = { server: this.serverSeed, client, salt, drand, nonce: text };
      this.digests = Digests.of(this.mixing, this.inputs);
      this.clientSeed = client;
    }
    this.nonce = nonce;
    this.blocks = 0;
    this.used = this.words.length;
    this.failed = false;
    return this.digests !== undefined && (!this.countsRounds || (Number.isSafeInteger(nonce) && nonce >= 0));
  }

  /** A whole number from 0 to `range` − 1. A shuffle names the place that it is drawing for. */
  below(range: number, place: number = this.blocks): number {
    if (this.block !== 'stream') this.load(this.block === 'per-place' ? place : this.blocks);
    let word = this.nextWord();
    if (this.method === 'reject') {
      if (range > WORD_RANGE) this.failed = true;
      // The first test spares nearly every draw the slow remainder.
      while (!this.failed && word >= WORD_RANGE - range && word >= WORD_RANGE - (WORD_RANGE % range)) {
        word = this.nextWord();
      }
    }
    this.word = word;
    if (this.method === 'scale') return scale(word, range);
    if (this.method !== 'scale-inclusive') return word - Math.floor(word / range) * range;
    // A word exactly on a boundary belongs to the lower side.
    return scale(word, range) - (word > 0 && Math.imul(word, range) === 0 ? 1 : 0);
  }

  /** Adds the last draw's integer to the working, and its fraction where it is scaled. */
  showWord(): void {
    if (!this.steps) return;
    this.steps.push({ step: 'integer', value: String(this.word) });
    if (this.method === 'scale') this.steps.push({ step: 'fraction', value: (this.word / WORD_RANGE).toFixed(10) });
  }

  /** The round's latest digest in hex, or its first if nothing has been drawn. */
  digestHex(): string {
    if (this.blocks === 0) this.load(0);
    return wordsToHex(this.words);
  }

  nextWord(): number {
    if (this.used === this.words.length) {
      if (this.block === 'stream' || this.blocks === 0) this.load(this.blocks);
      else this.failed = true;
    }
    return this.failed ? 0 : (this.words[this.used++] as number) >>> 0;
  }

  private load(block: number): void {
    const { digests } = this;
    if (!digests || (this.blocks > 0 && !this.countsBlocks)) {
      this.failed = true;
      return;
    }
    if (this.steps) digests.show(this.nonce, this.firstBlock + block, this.steps);
    this.words = digests.at(this.nonce, this.firstBlock + block);
    this.used = 0;
    this.blocks++;
  }
}
