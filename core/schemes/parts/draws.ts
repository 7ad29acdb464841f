import type { WorkingStep } from '../../model/audit';
import { type Source as DigestSource, type Mixing, uses } from '../../model/mixing';
import type { Params } from '../../model/values';
import { wordsToHex } from './bytes';
import { Digests } from './digests';
import { DigitGroup, SKIP } from './digit-group';
import type { Source } from './game';
import { HASHES } from './hashes';
import type { Inputs } from './template';

const NO_WORDS = new Int32Array(0);
/** A rule that skips so many numbers running, such as one with a range above its span, gives no result. */
const MOST_SKIPS = 256;

/** The length of a source's digests, in hex digits. */
export const digitsOf = ({ hash, generator }: DigestSource): number =>
  generator ? 64 : 2 * HASHES[hash].hash.outputLen;

/** What a round's draws are read from. A search gives digests that its candidates share. */
export type RoundDigests = Pick<Digests, 'at' | 'goesOn'> & Partial<Pick<Digests, 'show'>>;

export const inputsOf = (server: string, client: string, params: Params | undefined, salt?: string): Inputs => ({
  server,
  client,
  salt: params?.salt ?? salt,
  drand: params?.drandSignature,
  nonce: params?.nonce,
});

/** The random numbers of one server seed, a round at a time. */
export class Draws implements Source {
  failed = false;
  skipped = false;
  /** The round's first number that was passed over, if it `skipped` one. */
  firstSkipped = 0;
  steps: WorkingStep[] | undefined = undefined;
  /** The last number that was read. */
  readonly number: DigitGroup;
  /** Draws keep the order of the numbers, as remainders do not. */
  readonly scales: boolean;
  /** The groups read in all rounds, by which a search counts its work. */
  reads = 0;
  clientSeed = '';
  nonce = 0;
  private inputs: Inputs | undefined = undefined;
  private digests: RoundDigests | undefined = undefined;
  private words: Int32Array = NO_WORDS;
  /** The digits of `words` that have been read, and the digests that the round has taken. */
  private used = 0;
  private blocks = 0;
  /** The number of the digest in `words`. */
  private loaded = 0;
  /** For `divide`: what is left of the last number, and how many values that can have. */
  private quotient = 0n;
  private quotientSpan = 0n;
  private readonly takesEach: boolean;
  private readonly method: Mixing['draw'];
  private readonly block: NonNullable<Mixing['block']>;
  private countsRounds: boolean | undefined = undefined;

  constructor(
    private readonly mixing: Mixing,
    readonly serverSeed: string,
    private readonly defaultSalt?: string,
  ) {
    this.method = mixing.draw;
    this.scales = mixing.draw.startsWith('scale');
    this.block = mixing.block ?? 'stream';
    this.takesEach = this.block === 'per-draw' || this.block === 'per-place';
    this.number = new DigitGroup(mixing.group ?? {}, digitsOf(mixing));
  }

  begin(client: string, nonce: number, params: Params | undefined): boolean {
    const { inputs } = this;
    if (
      !inputs ||
      inputs.client !== client ||
      inputs.salt !== (params?.salt ?? this.defaultSalt) ||
      inputs.drand !== params?.drandSignature ||
      inputs.nonce !== params?.nonce
    ) {
      this.inputs = inputsOf(this.serverSeed, client, params, this.defaultSalt);
      this.digests = Digests.of(this.mixing, this.inputs);
      this.clientSeed = client;
    }
    this.beginWith(this.digests, nonce);
    if (this.digests === undefined) return false;
    if (Number.isSafeInteger(nonce) && nonce >= 0) return true;
    this.countsRounds ??= uses(this.mixing, 'nonce');
    return !this.countsRounds;
  }

  beginWith(digests: RoundDigests | undefined, nonce: number): void {
    this.digests = digests;
    this.nonce = nonce;
    this.blocks = 0;
    this.words = NO_WORDS;
    this.failed = false;
    this.skipped = false;
    this.quotientSpan = 0n;
  }

