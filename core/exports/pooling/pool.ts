import { candidateRules, fitRule, isUndone } from '../../learn/fit-rule';
import { joinRecipes } from '../../learn/found-recipes';
import { dealersBySeed, mostSamples } from '../../learn/samples';
import { LIKELY_BITS, roundsNeeded } from '../../learn/search';
import type { Sample } from '../../model/evidence';
import { SETTLING_BITS } from '../../model/knowledge';
import type { Recipe } from '../../model/recipe';
import type { RuleReport } from '../../model/rule-report';
import { areEnough, choicesAmong, eachAlone, writingOf } from './choices';
import { markedFailures } from './marks';
import { PooledRule, type Tried } from './pooled-rule';
import { type Run, roundsIn, samplesIn } from './run';
import type { Searches } from './searches';

/** A search that found nothing is made again only on so many times the rounds. */
const MORE_EVIDENCE = 4;
/** Failing rounds that another rule gives with this to spare may be another game's. Chance does so once in 1,000. */
const EXCUSING_BITS = 10;
/** With fewer, a series that has a rigged round may not show which game it is of. */
const SHORT_SERIES = 6;
/** How far to look for the sister of a built-in rule that some rounds fail. */
const SISTER_BITS = 23;
/** A search on a mere suspicion goes no further than so many candidates. */
const COMMON_RULES = 2 ** 24;

/**
 * What a run is to be judged under. `settled`: this rule. `apart`: it too, but it may not pass. `likely`: it is only
 * one more candidate. `stranger`: none, although its kind has one. `odd`: none, since its game's lists have
 * another length. `open`: none.
 */
export type Placing =
  | { as: 'settled' | 'apart' | 'likely'; rule: PooledRule; failures: number[]; ofOtherGame?: number[] }
  | { as: 'stranger' | 'odd' | 'open'; rule?: undefined };

/** The runs of one kind of game, from any number of series and files, and the rules that they have settled. */
export class Pool {
  /** The rounds that were left with no rule. */
  unexplained = 0;
  readonly #rules: PooledRule[] = [];
  #likely: PooledRule | undefined;
  /** It gives too many rounds for chance, and fails too many to be offered as the rule. */
  #partlyRight: PooledRule | undefined;
  #needed: number | undefined;
  #given: readonly Recipe[] = [];
  /** How many rounds the last search for a rule had, and how many had failed at the last search for a sister. */
  #searchedOn = 0;
  #revisedOn = 0;
  /** The rule of another game that shares this one's seeds, and how many rounds had failed at the last search for one. */
  #otherGame: PooledRule | undefined;
  #doubtedOn = 0;

  constructor(
    private readonly game: string | undefined,
    private readonly searches: Searches,
    /** The rules that have passed rounds of its family. Those rounds are judged and gone, so these keep their place. */
    private readonly passing: PooledRule[],
  ) {}

