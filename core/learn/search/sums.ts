import type { Sample } from '../../model/evidence';
import { type Arrangement, type Draft, MAX_SUM_TERMS, type Recipe } from '../../model/recipe';
import { sumGame } from '../../schemes/arrangements/sum';
import type { Game } from '../../schemes/parts/game';
import { sumChances } from '../../schemes/parts/odds';
import { countFrom } from '../../schemes/parts/shuffles';
import { numberOf, resolve, wholeOf } from '../../schemes/parts/values';
import { sharedParams } from './list-rounds';
import { missesOf } from './list-trial';
import { type Confirmed, confirmRules, type Matcher } from './matcher';
import { ByReading, EVERY_WAY, type Reading } from './readings';
import type { SharedDigests } from './shared-digests';

const RAREST_RULE = 5;
const MOST_DIGESTS = 300_000;
/** Totals are looked for unless one even draw gives such results 2^this times as often. */
const SLACK_BITS = 4;
/** What a result costs that a total cannot give: it may be a rigged one. */
const STRAY_BITS = 10;

type Sum = Arrangement<'sum'>;

/** −log2 of the chance that such totals are these results. */
function surpriseOf({ range, count, from = 0 }: Sum, samples: readonly Sample[]): number {
  const chances: number[][] = [];
  return samples.reduce((bits, { outcome, params }) => {
    const terms = resolve(count, params, MAX_SUM_TERMS) ?? 0;
    chances[terms] ??= sumChances(range, terms);
    const chance = terms > 1 ? chances[terms][numberOf(outcome) - terms * from] : 0;
    return bits + Math.min(STRAY_BITS, -Math.log2(chance ?? 0));
  }, 0);
}

class SumMatcher implements Matcher {
  readonly isLong = true;
  readonly rarest = RAREST_RULE;
  readonly mostDigests = MOST_DIGESTS;
  readonly usualNames: string[];
  tried = 0;
  private readonly games: ByReading<{ reading: Reading; arrangement: Sum; game: Game }[]>;
  private readonly totals: number[];

  constructor(
    readonly samples: readonly Sample[],
    sums: readonly Sum[],
    readonly roundBits: number,
  ) {
    this.usualNames = sums[0]?.range === 2 ? ['plinko'] : ['dice', 'roll'];
    this.totals = samples.map(({ outcome }) => numberOf(outcome));
    this.games = new ByReading((readings) =>
      readings
        .filter(({ mixing: { block } }) => block === undefined || block === 'per-draw')
        .flatMap((reading) => sums.map((sum) => ({ reading, arrangement: sum, game: sumGame(sum, reading.draws) }))),
    );
  }

  match(digests: SharedDigests, rarity: number): Draft[] {
    return this.within(digests, RAREST_RULE - rarity).length > 0 ? this.within(digests, EVERY_WAY) : [];
  }

  confirm(recipes: readonly Recipe[]): Confirmed | undefined {
    return confirmRules(this.samples, recipes);
  }

  private within(digests: SharedDigests, allowance: number): Draft[] {
    const { samples, totals } = this;
    const drafts: Draft[] = [];
    for (const [own, games, rarity] of this.games.upTo(digests, allowance)) {
      for (const { reading, arrangement, game } of games) {
        if (rarity + reading.rarity > allowance) break;
        this.tried++;
        const holds = (index: number): boolean => {
          reading.draws.beginWith(own.of(index), 0);
          return game.play(samples[index] as Sample, undefined) === totals[index] && !reading.draws.failed;
        };
        if (missesOf(samples.length, this.roundBits, holds) === undefined) continue;
        const view = arrangement.range === 2 ? 'plinko' : undefined;
        drafts.push({ ...own.source, ...reading.mixing, arrangement, view });
      }
    }
    return drafts;
  }
}

/** For rounds that each give a total, and so gather in the middle: a plinko bucket, or several dice. */
export function sumMatcher(all: readonly Sample[]): Matcher | undefined {
  const samples = all.filter(({ outcome }) => wholeOf(outcome, 0, MAX_SUM_TERMS) !== undefined);
  if (samples.length * 2 <= all.length) return undefined;
  const rows = [...sharedParams(samples).map((param) => ({ param })), ...countFrom(6, 15)];
  const sums: Sum[] = [
    ...rows.map((count): Sum => ({ kind: 'sum', range: 2, count })),
    ...rows.map((count): Sum => ({ kind: 'sum', range: 2, count, fromTop: true })),
    ...countFrom(2, 5).map((count): Sum => ({ kind: 'sum', range: 6, count, from: 1 })),
  ];
  const totals = samples.map(({ outcome }) => numberOf(outcome));
  const even = samples.length * Math.log2(Math.max(...totals) + 1 - Math.min(1, ...totals));
  const surprises = sums.map((sum) => surpriseOf(sum, samples));
  const least = Math.min(...surprises);
  if (least > even + SLACK_BITS) return undefined;
  const likely = sums.filter((_, at) => (surprises[at] as number) <= least + 2 * SLACK_BITS);
  return new SumMatcher(samples, likely, least / samples.length);
}
