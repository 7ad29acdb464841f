import type { Sample } from '../../model/evidence';
import type { GeneratorName, Group, Mixing } from '../../model/mixing';
import type { Arrangement, Draft, Recipe } from '../../model/recipe';
import { curveSteps, heightOf } from '../../schemes/arrangements/multiplier';
import { nameAt } from '../../schemes/arrangements/number';
import { DigitGroup, SKIP } from '../../schemes/parts/digit-group';
import { digitsOf } from '../../schemes/parts/draws';
import { numberOf, resolve } from '../../schemes/parts/values';
import { withBusts } from './busts';
import { curvesFor, curveWriting, LEAST_PAYOUT, withBounds } from './curves';
import { bestOf, type Finalist } from './finalists';
import { groupsFor } from './groups';
import { type Confirmed, confirmRules, type Matcher } from './matcher';
import { numberArrangements, stepsOf } from './ranges';
import { type FirstDigests, Reader } from './reader';
import type { SharedDigests } from './shared-digests';
import { cardArrangements } from './single-cards';
import type { Rated } from './sources';
import { wordArrangements } from './words';

const RAREST = 8;
const FEW_RESULTS = 3;
/** A wrong rule for a coin lives for several rounds, so such a search has time for fewer sources. */
const MOST_DIGESTS = 400_000;
/** No way of reading is rarer than this, so at this allowance all are tried. */
const EVERY_WAY = 12;
/** All the ways are about 2^this times as many as the usual ones. */
const EVERY_WAY_BITS = 6;

const METHODS: Rated<Mixing['draw']> = [
  ['scale', 0],
  ['mod', 0],
  ['high-bits', 0],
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
  /** Where several draws have one name: by draw, the first name that is the same. */
  named: ((drawn: number) => number) | undefined;
  bits: number;
}

/** A way to take a number, with the draws that can use it. */
interface Way {
  reader: Reader;
  rarity: number;
  ranged: Ranged[];
}

/** Whether this way of drawing can differ, on such numbers, from the commoner ones. */
function isDistinct(method: Mixing['draw'], group: Group, span: number, range: number): boolean {
  if (group.modulo && (method === 'mod' || method === 'reject') && span < 16 * range) return false;
  if (method === 'mod-float') return span > 2 ** 53;
  if (method === 'scale-to-top') return span < 2 ** 32;
  if (method === 'reject') return !group.below && span <= 2 ** 40 && span % range !== 0 && span > range;
  return method === 'mod' ? span >= range : span <= 2 ** 64 && span * 4 >= range;
}

class NumberMatcher implements Matcher {
  readonly isLong = false;
  readonly mostDigests = MOST_DIGESTS;
  readonly roundBits: number;
  readonly usualNames: string[];
  tried = 0;
  private readonly ranged: Ranged[];
  /** The curves of each direction, and how many of them are within each rarity. */
  private readonly curves: { curves: Rated<Arrangement<'curve'>>; upTo: number[] }[];
  /** The results as multipliers, and in steps of their last decimal place. */
  private readonly multipliers: number[];
  private readonly steps: number[];
  private readonly ways = new Map<number | GeneratorName, Way[]>();

  constructor(
    readonly samples: readonly Sample[],
    arrangements: Rated<Arrangement<'number'>>,
    writing: ReturnType<typeof curveWriting>,
    /** A source and the way that it is read may be this rare together. */
    readonly rarest: number,
  ) {
    this.ranged = arrangements
      .flatMap(([arrangement, rarity]) =>
        METHODS.map(([method, more]) => rangedOf(samples, arrangement, method, rarity + more + (writing ? 1 : 0))),
      )
      .sort((a, b) => a.rarity - b.rarity);
    this.curves = (writing ? [false, true].map((inverse) => curvesFor(writing, inverse)) : []).map((curves) => ({
      curves,
      upTo: Array.from({ length: EVERY_WAY }, (_, most) => curves.filter(([, rarity]) => rarity <= most).length),
    }));
    const unit = 10 ** (writing?.decimals ?? 2);
    this.multipliers = samples.map(({ outcome }) => numberOf(outcome) / (writing?.inSteps ? unit : 1));
    this.steps = this.multipliers.map((value) =>
      stepsOf(value, { decimals: writing?.decimals ?? 2, uncut: writing?.uncut }),
    );
    const curveBits = this.multipliers.map((value) => (value <= 1 ? 3 : Math.log2(unit * value * (value + 1 / unit))));
    const [likeliest] = this.ranged;
    this.roundBits = writing ? curveBits.reduce((sum, bits) => sum + bits) / samples.length : (likeliest?.bits ?? 1);
    this.usualNames = usualNames(writing ? undefined : likeliest?.ranges[0]);
  }

