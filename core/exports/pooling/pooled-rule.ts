import { fitRule, isUndone, type RuleFit } from '../../learn/fit-rule';
import { countings, dealersBySeed, mostSamples, nonceOf } from '../../learn/samples';
import type { Sample } from '../../model/evidence';
import { type Rule, SETTLING_BITS } from '../../model/knowledge';
import type { Recipe } from '../../model/recipe';
import { log2Choose } from '../../schemes/parts/odds';
import { findScheme } from '../../schemes/registry';
import { lookOf, writingOf } from './choices';
import { type Counted, type Run, samplesIn } from './run';

/** The agreement that shows a series to be of the rule's game: one roll, or two spins. */
const SHOWING_BITS = 8;
/** A series that shows as much may fail so many rounds, however short it is. */
const FEW_FAILURES = 3;
const MOST_PROBES = 8;

/**
 * `follows`: it is of the rule's game, whatever rounds fail. `suspect`: it fails as one rigged round would make it, and
 * is too short to show its game. `stranger`: it fails as another game would.
 */
export type Standing = 'follows' | 'suspect' | 'stranger';

export interface Tried {
  run: Run;
  failures: number[];
  standing: Standing;
}

const failuresIn = (all: readonly Tried[]): number => all.reduce((sum, { failures }) => sum + failures.length, 0);

const countedAs = (samples: readonly Sample[], counting: number): Sample[] =>
  samples.map((sample) => ({ ...sample, nonces: [nonceOf(sample, counting)] }));

/** A rule that the runs of one kind are held to, with its rivals and the rounds that showed it. */
export class PooledRule {
  /** The best, then its rivals. */
  rules: Rule[];
  /** Its agreement beyond what was spent to find it. */
  bits: number;
  redraws: true | undefined;
  /** How many series and rounds have been put under it. */
  series = 0;
  rounds = 0;
  roundsOfShortSeries = 0;
  /** The failing rounds of the suspects that have been held to it. */
  accused = 0;
  private readonly counting: number;

  constructor(
    readonly fit: RuleFit,
    private evidence: Sample[],
    private candidates: readonly Recipe[],
  ) {
    this.rules = [fit.rule, ...fit.rivals].slice(0, 64);
    this.bits = fit.bits - fit.cost;
    const failed = countings(evidence).map((way) => this.fitOn(countedAs(evidence, way), [fit.rule])?.failed ?? 0);
    this.counting = failed.indexOf(Math.min(...failed));
  }

  get best(): Counted {
    return this.counted(this.rules[0] as Rule);
  }

  /** The recipes of its rules, the best first. */
  get recipes(): Recipe[] {
    return [...new Set(this.rules.flatMap(({ scheme }) => this.candidates.find(({ id }) => id === scheme) ?? []))];
  }

  /** How many more rounds like its first would settle it. */
  get roundsNeeded(): number {
    const { bits, cost, held } = this.fit;
    return Math.max(1, Math.ceil(((SETTLING_BITS + cost - bits) * Math.max(1, held)) / bits));
  }

  get writing(): ReturnType<typeof writingOf> {
    return writingOf(this.evidence);
  }

  get look(): string {
    return lookOf(this.evidence, this.best.scheme);
  }

  tryOn(run: Run, rule = this.rules[0] as Rule): Tried {
    const failures = run.failuresUnder(this.counted(rule));
    if (failures.length === 0) return { run, failures, standing: 'follows' };
    const { bits = 0, altered = 0 } = this.fitOn(countedAs(run.samples(), this.counting), [rule]) ?? {};
    const isShown = bits >= SHOWING_BITS;
    if (isShown && (failures.length - altered) * 3 <= run.size - failures.length)
      return { run, failures, standing: 'follows' };
    return { run, failures, standing: failures.length <= (isShown ? FEW_FAILURES : 1) ? 'suspect' : 'stranger' };
  }

  gives(sample: Sample): boolean {
    return this.fitOn([sample], this.rules)?.held === 1;
  }

  /** The runs that follow it may give more bits than its first samples did, after paying for the choice of those. */
  weigh(all: readonly Tried[]): void {
    const followers = all.filter(({ standing }) => standing === 'follows').map(({ run }) => run);
    const samples = countedAs(samplesIn(followers), this.counting);
    const fit = samples.length > 0 ? this.fitOn(samples, this.rules) : undefined;
    if (!fit || fit.held === 0 || isUndone(fit)) {
      this.bits = 0;
      return;
    }
    const sampled = Math.min(1, new Set(samples.map(({ serverSeed }) => serverSeed)).size / followers.length);
    const choice = log2Choose(all.length, all.length - followers.length) * sampled;
    this.rules = [fit.rule, ...fit.rivals];
    this.bits = Math.max(this.fit.bits, fit.bits - choice) - Math.max(fit.cost, this.fit.cost);
    this.redraws = fit.redraws;
    this.evidence = samples;
  }

  /** Some rounds that fail in runs of its game, after enough of those that showed it. */
  withFailures(all: readonly Tried[]): Sample[] {
    const probes = this.failingIn(all).slice(0, MOST_PROBES);
    const most = probes[0] ? mostSamples(probes[0].subject) : 0;
    return [...this.evidence.slice(0, most), ...probes];
  }

  /**
   * Changes to whichever of its rivals, or of these recipes, fails the fewest rounds of its game. A rival that gives a
   * failing round but fails more is dropped, or a series of one round could pass by it.
   */
  refit(all: readonly Tried[], recipes: readonly Recipe[] = []): Tried[] {
    this.candidates = [...this.candidates, ...recipes];
    const failing = this.failingIn(all);
    const others = [...this.rules.slice(1), ...recipes.map(({ id }): Rule => ({ scheme: id }))];
    const helping = others.filter((rule) => (this.fitOn(failing, [rule])?.held ?? 0) > 0);
    if (helping.length === 0) return [...all];
    const own = all.filter(({ standing }) => standing !== 'stranger');
    const failures = helping.map((rule) => failuresIn(own.map(({ run }) => this.tryOn(run, rule))));
    const fewest = Math.min(...failures);
    if (fewest >= failuresIn(own)) {
      this.rules = this.rules.filter((rule) => !helping.includes(rule));
      return [...all];
    }
    this.rules = helping.filter((_, at) => failures[at] === fewest);
    this.evidence = [...failing.slice(0, MOST_PROBES), ...this.evidence];
    return all.map(({ run }) => this.tryOn(run));
  }

  failingIn(all: readonly Tried[]): Sample[] {
    const failing = all.filter(({ standing, failures }) => standing !== 'stranger' && failures.length > 0);
    const samples = failing.flatMap(({ run, failures }) => failures.map((position) => run.sample(position)));
    return countedAs(samples, this.counting);
  }

  private counted({ scheme, variant }: Rule): Counted {
    return { scheme: findScheme(scheme, this.candidates) as Counted['scheme'], variant, counting: this.counting };
  }

  private fitOn(samples: readonly Sample[], rules: readonly Rule[]): RuleFit | undefined {
    return fitRule(samples, rules, dealersBySeed(this.candidates));
  }
}
