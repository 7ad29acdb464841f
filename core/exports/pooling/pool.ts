import { candidateRules, fitRule, isUndone } from '../../learn/fit-rule';
import { joinRecipes } from '../../learn/found-recipes';
import { dealersBySeed, mostSamples } from '../../learn/samples';
import { LIKELY_BITS, roundsNeeded } from '../../learn/search';
import type { Sample } from '../../model/evidence';
import { SETTLING_BITS } from '../../model/knowledge';
import type { Recipe } from '../../model/recipe';
import type { RuleReport } from '../../model/rule-report';
import { choicesAmong, writingOf } from './choices';
import { PooledRule, type Tried } from './pooled-rule';
import { type Run, roundsIn, samplesIn } from './run';
import type { Searches } from './searches';

/** A search that found nothing is made again only on so many times the rounds. */
const MORE_EVIDENCE = 4;
/** Failing rounds that another rule gives with this to spare may be another game's. Chance does so once in 1,000. */
const EXCUSING_BITS = 10;
/** With fewer rounds to a series, to choose the series' rule is to choose a bet's result. */
const LONG_SERIES = 4;
/** How far to look for the sister of a built-in rule that some rounds fail. */
const SISTER_BITS = 23;

/**
 * What a run is to be judged under. `settled`: this rule. `apart`: it too, but it may not pass. `likely`: it is only
 * one more candidate. `stranger`: none, although its kind has one. `open`: none.
 */
export type Placing =
  | { as: 'settled' | 'apart' | 'likely'; rule: PooledRule; failures: number[] }
  | { as: 'stranger' | 'open'; rule?: undefined };

/** The runs of one kind of game, from any number of series and files, and the rules that they have settled. */
export class Pool {
  /** The rounds that were left with no rule. */
  unexplained = 0;
  readonly #rules: PooledRule[] = [];
  #likely: PooledRule | undefined;
  #needed: number | undefined;
  #given: readonly Recipe[] = [];
  #accused = 0;
  /** How many rounds the last search for a rule had, and how many had failed at the last search for a sister. */
  #searchedOn = 0;
  #revisedOn = 0;

  constructor(
    private readonly game: string | undefined,
    private readonly searches: Searches,
  ) {}

