import { isTooOften } from '../judge/outcomes';
import type { Sample } from '../model/evidence';
import { type Rule, SETTLING_BITS } from '../model/knowledge';
import { isFound, type Recipe } from '../model/recipe';
import { log2Choose } from '../schemes/parts/odds';
import { allSchemes, findScheme } from '../schemes/registry';
import type { Scheme } from '../schemes/scheme';
import { countings, type DealersOf, nonceOf } from './samples';

/** How one candidate does on some samples. */
export interface Trial {
  rule: Rule;
  /** Its agreement, less the choice of which samples fail. */
  bits: number;
  held: number;
  failed: number;
  /** Of those that fail: how many agree so far that they are surely the same deal, and how many miss as a sister would. */
  altered: number;
  nearMisses: number;
  /** Of the samples in which it skipped a number and drew again: how many fail, and the agreement less those. */
  failedRedraws: number;
  redrawBits: number;
}

export interface RuleFit extends Trial {
  /** The other candidates that fail no more samples than it does. */
  rivals: Rule[];
  /** Its way of drawing again has been seen to hold. */
  redraws?: true;
  /** What the search spent: log2 of the candidates tried. */
  cost: number;
}

/** A candidate that has failed this many samples, and held on fewer than half as many, is dropped. */
const PATIENCE = 6;
/** The agreement that shows whether, and how, a site draws again after a number that is too high. */
const REDRAW_BITS = 5;
/** A rule that draws again stays a rival until rounds that held without a second draw have given this much against it. */
const RIVAL_BITS = 8;

/** Every rule to try on a sample, likeliest first. */
export function candidateRules(sample: Sample, recipes: readonly Recipe[] = []): Rule[] {
  const isSingle = typeof sample.outcome !== 'object';
  const gives = ({ view, commitment }: Scheme): boolean =>
    !commitment.chained && (view === 'plinko' || isSingle === (view === 'number' || view === 'multiplier'));
  const named = (sample.schemes ?? recipes.map(({ id }) => id))
    .flatMap((id) => findScheme(id, recipes) ?? [])
    // No search finds a rule that ignores the client seed, under which the site has chosen every result.
    .filter((scheme) => !isFound(scheme) || scheme.usesClientSeed || sample.clientSeed === '');
  // A found rule has its search to pay for, so of two that fit alike it is the less likely.
  const all = sample.schemes
    ? named
    : [...named.filter((scheme) => !isFound(scheme)), ...[...allSchemes(), ...named.filter(isFound)].filter(gives)];
  return all.flatMap((scheme): Rule[] => {
    const variants = scheme.variants(sample);
    return variants.length > 0 ? variants.map((variant) => ({ scheme: scheme.id, variant })) : [{ scheme: scheme.id }];
  });
}

function tryRule(
  samples: readonly Sample[],
  rule: Rule,
  counting: number,
  dealersOf: DealersOf,
  patient: boolean,
): Trial {
  const trial: Trial = {
    rule,
    bits: 0,
    held: 0,
    failed: 0,
    altered: 0,
    nearMisses: 0,
    failedRedraws: 0,
    redrawBits: 0,
  };
  const counted = new Set<string>();
  for (const sample of samples) {
    const dealers = dealersOf(sample);
    const scheme = dealers.find(rule.scheme);
    const nonce = nonceOf(sample, counting);
    const key =
      scheme && `${sample.serverSeed} ${scheme.usesClientSeed && sample.clientSeed} ${scheme.usesNonce && nonce}`;
    if (!key || !scheme || (!patient && trial.failed >= PATIENCE && trial.failed > 2 * (trial.held + trial.altered)))
      return { ...trial, bits: 0, failed: samples.length };
    const { expected, differences, bits, nearMiss, skipped } = dealers
      .of(scheme)
      .compare(sample.clientSeed, nonce, sample, rule.variant);
    const holds = expected !== undefined && differences.length === 0;
    // A round that is given twice is no new evidence.
    if (!counted.has(key) && (holds || bits >= SETTLING_BITS / 2)) trial.bits += bits;
    counted.add(key);
    trial[holds ? 'held' : 'failed']++;
    if (!holds && bits >= SETTLING_BITS) trial.altered++;
    if (skipped) trial.redrawBits += holds ? bits : -REDRAW_BITS / 2;
    if (skipped && !holds) trial.failedRedraws++;
    if (nearMiss) trial.nearMisses++;
  }
  return { ...trial, bits: Math.max(0, trial.bits - log2Choose(samples.length, trial.failed - trial.altered)) };
}

const hasShownRedraws = ({ redrawBits, failedRedraws }: Trial): boolean =>
  redrawBits > REDRAW_BITS * (1 + failedRedraws);

/** The candidate that explains the samples best. Of equals, the earliest: 37 pockets often agree with 38. */
export function fitRule(samples: readonly Sample[], rules: readonly Rule[], dealersOf: DealersOf): RuleFit | undefined {
  const better = (a: Trial, b: Trial): Trial =>
    b.failed < a.failed || (b.failed === a.failed && b.altered > 0 && b.bits > a.bits) ? b : a;
  const ways = countings(samples);
  const trials = rules.map((rule) =>
    ways.map((counting) => tryRule(samples, rule, counting, dealersOf, rules.length === 1)).reduce(better),
  );
  const best = trials.length > 0 ? trials.reduce(better) : undefined;
  if (!best) return undefined;
  // Where a site draws again in some third way, a coin's rule that never does may fail less often just by luck.
  const isRival = (trial: Trial): boolean => {
    const more = trial.failed - best.failed;
    // The fewer rounds it draws again in, the less likely it is that the best rule fails in just those.
    const surprise = Math.max(REDRAW_BITS / 2, Math.log2(samples.length / Math.max(1, trial.failedRedraws)));
    const against = (more * best.bits) / best.held - (trial.failedRedraws - more) * surprise;
    return trial !== best && trial.held > 0 && (more === 0 || (more <= trial.failedRedraws && against < RIVAL_BITS));
  };
  const searchBits = samples[0] && dealersOf(samples[0]).find(best.rule.scheme)?.searchBits;
  return {
    ...best,
    rivals: trials.filter(isRival).map(({ rule }) => rule),
    // A later round may change to a rival, whose own way of drawing again must have been seen as well.
    redraws: trials.every((trial) => trial.failed !== best.failed || hasShownRedraws(trial)) || undefined,
    cost: Math.max(Math.log2(rules.length * ways.length), searchBits ?? 0),
  };
}

export const isUndone = ({ held, failed, nearMisses }: Trial): boolean => isTooOften(nearMisses, held + failed);

/** Whether a fit has paid for its search, and holds on all but a few rounds. `needed`: the bits that it must have left. */
export function isSettled(fit: RuleFit, needed = SETTLING_BITS): boolean {
  const { bits, cost, held, failed, altered } = fit;
  const few = bits - cost >= 2 * SETTLING_BITS && bits / held >= SETTLING_BITS ? held : held / 3;
  return bits - cost >= needed && held > 0 && failed - altered <= few && !isUndone(fit);
}
