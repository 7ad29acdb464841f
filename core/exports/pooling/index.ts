import { joinRecipes } from '../../learn/found-recipes';
import { nonceOf } from '../../learn/samples';
import type { RoundEvent } from '../../model/events';
import type { Known } from '../../model/knowledge';
import type { Recipe } from '../../model/recipe';
import type { RuleReport } from '../../model/rule-report';
import type { Series } from '../../model/series';
import type { ColumnSample } from '../../read/files/sink';
import { chooseColumn } from './columns';
import { HandPool, isOfHands } from './hands';
import { hasLostItems, Lengths } from './lengths';
import { type Placing, Pool } from './pool';
import type { PooledRule } from './pooled-rule';
import { type Run, roundsIn, runsOf } from './run';
import { Searches, type SearchSettings } from './searches';
import { reportsOf } from './site-reports';
import { asUnnamed } from './unnamed';

export type { SearchSettings };

/** A series, or the next rounds of a long one. */
export interface Slice {
  series: Series;
  /** How many of its rounds came before. */
  offset?: number;
  /** It can be given again with later rounds, if those so far settle nothing. */
  mayWait?: boolean;
}

/** A file that names more games than this has ids in that column. */
const MOST_POOLS = 200;
const MOST_WAITING_ROUNDS = 2000;

/** Where lines have no nonce, their order gives it: for a round that holds, and for one that is pinned by those. */
function numbered(series: Series, run: Run, placing: Placing): Series {
  if (!placing.rule?.best.scheme.usesNonce || placing.as === 'likely') return series;
  const failed = new Set(placing.failures);
  const holds = (position: number): boolean => position >= 0 && position < run.size && !failed.has(position);
  const nonces = new Map<number, number>();
  for (let position = 0; position < run.size; position++) {
    const { nonce, hand } = run.record.rounds[run.indexOf(position)] ?? {};
    if ((nonce ?? hand) !== undefined) continue;
    if (holds(position) || run.size === 1 || (holds(position - 1) && holds(position + 1)))
      nonces.set(run.indexOf(position), nonceOf(run.sample(position), placing.rule.best.counting));
  }
  if (nonces.size === 0) return series;
  let index = 0;
  const events = series.events.map((event) =>
    event.kind === 'round' ? { ...event, nonce: nonces.get(index++) ?? event.nonce } : event,
  );
  return { ...series, events };
}

function withRounds(series: Series, indices: readonly number[], change: Partial<RoundEvent>): Series {
  const chosen = new Set(indices);
  let index = 0;
  const events = series.events.map((event) =>
    event.kind === 'round' && chosen.has(index++) ? { ...event, ...change } : event,
  );
  return { ...series, events };
}

/** Under a name of their own, rounds of another game are not held to this one's rule. */
function withOtherGame(series: Series, run: Run, positions: readonly number[] = []): Series {
  if (positions.length === 0) return series;
  const indices = positions.map((position) => run.indexOf(position));
  return { ...withRounds(series, indices, { label: 'another game' }), ruleDoubt: 'maybe-other-game' };
}

/** The series with all that it takes to judge this run of it, here or in a proof. */
function placed(series: Series, run: Run, placing: Placing): Series {
  if (placing.as === 'stranger') return { ...series, ruleDoubt: series.ruleDoubt ?? 'maybe-other-game' };
  if (placing.as === 'odd') return withRounds(series, run.indices, { otherTerms: true });
  if (!placing.rule) return series;
  const { rules, bits, redraws, recipes: needed } = placing.rule;
  const all = joinRecipes(series.recipes, needed);
  const recipes = all.length > 0 ? all : undefined;
  if (placing.as === 'likely') return { ...series, recipes };
  // It was learned from the file, so it dates from after its rounds, which all have a `seq` of 0.
  const entry: Known = { topic: 'rule', subject: run.subject, rules, tellings: [], redraws, bits, since: 1 };
  const told = withOtherGame(numbered(series, run, placing), run, placing.ofOtherGame);
  const ruleDoubt = placing.as === 'apart' ? 'rule-apart' : told.ruleDoubt;
  return { ...told, recipes, known: [...(series.known ?? []), entry], ruleDoubt };
}