  /** Learns from these runs, and says what each is to be judged under. */
  place(runs: readonly Run[]): Map<Run, Placing> {
    this.#given = runs[0]?.record.series.recipes ?? [];
    this.#likely = undefined;
    const followers = new Map<Tried, PooledRule>();
    const suspected = new Map<Run, [PooledRule, Tried]>();
    let pending = [...runs];
    for (let at = 0; pending.length > 0; at++) {
      const held = this.#rules[at];
      const [rule, tried] = held ? [held, pending.map((run) => held.tryOn(run))] : (this.#earnRule(pending) ?? []);
      if (!rule || !tried) break;
      this.#rules[at] = rule;
      pending = [];
      for (const each of this.#revise(rule, tried)) {
        const { run, standing } = each;
        if (standing === 'follows') {
          followers.set(each, rule);
          suspected.delete(run);
          rule.series++;
          rule.rounds += run.size;
          continue;
        }
        if (!suspected.has(run) && this.#maySuspect(rule, each)) suspected.set(run, [rule, each]);
        // Every toss that fails a coin's rule holds under the same rule with the sides exchanged.
        if (!suspected.has(run) || standing === 'stranger' || rule.fit.bits > 2 * rule.fit.held) pending.push(run);
      }
    }

    const placings = new Map<Run, Placing>();
    const likely = this.#likely as PooledRule | undefined;
    for (const run of runs) placings.set(run, { as: this.#rules.length > 0 ? 'stranger' : 'open' });
    if (likely) for (const run of pending) placings.set(run, { as: 'likely', rule: likely, failures: [] });
    for (const [{ run, failures }, rule] of followers)
      placings.set(run, { as: this.#isApart(rule) ? 'apart' : 'settled', rule, failures });
    const strangers = pending.filter((run) => !suspected.has(run));
    for (const [rule, { run, failures }] of this.#toAccuse([...suspected.values()], strangers)) {
      placings.set(run, { as: 'settled', rule, failures });
      rule.rounds += run.size;
    }
    this.#needed = likely ? likely.roundsNeeded : roundsNeeded(samplesIn(pending));
    return placings;
  }

  reports(): RuleReport[] {
    const { game, unexplained: rounds } = this;
    const describe = (rule: PooledRule): Partial<RuleReport> => {
      const { scheme, variant } = rule.best;
      return {
        scheme: scheme.id,
        variant,
        recipe: rule.recipes.find(({ id }) => id === scheme.id),
        bits: Math.floor(rule.bits),
      };
    };
    const reports = this.#rules.map(
      (rule): RuleReport => ({
        state: this.#isApart(rule) ? 'apart' : 'found',
        game,
        rounds: rule.rounds,
        ...describe(rule),
      }),
    );
    if (rounds === 0) return reports;
    const rest: RuleReport = this.#likely
      ? { state: 'likely', game, rounds, ...describe(this.#likely), roundsNeeded: this.#needed }
      : { state: 'unknown', game, rounds, roundsNeeded: this.#needed };
    return [...reports, rest];
  }

  /** A rule that enough of these runs follow: a known one if there is any, and else one that a search finds. */
  #earnRule(runs: readonly Run[]): [PooledRule, Tried[]] | undefined {
    const choices = choicesAmong(runs);
    for (const samples of choices) {
      const earned = this.#earnOn(samples, runs);
      if (earned) return earned;
    }
    const [rounds, commitment] = [roundsIn(runs), runs[0]?.commitment];
    if (this.#likely?.fit.failed === 0 || rounds < this.#searchedOn * MORE_EVIDENCE) return undefined;
    for (const samples of choices) {
      const earned = this.searches.run(samples, { commitment }).length > 0 ? this.#earnOn(samples, runs) : undefined;
      if (earned) return earned;
    }
    // A sample is only so large, so past that size more rounds are no more evidence.
    this.#searchedOn = runs[0] && rounds >= mostSamples(runs[0].subject) ? Number.POSITIVE_INFINITY : rounds;
    return undefined;
  }

  #earnOn(samples: Sample[], runs: readonly Run[]): [PooledRule, Tried[]] | undefined {
    const recipes = joinRecipes(this.#given, this.searches.recipes);
    const fit = samples[0] && fitRule(samples, candidateRules(samples[0], recipes), dealersBySeed(recipes));
    if (!fit || fit.bits - fit.cost < LIKELY_BITS || isUndone(fit)) return undefined;
    const rule = new PooledRule(fit, samples, recipes);
    const tried = runs.map((run) => rule.tryOn(run));
    const [first, likelyBits] = [rule.rules[0], rule.bits];
    rule.weigh(tried);
    if (rule.bits >= SETTLING_BITS) {
      this.#likely = undefined;
      return [rule, rule.rules[0] === first ? tried : runs.map((run) => rule.tryOn(run))];
    }
    rule.bits = likelyBits;
    if (fit.failed * 3 <= fit.held && likelyBits > (this.#likely?.bits ?? 0)) this.#likely = rule;
    return undefined;
  }

  /** A rule is found on a game's first rounds. A later one may show a rival, or a sister such as an instant bust. */
  #revise(rule: PooledRule, given: readonly Tried[]): Tried[] {
    const tried = rule.refit(given);
    const failed = tried.reduce((sum, each) => sum + (each.standing === 'stranger' ? 0 : each.failures.length), 0);
    const { mixing, searchBits = SISTER_BITS } = rule.best.scheme;
    if (failed === 0 || failed < this.#revisedOn * MORE_EVIDENCE || !mixing) return tried;
    // A sister has the same digests, so the search comes to it about when it came to this rule.
    const mostTried = 2 ** (searchBits + 2);
    const before = rule.rules[0];
    const sisters = this.searches.run(rule.withFailures(tried), { commitment: tried[0]?.run.commitment }, mostTried);
    const revised = rule.refit(tried, sisters);
    if (rule.rules[0] === before) this.#revisedOn = failed;
    return revised;
  }

  /** Under a game's name, any series is of that game. Without one, a series that fails throughout may be of another. */
  #maySuspect(rule: PooledRule, { run, standing }: Tried): boolean {
    return this.game !== undefined || (standing === 'suspect' && writingOf(run.samples()) === rule.writing);
  }

  /** Suspects are held to the rule if they are few, and nothing shows another game among them. */
  #toAccuse(suspects: readonly [PooledRule, Tried][], strangers: readonly Run[]): [PooledRule, Tried][] {
    const failed = suspects.reduce((sum, [, { failures }]) => sum + failures.length, this.#accused);
    const held = this.#rules.reduce((sum, { rounds }) => sum + rounds, 0);
    if (failed * 3 > held || (this.#likely?.bits ?? 0) >= EXCUSING_BITS) return [];
    const writings = new Set(strangers.map((run) => writingOf(run.samples())));
    this.#accused = failed;
    return suspects.filter(([rule]) => !writings.has(rule.writing) && !this.#isApart(rule));
  }

  /**
   * A site that may pick one of two rules after the bet can pick the result. So beside a commoner rule for what looks
   * like the same game, a rule passes only long series, and more than one of them unless the other has no more.
   */
  #isApart(rule: PooledRule): boolean {
    const alike = this.#rules.filter((other) => this.game !== undefined || other.look === rule.look);
    const main = alike.reduce((a, b) => (b.series > a.series ? b : a));
    const versions = Object.values(main.best.scheme.versions ?? {});
    if (main === rule || versions.includes(rule.best.scheme.id)) return false;
    if (rule.rounds < rule.series * LONG_SERIES) return true;
    return rule.series === 1 && (this.game !== undefined || (main.series > 1 && main.rounds >= 2 * rule.rounds));
  }
}
