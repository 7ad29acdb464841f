import type { Sample } from '../../model/evidence';
import type { Group, Mixing } from '../../model/mixing';
import type { Arrangement, Draft, Recipe } from '../../model/recipe';
import { curveSteps, heightOf } from '../../schemes/arrangements/multiplier';
import { DigitGroup, SKIP } from '../../schemes/parts/digit-group';
import { digitsOf } from '../../schemes/parts/draws';
import { numberOf, resolve } from '../../schemes/parts/values';
import { curvesFor, curveWriting, LEAST_PAYOUT, withRareRounds } from './curves';
import { groupsFor } from './groups';
import { type Confirmed, confirmRules, type Matcher } from './matcher';
import { nameArrangements, numberArrangements } from './ranges';
import type { SharedDigests } from './shared-digests';
import type { Rated } from './sources';

const RAREST_SOURCE = 8;
/** A source and the way that it is read may be this rare together. */
const RAREST_RULE = 8;
/** No way of reading is rarer than this, so at this allowance all are tried. */
const EVERY_WAY = 12;

const METHODS: Rated<Mixing['draw']> = [
  ['scale', 0],
  ['mod', 0],
  ['round', 1],
  ['reject', 3],
  ['scale-to-top', 3],
  ['mod-float', 3],
];

/**
 * A candidate gains a round's bits where it holds and loses `MISS` where it does not, and is dropped below `−LIMIT`. So it
 * outlives one rigged round at the start, and a wrong one is gone after two rounds of dice or about five of a coin.
 */
const MISS = 4;
const LIMIT = 7;
/** With this score it goes to the judge's arithmetic. */
const ENOUGH = 48;

/** One draw brought into one range, with what it must give in each sample. */
interface Ranged {
  arrangement: Arrangement<'number'>;
  method: Mixing['draw'];
  rarity: number;
  ranges: number[];
  wanted: number[];
  bits: number;
}

/** One way to take a number from each sample's digest. */
class Reader {
  private readonly numbers: DigitGroup[] = [];
  private digests: SharedDigests | undefined;
  private count = 0;

  constructor(
    readonly group: Group,
    readonly rarity: number,
    private readonly digestDigits: number,
  ) {}

  begin(digests: SharedDigests): void {
    this.digests = digests;
    this.count = 0;
  }

  /** The first number of that sample. They must be asked for in order. */
  at(index: number): DigitGroup {
    if (index < this.count) return this.numbers[index] as DigitGroup;
    const number = this.numbers[index] ?? new DigitGroup(this.group, this.digestDigits);
    this.numbers[index] = number;
    this.count++;
    const words = this.digests?.of(index)?.at(0, 0);
    const last = this.digestDigits - number.digits;
    for (let at = number.start; words && at <= last && !number.read(words, at); ) at += number.digits;
    return number;
  }
}

/** Whether this way of drawing can differ, on such numbers, from the commoner ones. */
function isDistinct(method: Mixing['draw'], { span }: DigitGroup, range: number): boolean {
  if (method === 'mod-float') return span > 2 ** 53;
  if (method === 'scale-to-top') return span < 2 ** 32;
  if (method === 'reject') return span <= 2 ** 40 && span % range !== 0 && span > range;
  return method === 'mod' ? span >= range : span <= 2 ** 64 && span * 4 >= range;
}

class NumberMatcher implements Matcher {
  readonly isLong = false;
  readonly rarest = RAREST_SOURCE;
  readonly roundBits: number;
  readonly usualNames: string[];
  tried = 0;
  private readonly ranged: Ranged[];
  private readonly curves: Rated<Arrangement<'curve'>>[];
  /** The results as multipliers, and in steps of their last decimal place. */
  private readonly multipliers: number[];
  private readonly steps: number[];
  private readonly readers = new Map<number, { reader: Reader; ranged: Ranged[] }[]>();

  constructor(
    readonly samples: readonly Sample[],
    arrangements: Rated<Arrangement<'number'>>,
    writing: ReturnType<typeof curveWriting>,
  ) {
    this.ranged = arrangements
      .flatMap(([arrangement, rarity]) =>
        METHODS.map(([method, more]) => rangedOf(samples, arrangement, method, rarity + more + (writing ? 1 : 0))),
      )
      .sort((a, b) => a.rarity - b.rarity);
    this.curves = writing ? [false, true].map((inverse) => curvesFor(writing, inverse)) : [];
    const unit = 10 ** (writing?.decimals ?? 2);
    this.multipliers = samples.map(({ outcome }) => numberOf(outcome) / (writing?.inSteps ? unit : 1));
    this.steps = this.multipliers.map((value) => Math.round(value * unit));
    const curveBits = this.multipliers.map((value) => (value <= 1 ? 3 : Math.log2(unit * value * (value + 1 / unit))));
    const [likeliest] = this.ranged;
    this.roundBits = writing ? curveBits.reduce((sum, bits) => sum + bits) / samples.length : (likeliest?.bits ?? 1);
    this.usualNames = usualNames(writing ? undefined : likeliest?.ranges[0]);
  }

  match(digests: SharedDigests, rarity: number): Draft[] {
    if (!digests.of(0)) return [];
    const allowance = Math.max(0, RAREST_RULE - rarity);
    const drafts = this.within(digests, allowance);
    // These are likely the right digests, so the rarer ways are tried too: one may fit better, or be a rival.
    return drafts.length > 0 ? this.within(digests, EVERY_WAY) : drafts;
  }

