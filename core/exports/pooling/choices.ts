import { roundsNeeded } from '../../learn/search';
import type { Sample } from '../../model/evidence';
import { type Run, samplesIn } from './run';

/** How results are written, which tells a wheel's from a die's where no game is named. */
export function writingOf(samples: readonly Sample[]): 'list' | 'word' | 'whole' | 'fraction' {
  const texts = samples.map(({ outcome }) => String(outcome));
  if (typeof samples[0]?.outcome === 'object') return 'list';
  if (texts.some((text) => /^\d+\.\d+$/.test(text))) return 'fraction';
  return texts.some((text) => /^\d+$/.test(text)) ? 'whole' : 'word';
}

/** They would settle a common rule even if one of them were rigged. */
const areEnough = (samples: readonly Sample[]): boolean => roundsNeeded(samples.slice(1)) === 0;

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