  match(shared: SharedDigests, rarity: number): Draft[] {
    if (!shared.of(0)) return [];
    const [digests, digits] = [(index: number) => shared.of(index)?.at(0, 0), digitsOf(shared.source)];
    const ways = this.waysFor(digits, shared.source.generator?.name);
    const allowance = this.rarest - rarity;
    if (this.within(digests, ways, allowance).length === 0) return [];
    // These are likely the right digests, so the rarer ways are tried too: one may fit better, or be a rival. They pay
    // for that themselves, so that a usual rule stays cheap.
    const { tried } = this;
    const finalists = bestOf(this.within(digests, ways, EVERY_WAY), digests, digits);
    this.tried = tried;
    return finalists.map(({ group, draw, arrangement, rarity: ofWay }) => ({
      ...shared.source,
      group: Object.keys(group).length > 0 ? group : undefined,
      draw,
      arrangement,
      searchBits: Math.floor(ofWay) > allowance ? EVERY_WAY_BITS : 0,
    }));
  }

  confirm(recipes: readonly Recipe[]): Confirmed | undefined {
    return confirmRules(this.samples, recipes);
  }

  private within(digests: FirstDigests, ways: readonly Way[], allowance: number): Finalist[] {
    const found: Finalist[] = [];
    for (const way of ways) {
      const left = allowance - way.rarity;
      if (left < 0) break;
      const reader = way.reader.begin(digests);
      for (const candidate of way.ranged) {
        if (candidate.rarity > left) break;
        this.tried++;
        if (this.givesNumbers(reader, candidate)) found.push(rangedFinalist(way, candidate));
      }
      for (const { curves, upTo } of this.curves) {
        const count = upTo[Math.min(left, upTo.length - 1)] as number;
        this.tried += count;
        if (this.climbsAlike(reader, curves)) found.push(...this.curveFinalists(way, curves.slice(0, count)));
      }
    }
    return found;
  }

  private curveFinalists({ reader, rarity }: Way, curves: Rated<Arrangement<'curve'>>): Finalist[] {
    const { group } = reader;
    return curves.flatMap(([curve, more]) => {
      // A curve that rises with the number is nearly always read from 13 digits.
      const isUsual = curve.inverse || group.digits === 13;
      return this.withRareRounds(reader, curve).map((arrangement) => ({
        group,
        draw: 'scale',
        arrangement,
        rarity: rarity + more + (isUsual ? 0 : 0.5) + (arrangement.bust ? 1 : 0),
        gives: (number) => curveSteps(arrangement, number),
        wanted: this.steps,
      }));
    });
  }

  /** The curve with what shows only in rare rounds, if it gives the others. */
  private withRareRounds(reader: Reader, curve: Arrangement<'curve'>): Arrangement<'curve'>[] {
    const busts = this.bustsUnder(reader, curve);
    if (!busts) return [];
    const shown = busts.map((index) => this.multipliers[index] as number);
    const countGiven = (busting: Arrangement<'curve'>): number =>
      busts.filter((index) => curveSteps(busting, reader.at(index)) === this.steps[index]).length;
    const bounded = withBounds(curve, this.multipliers);
    return [...bounded, ...bounded.flatMap((each) => withBusts(each, this.steps.length, shown, countGiven))];
  }

  private givesNumbers(reader: Reader, { method, ranges, wanted, named, bits }: Ranged): boolean {
    let [score, skips] = [0, 0];
    for (let index = 0; index < wanted.length && score < ENOUGH; index++) {
      const drawn = reader.at(index).draw(method, ranges[index] as number);
      if (drawn === SKIP) skips++;
      else score += (named ? named(drawn) : drawn) === wanted[index] ? bits : -MISS;
      if (score < -LIMIT) return false;
    }
    // Python's `randrange` skips up to half of its first numbers.
    return score > 0 && score >= Math.min(ENOUGH, (bits * (wanted.length - skips)) / 2);
  }

  /** Whether the results rise with this number as some curve's would. If not, all are dropped at once. */
  private climbsAlike(reader: Reader, curves: Rated<Arrangement<'curve'>>): boolean {
    const curve = curves[0]?.[0];
    let misses = 0;
    let compared = 0;
    for (let index = 0; curve && index < this.steps.length && compared < 6; index++) {
      const number = reader.at(index);
      const value = this.multipliers[index] as number;
      if (value <= 1) continue;
      const payout = value * (1 - heightOf(curve, number));
      compared++;
      if ((payout < LEAST_PAYOUT || payout > 1.02) && ++misses > 1) return false;
    }
    return compared > misses;
  }

  /** The places of the busts that the curve leaves unexplained, if it gives the other results. */
  private bustsUnder(reader: Reader, curve: Arrangement<'curve'>): number[] | undefined {
    const busts: number[] = [];
    let [score, held] = [0, 0];
    for (let index = 0; index < this.steps.length; index++) {
      const value = this.multipliers[index] as number;
      const holds = curveSteps(curve, reader.at(index)) === this.steps[index];
      if (value > 1) score += holds ? MISS : -MISS;
      else if (!holds && Number.isInteger(value)) busts.push(index);
      held += Number(holds);
      if (score < -LIMIT) return undefined;
    }
    return held * 3 >= (this.steps.length - busts.length) * 2 ? busts : undefined;
  }