  confirm(recipes: readonly Recipe[]): Confirmed | undefined {
    return confirmRules(this.samples, recipes);
  }

  private within(digests: SharedDigests, allowance: number): Draft[] {
    const found: [Draft, number][] = [];
    for (const { reader, ranged } of this.readersFor(digitsOf(digests.source))) {
      const left = allowance - reader.rarity;
      if (left < 0) break;
      reader.begin(digests);
      const add = (draw: Mixing['draw'], arrangement: Arrangement, rarity: number): unknown => {
        const group = Object.keys(reader.group).length > 0 ? reader.group : undefined;
        return found.push([{ ...digests.source, group, draw, arrangement }, reader.rarity + rarity]);
      };
      for (const candidate of ranged) {
        if (candidate.rarity > left) break;
        this.tried++;
        if (this.givesNumbers(reader, candidate)) add(candidate.method, candidate.arrangement, candidate.rarity);
      }
      for (const curves of this.curves) {
        const isNear = this.climbsAlike(reader, curves);
        for (const [curve, rarity] of curves) {
          if (rarity > left) break;
          this.tried++;
          const busts = isNear ? this.bustsUnder(reader, curve) : undefined;
          if (busts) for (const whole of withRareRounds(curve, this.multipliers, busts)) add('scale', whole, rarity);
        }
      }
    }
    return found.sort((a, b) => a[1] - b[1]).map(([draft]) => draft);
  }

  private givesNumbers(reader: Reader, { method, ranges, wanted, bits }: Ranged): boolean {
    let score = 0;
    for (let index = 0; index < wanted.length && score < ENOUGH; index++) {
      const drawn = reader.at(index).draw(method, ranges[index] as number);
      if (drawn !== SKIP) score += drawn === wanted[index] ? bits : -MISS;
      if (score < -LIMIT) return false;
    }
    return score >= Math.min(ENOUGH, (bits * wanted.length) / 2);
  }

  /** Whether the results rise with this number as some curve's would. If not, all are dropped at once. */
  private climbsAlike(reader: Reader, curves: Rated<Arrangement<'curve'>>): boolean {
    const [curve] = curves[0] ?? [];
    let [misses, compared] = [0, 0];
    for (let index = 0; curve && index < this.steps.length && compared < 6; index++) {
      const [number, value] = [reader.at(index), this.multipliers[index] as number];
      if (value <= 1) continue;
      const payout = value * (1 - heightOf(curve, number));
      compared++;
      if ((payout < LEAST_PAYOUT || payout > 1.02) && ++misses > 1) return false;
    }
    return compared > misses;
  }

  /** The busts that the curve leaves unexplained, if it gives the other results. */
  private bustsUnder(reader: Reader, curve: Arrangement<'curve'>): number[] | undefined {
    const busts: number[] = [];
    let [score, held] = [0, 0];
    for (const [index, value] of this.multipliers.entries()) {
      const holds = curveSteps(curve, reader.at(index)) === this.steps[index];
      if (value > 1) score += holds ? MISS : -MISS;
      else if (!holds && Number.isInteger(value)) busts.push(value);
      held += Number(holds);
      if (score < -LIMIT) return undefined;
    }
    return held * 3 >= (this.steps.length - busts.length) * 2 ? busts : undefined;
  }

  private readersFor(digestDigits: number): { reader: Reader; ranged: Ranged[] }[] {
    const readers =
      this.readers.get(digestDigits) ??
      groupsFor(digestDigits).map(([group, rarity]) => {
        const number = new DigitGroup(group, digestDigits);
        const ranged = this.ranged.filter(({ method, ranges }) => isDistinct(method, number, ranges[0] ?? 0));
        return { reader: new Reader(group, rarity, digestDigits), ranged };
      });
    this.readers.set(digestDigits, readers);
    return readers;
  }
}

function rangedOf(
  samples: readonly Sample[],
  arrangement: Arrangement<'number'>,
  method: Mixing['draw'],
  rarity: number,
): Ranged {
  const { range, from = 0, decimals = 0, names } = arrangement;
  const ranges = samples.map(({ params }) => resolve(range, params, Number.MAX_SAFE_INTEGER) ?? 2);
  const wanted = samples.map(({ outcome }) =>
    names ? names.indexOf(String(outcome)) : Math.round(numberOf(outcome) * 10 ** decimals) - from,
  );
  return { arrangement, method, rarity, ranges, wanted, bits: Math.log2(Math.min(...ranges)) };
}

function usualNames(range: number | undefined): string[] {
  if (range === undefined) return ['limbo', 'crash'];
  if (range === 2) return ['coinflip', 'flip', 'coin'];
  return range > 6 && range < 100 ? ['roulette', 'wheel'] : ['dice', 'roll'];
}

/** For rounds that each give one number or one word. */
export function numberMatcher(all: readonly Sample[]): Matcher | undefined {
  const singles = all.filter(({ outcome }) => outcome !== undefined && typeof outcome !== 'object');
  const numbers = singles.filter(({ outcome }) => numberOf(outcome) >= 0);
  const isNumeric = numbers.length * 2 > singles.length;
  const samples = isNumeric ? numbers : singles;
  if (samples.length === 0) return undefined;
  const arrangements = isNumeric ? numberArrangements(samples) : nameArrangements(samples);
  const writing = isNumeric ? curveWriting(samples.map(({ outcome }) => numberOf(outcome))) : undefined;
  return arrangements.length > 0 || writing ? new NumberMatcher(samples, arrangements, writing) : undefined;
}