  /** The rule that passes its rounds. */
  get main(): PooledRule | undefined {
    return this.#rules.find((rule) => this.passing.includes(rule));
  }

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
          if (run.size < SHORT_SERIES) rule.roundsOfShortSeries += run.size;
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
    const candidate = likely ?? (this.#rules.length === 0 ? this.#partlyRight : undefined);
    if (candidate) for (const run of pending) placings.set(run, { as: 'likely', rule: candidate, failures: [] });
    for (const rule of this.#rules.toSorted((a, b) => b.series - a.series))
      if (!this.passing.includes(rule) && !this.#isApart(rule)) this.passing.push(rule);
    const otherGame = this.#otherGameAmong(followers);
    const strangers = pending.filter((run) => !suspected.has(run));
    const held = new Map(followers);
    for (const [rule, each] of this.#toAccuse([...suspected.values()], strangers)) {
      held.set(each, rule);
      rule.rounds += each.run.size;
    }
    const marked = markedFailures([...held.keys()]);
    for (const [each, rule] of held) {
      const { run, failures } = each;
      // The user's own recipe says what every round is of.
      const ofOtherGame = [
        ...(rule.best.scheme.id.startsWith('own/') ? [] : (marked.get(each) ?? [])),
        ...failures.filter((position) => followers.has(each) && otherGame?.gives(run.sample(position))),
      ];
      placings.set(run, { as: this.#isApart(rule) ? 'apart' : 'settled', rule, failures, ofOtherGame });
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
    for (const samples of [...choices, ...eachAlone(runs)]) {
      const earned = this.#earnOn(samples, runs);
      if (earned) return earned;
    }
    const [rounds, commitment] = [roundsIn(runs), runs[0]?.commitment];
    if (this.#likely?.fit.held === rounds || rounds < this.#searchedOn * MORE_EVIDENCE) return undefined;
    for (const [at, samples] of choices.entries()) {
      const proposed = this.searches.run(samples, { commitment }, at === 0 ? undefined : COMMON_RULES);
      const earned = proposed.length > 0 ? this.#earnOn(samples, runs) : undefined;
      if (earned) return earned;
    }
    // A sample is only so large, so past that size more rounds are no more evidence.
    this.#searchedOn = runs[0] && rounds >= mostSamples(runs[0].subject) ? Number.POSITIVE_INFINITY : rounds;
    return undefined;
  }

  #earnOn(samples: Sample[], runs: readonly Run[]): [PooledRule, Tried[]] | undefined {
    const rule = this.#fitOn(samples);
    if (!rule) return undefined;
    const { fit } = rule;
    const tried = runs.map((run) => rule.tryOn(run));
    const [first, likelyBits] = [rule.rules[0], rule.bits];
    rule.weigh(tried);
    if (rule.bits >= SETTLING_BITS) {
      this.#likely = undefined;
      return [rule, rule.rules[0] === first ? tried : runs.map((run) => rule.tryOn(run))];
    }
    rule.bits = likelyBits;
    if (likelyBits >= SETTLING_BITS) this.#partlyRight = rule;
    // One run among many agrees with some rule by chance.
    const isOfMost = samples.length * 2 >= Math.min(roundsIn(runs), mostSamples((samples[0] as Sample).subject));
    const isShown = isOfMost || likelyBits >= EXCUSING_BITS + Math.log2(runs.length);
    if (isShown && fit.failed * 3 <= fit.held && likelyBits > (this.#likely?.bits ?? 0)) this.#likely = rule;
    return undefined;
  }

  /** The known or found rule that is at least likely on these samples. */
  #fitOn(samples: Sample[]): PooledRule | undefined {
    const recipes = joinRecipes(this.#given, this.searches.recipes);
    const fit = samples[0] && fitRule(samples, candidateRules(samples[0], recipes), dealersBySeed(recipes));
    return fit && fit.bits - fit.cost >= LIKELY_BITS && !isUndone(fit)
      ? new PooledRule(fit, samples, recipes)
      : undefined;
  }

  /** One seed pair may serve dice and limbo. Where the file does not say so, the rounds of one fail the other's rule. */
  #otherGameAmong(followers: ReadonlyMap<Tried, PooledRule>): PooledRule | undefined {
    const [rule] = this.#rules;
    if (this.#otherGame || this.game !== undefined || !rule || rule.writing === 'list') return this.#otherGame;
    const failing = rule.failingIn([...followers.keys()]);
    if (failing.length < 2 || failing.length < this.#doubtedOn * MORE_EVIDENCE) return undefined;
    const samples = failing.slice(0, mostSamples((failing[0] as Sample).subject));
    this.#doubtedOn = failing.length;
    if (!this.#fitOn(samples)) this.searches.run(samples, { needed: EXCUSING_BITS }, COMMON_RULES);
    const other = this.#fitOn(samples);
    if (other && other.bits >= EXCUSING_BITS && other.look !== rule.look) this.#otherGame = other;
    return this.#otherGame;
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

  /** Suspects are held to their rule if they are few, and nothing shows another game among them. */
  #toAccuse(suspects: readonly [PooledRule, Tried][], strangers: readonly Run[]): [PooledRule, Tried][] {
    if ((this.#likely?.bits ?? 0) >= EXCUSING_BITS) return [];
    // Enough of them could show a second rule, and it was not looked for.
    const failing = suspects.filter(([, { run, failures }]) => failures.length === run.size).map(([, { run }]) => run);
    if (!this.searches.areAllowed && failing.length > 0 && areEnough(samplesIn(failing))) return [];
    const writings = new Set(strangers.map((run) => writingOf(run.samples())));
    const isOneSlip = suspects.length === 1 && strangers.length === 0 && this.#rules.length === 1;
    return this.#rules.flatMap((rule) => {
      const own = suspects.filter(([suspectedUnder]) => suspectedUnder === rule);
      const failed = own.reduce((sum, [, { failures }]) => sum + failures.length, rule.accused);
      // Lines with a seed each, beside long series, are likely of another game or site.
      const held = this.game !== undefined || isOneSlip ? rule.rounds : rule.roundsOfShortSeries;
      if (failed * 3 > held || writings.has(rule.writing) || this.#isApart(rule)) return [];
      rule.accused = failed;
      return own;
    });
  }

  /** A site that may pick one of two rules can pick the result, so of those for what looks like one game, one passes. */
  #isApart(rule: PooledRule): boolean {
    const main = this.passing.find((other) => this.game !== undefined || other.look === rule.look) ?? rule;
    return main !== rule && !Object.values(main.best.scheme.versions ?? {}).includes(rule.best.scheme.id);
  }
}