  private waysFor(digestDigits: number, generator: GeneratorName | undefined): Way[] {
    // A generator's outputs are taken whole.
    const output: Rated<Group> = [[generator === 'python-53' ? { digits: 16 } : {}, 0]];
    const ways =
      this.ways.get(generator ?? digestDigits) ??
      (generator ? output : groupsFor(digestDigits)).map(([group, rarity]) => {
        const { span } = new DigitGroup(group, digestDigits);
        const ranged = this.ranged.filter(
          ({ method, ranges }) =>
            (method !== 'high-bits' || generator === 'python') && isDistinct(method, group, span, ranges[0] ?? 0),
        );
        return { reader: new Reader(group, digestDigits), rarity, ranged };
      });
    this.ways.set(generator ?? digestDigits, ways);
    return ways;
  }
}

function rangedOf(
  samples: readonly Sample[],
  arrangement: Arrangement<'number'>,
  method: Mixing['draw'],
  rarity: number,
): Ranged {
  const { range, from = 0, names, shares } = arrangement;
  const ranges = samples.map(({ params }) => resolve(range, params, Number.MAX_SAFE_INTEGER) ?? 2);
  const words = names?.map((name) => name.toLowerCase());
  const wanted = samples.map(({ outcome }) =>
    words ? words.indexOf(String(outcome).toLowerCase()) : stepsOf(numberOf(outcome), arrangement) - from,
  );
  const firsts = words?.map((word) => words.indexOf(word)) ?? [];
  const isWeighted = shares !== undefined || firsts.some((first, at) => first !== at);
  const named = isWeighted ? (drawn: number): number => firsts[nameAt(shares, drawn)] as number : undefined;
  return { arrangement, method, rarity, ranges, wanted, named, bits: isWeighted ? 1 : Math.log2(Math.min(...ranges)) };
}

function rangedFinalist({ reader, rarity }: Way, candidate: Ranged): Finalist {
  const { method: draw, arrangement, ranges, wanted, named } = candidate;
  const gives = (number: DigitGroup, index: number): number => {
    const drawn = number.draw(draw, ranges[index] as number);
    return named && drawn !== SKIP ? named(drawn) : drawn;
  };
  return { group: reader.group, draw, arrangement, rarity: rarity + candidate.rarity, gives, wanted };
}

function usualNames(range: number | undefined): string[] {
  if (range === undefined) return ['limbo', 'crash'];
  if (range === 2) return ['coinflip', 'flip', 'coin'];
  if (range === 13 || range === 52) return ['hilo', 'card'];
  if (range > 10_001) return ['dice', 'roll', 'box', 'case'];
  return range > 6 && range < 100 ? ['roulette', 'wheel'] : ['dice', 'roll'];
}

/** Nearly any number could give a low multiplier, so high ones go first, but for the highest, which may be capped or rigged. */
function tellingFirst(samples: readonly Sample[]): Sample[] {
  const sorted = samples.toSorted((a, b) => numberOf(b.outcome) - numberOf(a.outcome));
  const start = Math.floor(samples.length / 8);
  const [high, rest] = [sorted.slice(start), sorted.slice(0, start)];
  return [...high, ...rest];
}

/** For rounds that each give one number or one word. */
export function numberMatcher(all: readonly Sample[], rarest = RAREST): Matcher | undefined {
  const singles = all.filter(({ outcome }) => outcome !== undefined && typeof outcome !== 'object');
  const cards = cardArrangements(singles);
  if (cards.length > 0) return new NumberMatcher(singles, cards, undefined, rarest);
  const numbers = singles.filter(({ outcome }) => numberOf(outcome) >= 0);
  const isNumeric = numbers.length * 2 > singles.length;
  const samples = isNumeric ? numbers : singles;
  if (samples.length === 0) return undefined;
  // A coin's sides and a wheel's colours may be written as numbers.
  const isFew = samples.length > FEW_RESULTS * 4 && new Set(samples.map(({ outcome }) => outcome)).size <= FEW_RESULTS;
  const weighted = isFew ? wordArrangements(samples).filter(([{ shares }]) => shares) : [];
  const arrangements = isNumeric ? [...numberArrangements(samples), ...weighted] : wordArrangements(samples);
  const writing = isNumeric ? curveWriting(samples.map(({ outcome }) => numberOf(outcome))) : undefined;
  if (writing) return new NumberMatcher(tellingFirst(samples), arrangements, writing, rarest);
  return arrangements.length > 0 ? new NumberMatcher(samples, arrangements, undefined, rarest) : undefined;
}
