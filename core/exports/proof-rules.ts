import { MATCHED } from '../judge/guesses';
import type { Proposal } from '../judge/proposal';
import { bitsToEarn } from '../learn/freedom';
import { mostSamples } from '../learn/samples';
import type { Audit } from '../model/audit';
import type { RoundEvent } from '../model/events';
import { rulesOf } from '../model/knowledge';
import { isFound, type Recipe } from '../model/recipe';
import type { RuleReport } from '../model/rule-report';
import type { Series } from '../model/series';
import type { Scheme } from '../schemes/scheme';
import { lookOf } from './pooling/choices';

/** More rounds of a series than any rule needs. */
const MOST_ROUNDS = 10_000;

/** By what it says, since a proof could put two rules under one id. */
const keyOf = ({ id, searchBits, commitment, ...rule }: Recipe): string => JSON.stringify(rule);

/** Adds up how far the rounds of one proof agree with each found rule that it carries. */
export class CarriedRules {
  readonly #bits = new Map<string, number>();
  readonly #counted = new Set<string>();

  /** Counts a series' rounds, and gives the found rules that its verdict rests on. */
  count(proposal: Proposal, statuses: Uint8Array): Recipe[] {
    const used: Recipe[] = [];
    for (const [{ indices }, { scheme, grade }] of proposal.methods) {
      const recipe = proposal.record.series.recipes?.find(({ id }) => id === scheme?.id);
      if (!scheme || !recipe || !isFound(recipe) || grade === 'guessed') continue;
      used.push(recipe);
      const [key, needed] = [keyOf(recipe), bitsToEarn(recipe)];
      // No search finds a rule that ignores a client seed.
      if (!scheme.usesClientSeed && indices.some((index) => proposal.clientSeeds[index])) continue;
      let bits = this.#bits.get(key) ?? 0;
      for (const index of indices.slice(0, MOST_ROUNDS)) {
        if (bits >= needed) break;
        const clientSeed = scheme.usesClientSeed && proposal.clientSeeds[index];
        const round = JSON.stringify([key, proposal.seed, clientSeed, scheme.usesNonce && proposal.nonce(index)]);
        // A round that is given twice is no new evidence.
        if (statuses[index] === MATCHED && !this.#counted.has(round)) bits += proposal.bits(index);
        this.#counted.add(round);
      }
      this.#bits.set(key, bits);
    }
    return used;
  }

  isEarned(recipe: Recipe): boolean {
    return (this.#bits.get(keyOf(recipe)) ?? 0) >= bitsToEarn(recipe);
  }
}

/** The series that rest on one found rule in one game, and their first rounds. */
interface Use {
  game: string;
  isNamed: boolean;
  scheme: Scheme;
  series: Series[];
  rounds: RoundEvent[];
}

/** Finds a second rule for one game in the proof of a file. Its exporter should have said so, but may not have. */
export class RulesByGame {
  readonly #uses = new Map<string, Use>();

  add(proposal: Proposal): void {
    const { series } = proposal.record;
    if (series.claimed !== 'file' || series.ruleDoubt === 'rule-apart') return;
    for (const [{ subject, first, indices }, { scheme, known, grade }] of proposal.methods) {
      // A series may be judged under a rival of its pool's rule.
      const id = known?.topic === 'rule' ? known.rules[0]?.scheme : scheme?.id;
      const recipe = series.recipes?.find((each) => each.id === id && isFound(each));
      if (!scheme || !recipe || grade === 'guessed') continue;
      const name = first.label ?? subject.game;
      const game = `${subject.shape} ${name}`;
      const key = `${game} ${keyOf(recipe)}`;
      const use = this.#uses.get(key) ?? { game, isNamed: name !== undefined, scheme, series: [], rounds: [] };
      this.#uses.set(key, use);
      use.series.push(series);
      const room = mostSamples(subject) - use.rounds.length;
      use.rounds.push(...indices.slice(0, room).map((index) => proposal.round(index)));
    }
  }

  /** The series under any rule but the commonest of their game. */
  apart(): Set<Series> {
    const [taken, apart] = [new Set<string>(), new Set<Series>()];
    for (const use of [...this.#uses.values()].sort((a, b) => b.series.length - a.series.length)) {
      const game = use.isNamed ? use.game : `${use.game} ${lookOf(use.rounds, use.scheme)}`;
      if (taken.has(game)) for (const series of use.series) apart.add(series);
      taken.add(game);
    }
    return apart;
  }
}

/** The found rules that the verdicts of these proofs rest on. */
export function carriedRules(proofs: readonly { series: Series; audit: Audit }[]): RuleReport[] {
  const reports = new Map<string, RuleReport>();
  for (const { series, audit } of proofs) {
    const used = [audit.scheme, ...audit.learned.map((known) => rulesOf(known)[0]?.scheme)];
    for (const recipe of series.recipes?.filter((each) => isFound(each) && used.includes(each.id)) ?? []) {
      const rounds = (reports.get(keyOf(recipe))?.rounds ?? 0) + audit.rounds.matched + audit.rounds.mismatched;
      reports.set(keyOf(recipe), { state: 'carried', game: series.game, rounds, scheme: recipe.id, recipe });
    }
  }
  return [...reports.values()];
}
