import { roundsNeeded } from '../../learn/search';
import type { Sample } from '../../model/evidence';
import type { Scheme } from '../../schemes/scheme';
import { type Run, samplesIn } from './run';

/** How results are written, which tells a wheel's from a die's where no game is named. */
export function writingOf(samples: readonly Pick<Sample, 'outcome'>[]): 'list' | 'word' | 'whole' | 'fraction' {
  const texts = samples.map(({ outcome }) => String(outcome));
  if (typeof samples[0]?.outcome === 'object') return 'list';
  if (texts.some((text) => /^\d+\.\d+$/.test(text))) return 'fraction';
  return texts.some((text) => /^\d+$/.test(text)) ? 'whole' : 'word';
}

/** What a player could tell a game by: multipliers or not, and how many decimal places. */
export function lookOf(samples: readonly Pick<Sample, 'outcome'>[], { view }: Scheme): string {
  const decimals = samples.map(({ outcome }) => /^\d+\.(\d+)$/.exec(String(outcome))?.[1]?.length ?? 0);
  return `${writingOf(samples)} ${view === 'multiplier'} ${Math.max(...decimals)}`;
}

/** They would show a common rule, which the other runs of its game can then settle. */
export const areEnough = (samples: readonly Sample[]): boolean => (roundsNeeded(samples) ?? 2) <= 1;

const MOST_ALONE = 32;

/** The fewest runs that are enough, since any two may be of different games: one, or those written alike, or all. */
function likeliestOfOneGame(runs: readonly Run[]): Run[] {
  const longest = runs.reduce((a, b) => (b.size > a.size ? b : a));
  if (areEnough(longest.samples())) return [longest];
  const writings = runs.map((run) => writingOf(run.samples()));
  const alike = [...new Set(writings)]
    .map((writing) => runs.filter((_, at) => writings[at] === writing))
    .reduce((a, b) => (b.length > a.length ? b : a));
  return areEnough(samplesIn(alike)) ? alike : [...runs];
}

/** The samples to look for a rule on: one choice, and another in case that was a rigged series or an unknown game. */
export function choicesAmong(runs: readonly Run[]): Sample[][] {
  const first = new Set(likeliestOfOneGame(runs));
  const rest = runs.filter((run) => !first.has(run)).reverse();
  const choices = rest.length > 0 ? [[...first], likeliestOfOneGame(rest)] : [[...first]];
  return choices.map(samplesIn);
}

/** The longest runs, each by itself. Known rules are quick to try, so they get more choices than a search does. */
export function eachAlone(runs: readonly Run[]): Sample[][] {
  const longest = runs.toSorted((a, b) => b.size - a.size).slice(0, MOST_ALONE);
  return longest.map((run) => run.samples());
}
