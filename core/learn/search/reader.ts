import type { Group } from '../../model/mixing';
import { DigitGroup } from '../../schemes/parts/digit-group';

/** Gives the first digest of each round. */
export type FirstDigests = (index: number) => Int32Array | undefined;

/** One way to take a number from each round's digest. A number is read once, for all the candidates that use it. */
export class Reader {
  private readonly numbers: DigitGroup[] = [];
  /** By round, whether the first number was skipped. */
  readonly skipped: boolean[] = [];
  private digests: FirstDigests = () => undefined;
  private count = 0;

  constructor(
    readonly group: Group,
    private readonly digestDigits: number,
  ) {}

  begin(digests: FirstDigests): this {
    this.digests = digests;
    this.count = 0;
    return this;
  }

  /** That round's first number that is not skipped. Rounds must first be asked for in order. */
  at(index: number): DigitGroup {
    if (index < this.count) return this.numbers[index] as DigitGroup;
    const number = this.numbers[index] ?? new DigitGroup(this.group, this.digestDigits);
    this.numbers[index] = number;
    this.count++;
    const words = this.digests(index);
    const last = this.digestDigits - number.digits;
    let at = number.start;
    while (words && at <= last && !number.read(words, at)) at += number.digits;
    this.skipped[index] = at > number.start;
    return number;
  }
}