/** Finds the rules of an input's rounds where it names none. It only proposes: each series is then judged like any other. */
export class RuleFinder {
  readonly searches: Searches;
  /** What the searches of recordings came to. Each of their sites pools its own rounds, as in live play. */
  readonly ofRecordings: RuleReport[] = [];
  readonly #pools = new Map<string, Pool>();
  readonly #passing = new Map<string, PooledRule[]>();
  readonly #lengths = new Lengths();
  readonly #hands: HandPool;
  #field: string | undefined;

  constructor(settings: SearchSettings = {}) {
    this.searches = new Searches(settings);
    this.#hands = new HandPool(this.searches);
  }

  /** Pools these slices with all earlier ones, and gives each its rules. Undefined: it waits for more rounds. */
  place(slices: readonly Slice[]): (Series | undefined)[] {
    const hands = new Set<Series>();
    const views = slices.map(({ series, offset }) => {
      const unnamed = asUnnamed(series);
      if (unnamed === series && isOfHands(series)) hands.add(series);
      return unnamed && { unnamed, runs: runsOf(unnamed, offset).filter((run) => this.#poolOf(run)) };
    });
    if (hands.size > 0) this.#hands.learn([...hands]);
    const placings = this.#placeRuns(views.flatMap((view) => view?.runs ?? []));
    const hasRule = (run: Run): boolean => /settled|apart/.test(placings.get(run)?.as ?? '');
    let waiting = 0;
    return slices.map(({ series, mayWait }, at) => {
      const { unnamed = series, runs = [] } = views[at] ?? {};
      if (hands.has(series)) return this.#hands.withKnown(series);
      if (runs.length === 0) return series;
      if (!runs.some(hasRule)) {
        waiting += series.events.length;
        if (mayWait && waiting <= MOST_WAITING_ROUNDS) return undefined;
      }
      let result = runs.some(hasRule) ? unnamed : series;
      for (const run of runs) {
        const placing = placings.get(run) as Placing;
        if (!hasRule(run) && placing.as !== 'odd') (this.#poolOf(run) as Pool).unexplained += run.size;
        result = placed(result, run, placing);
      }
      return result;
    });
  }

  /** The same for input that is held whole. */
  withRules(all: readonly Series[]): Series[] {
    return this.place(all.map((series) => ({ series }))) as Series[];
  }

  chooseOutcome(columns: ReadonlyMap<string, readonly ColumnSample[]>, given: readonly Recipe[]): string | undefined {
    const field = chooseColumn(columns, given, this.searches);
    this.#field ??= field;
    return field;
  }

  reports(): RuleReport[] {
    const pooled = [...this.#pools.values()].flatMap((pool) => pool.reports());
    const reports = pooled.map((report) => ({ ...report, field: this.#field }));
    // The user's own recipe is taken as given, so nothing about it is news.
    return [...reports, ...reportsOf(this.#hands.knowledge), ...this.ofRecordings].filter(
      ({ scheme }) => !scheme?.startsWith('own/'),
    );
  }

  #placeRuns(runs: readonly Run[]): Map<Run, Placing> {
    const byPool = new Map<Pool, Run[]>();
    const odd = this.#lengths.oddAmong(runs);
    for (const run of runs.filter((each) => !odd.has(each))) {
      const pool = this.#poolOf(run) as Pool;
      const alike = byPool.get(pool) ?? [];
      byPool.set(pool, alike);
      alike.push(run);
    }
    // Of two pools of one family, the first to be placed has the rule that passes.
    const largestFirst = [...byPool].sort(([, a], [, b]) => roundsIn(b) - roundsIn(a));
    const placings = new Map(largestFirst.flatMap(([pool, alike]) => [...pool.place(alike)]));
    for (const [run, usual] of odd) {
      const rule = this.#poolOf(usual)?.main;
      const isAltered = rule && hasLostItems(run, usual, rule.best);
      placings.set(run, isAltered ? { as: 'settled', rule, failures: [...run.indices.keys()] } : { as: 'odd' });
    }
    return placings;
  }

  #poolOf({ kind, family, game }: Run): Pool | undefined {
    if (!this.#pools.has(kind) && this.#pools.size < MOST_POOLS) {
      const passing = this.#passing.get(family) ?? [];
      this.#passing.set(family, passing);
      this.#pools.set(kind, new Pool(game, this.searches, passing));
    }
    return this.#pools.get(kind);
  }
}