  /** Comes before each row of a round that has several. */
  beginRow(): void {
    if (this.block !== 'per-row') return;
    this.load(this.blocks);
    this.quotientSpan = 0n;
  }

  /** A whole number from 0 to `range` − 1. A shuffle names the place that it is drawing for. */
  below(range: number, place: number = this.blocks): number {
    this.beginDraw(place);
    if (this.method === 'divide') return this.divide(BigInt(range));
    for (let skips = 0; skips < MOST_SKIPS && !this.failed; skips++) {
      const drawn = this.next().draw(this.method, range);
      if (drawn !== SKIP) return drawn;
      this.skip();
    }
    this.failed = true;
    return 0;
  }

  /** A number to sort the item at that place by. */
  sortKey(place: number): number {
    this.beginDraw(place);
    return this.next().value;
  }

  /** Reads the next group that is not to be skipped. */
  next(): DigitGroup {
    const { number } = this;
    for (let skips = 0; skips < MOST_SKIPS; skips++) {
      if (this.used + number.digits > 8 * this.words.length) {
        if (this.block === 'stream' || this.blocks === 0) this.load(this.blocks);
        if (this.failed || this.used + number.digits > 8 * this.words.length) break;
      }
      this.used += number.digits;
      this.reads++;
      if (number.read(this.words, this.used - number.digits)) return number;
      this.skip();
    }
    this.failed = true;
    return number;
  }

  /** Adds the last draw's integer to the working, and its fraction where it is scaled. */
  showWord(isScaled: boolean = this.scales): void {
    const { number, steps, mixing } = this;
    if (!steps) return;
    this.showNumber('integer');
    if (mixing.group?.modulo)
      steps.push({ step: 'remainder', value: String(number.value), detail: `by ${mixing.group.modulo}` });
    if (isScaled) steps.push({ step: 'fraction', value: number.fraction.toFixed(10) });
  }

  /** The round's latest digest in hex, or its first if nothing has been drawn. */
  digestHex(): string {
    if (this.blocks === 0) this.load(0);
    return wordsToHex(this.words);
  }

  private skip(): void {
    if (!this.skipped) this.firstSkipped = this.number.value;
    this.skipped = true;
    if (this.steps) this.showNumber('skipped');
  }

  private showNumber(step: 'integer' | 'skipped'): void {
    const { hex } = this.number;
    // A digest's first word is plain to see.
    const isFirstWord = step === 'integer' && !this.skipped && !this.mixing.group;
    this.steps?.push({ step, value: String(BigInt(`0x${hex}`)), ...(!isFirstWord && { detail: `hex ${hex}` }) });
  }

  private beginDraw(place: number): void {
    if (this.takesEach) this.load(this.block === 'per-place' ? place : this.blocks);
    else if (this.block === 'group-at-place') this.moveTo(place);
  }

  /** Goes to the group with that number, as `bytes[i]` does. */
  private moveTo(place: number): void {
    const { digits, start } = this.number;
    const groups = Math.max(1, Math.floor((digitsOf(this.mixing) - start) / digits));
    const block = Math.floor(place / groups);
    if (this.blocks === 0 || block !== this.loaded) this.load(block);
    this.used = start + (place % groups) * digits;
  }

  /** Takes one number apart by remainders, and goes on to the next when too little of it is left. */
  private divide(range: bigint): number {
    if (this.quotientSpan < range) {
      const number = this.next();
      if (this.failed) return 0;
      this.quotient = number.exactly;
      this.quotientSpan = BigInt(number.span);
    }
    const drawn = this.quotient % range;
    this.quotient /= range;
    this.quotientSpan /= range;
    return Number(drawn);
  }

  private load(block: number): void {
    const { digests } = this;
    if (!digests || ((this.blocks > 0 || (block > 0 && !this.takesEach)) && !digests.goesOn)) {
      this.failed = true;
      return;
    }
    if (this.steps) digests.show?.(this.nonce, block, this.blocks === 0, this.steps);
    this.words = digests.at(this.nonce, block);
    this.used = this.number.start;
    this.loaded = block;
    this.blocks++;
  }
}
