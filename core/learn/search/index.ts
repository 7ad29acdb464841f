import type { Sample } from '../../model/evidence';
import { SETTLING_BITS } from '../../model/knowledge';
import { uses } from '../../model/mixing';
import type { Recipe } from '../../model/recipe';
import { countings } from '../samples';
import { foundRecipe } from './found';
import { handMatchers } from './hands';
import { ingredientsOf } from './ingredients';
import { listMatchers } from './lists';
import type { Confirmed, Matcher, Pausing } from './matcher';
import { numberMatcher } from './numbers';
import { inputsFor, SharedDigests } from './shared-digests';
import { sourcesFor } from './sources';
import { sumMatcher } from './sums';

export interface SearchOptions {
  /** What else the game may be called, such as a word of its address. */
  names?: readonly string[];
  /** How the site's seeds open their hashes, for the recipes to say. SHA-256 of the text unless given. */
  commitment?: Recipe['commitment'];
  /** The bits that a rule must have left after the search. With less than the default, a likely rule is named too. */
  needed?: number;
  /** Ends the search sooner, at sources of this rarity. */
  rarest?: number;
}

export interface Progress {
  tried: number;
  /** About how much of the search is done, from 0 to 1. */
  share: number;
}

export interface Discovery extends Pick<Confirmed, 'recipes' | 'bits' | 'settled'> {
  tried: number;
}

/** The least that is worth naming: a rule that chance gives once in 16 searches. */
export const LIKELY_BITS = 4;
/** What a search spends before it has tried the common rules. */
const USUAL_COST = 20;
const SLICE_MS = 4;
/** Each step of rarity has about so many times the sources of the one before. */
const GROWTH = 2.5;
const RESTARTS = [1 / 3, 2 / 3];
const [FEWEST_TO_RESTART, RAREST_AT_RESTART] = [8, 1];

/** Each gives nothing for samples that are not of its kind. */
const MATCHERS: readonly ((samples: readonly Sample[]) => Matcher | Matcher[] | undefined)[] = [
  ...handMatchers,
  // The commonest rules come first by themselves, and so cost fewest bits.
  (samples) => numberMatcher(samples, 0),
  (samples) => numberMatcher(samples, 2),
  sumMatcher,
  (samples) => numberMatcher(samples),
  listMatchers,
];

/** A round that is given twice is no new evidence. */
function distinct(samples: readonly Sample[]): Sample[] {
  const keyOf = ({ serverSeed, clientSeed, nonces, params }: Sample): string =>
    JSON.stringify([serverSeed, clientSeed, params?.nonce ?? nonces[0], params?.salt]);
  return [...new Map(samples.map((sample) => [keyOf(sample), sample])).values()];
}

const matchersFor = (samples: readonly Sample[]): Matcher[] =>
  samples.length === 0 ? [] : MATCHERS.flatMap((make) => make(distinct(samples)) ?? []);

/** A candidate is dropped on its first rounds, so two rigged ones there hide the rule. The commoner digests are tried again from other places. */
function* passesOver(samples: readonly Sample[], rarest: number): Generator<[Matcher, rarest: number]> {
  for (const matcher of matchersFor(samples)) yield [matcher, Math.min(matcher.rarest, rarest)];
  for (const share of samples.length >= FEWEST_TO_RESTART ? RESTARTS : []) {
    const start = Math.floor(samples.length * share);
    const matcher = matchersFor([...samples.slice(start), ...samples.slice(0, start)]).at(-1);
    if (matcher) yield [matcher, Math.min(matcher.rarest, rarest, RAREST_AT_RESTART)];
  }
}

/**
 * About how many more rounds like these it takes to settle a common rule: 0 if they are enough, and undefined if no
 * search knows such results. `cost`: what the search spent, once a likely rule is known.
 */
export function roundsNeeded(samples: readonly Sample[], cost = USUAL_COST): number | undefined {
  const [matcher] = matchersFor(samples);
  return matcher && Math.max(0, Math.ceil((SETTLING_BITS + cost) / matcher.roundBits) - matcher.samples.length);
}

/**
 * Looks for the rule behind the revealed rounds of one kind of game, which may be from many series. It yields every few
 * milliseconds, so that its caller can show progress, let other work by, or stop. It only proposes: its recipes carry
 * what it spent, and are fitted and judged like any other.
 */
export function* searchRule(samples: readonly Sample[], options: SearchOptions = {}): Generator<Progress, Discovery> {
  const { names = [], commitment, needed = SETTLING_BITS } = options;
  const passes = [...passesOver(samples, options.rarest ?? Number.POSITIVE_INFINITY)];
  const tried = (): number => passes.reduce((sum, [matcher]) => sum + matcher.tried, 0);
  let best: Confirmed | undefined;
  let pauseAt = performance.now() + SLICE_MS;
  const sizes = passes.map(([, rarest]) => GROWTH ** rarest);
  const sizeUpTo = (end: number): number => sizes.slice(0, end).reduce((sum, size) => sum + size, 0);
  for (const [turn, [matcher, rarest]] of passes.entries()) {
    const [inputs, ways] = [inputsFor(matcher.samples), countings(matcher.samples)];
    // Past this many candidates, even a rule that gave every round could not pay for the search.
    const affordable = 2 ** (matcher.roundBits * matcher.samples.length - needed);
    const [work, mostDigests] = [{ digests: 0 }, matcher.mostDigests ?? Number.POSITIVE_INFINITY];
    const progressAt = (rarity: number): Progress => {
      const done = Math.min(1, Math.max(GROWTH ** (rarity - rarest - 1), work.digests / mostDigests));
      return { tried: tried(), share: (sizeUpTo(turn) + done * (sizes[turn] ?? 0)) / sizeUpTo(sizes.length) };
    };
    for (const [source, rarity] of sourcesFor(ingredientsOf(matcher.samples, names, matcher), rarest)) {
      if (tried() >= affordable || work.digests >= mostDigests) break;
      for (const counting of ways.length > 1 && uses(source, 'nonce') ? ways : [0]) {
        const match = matcher.match(new SharedDigests(source, matcher.samples, inputs, counting, work), rarity);
        const drafts = Array.isArray(match) ? match : yield* reporting(match, () => progressAt(rarity));
        if (drafts.length === 0) continue;
        const spent = Math.ceil(Math.log2(tried()));
        // A draft has bits of its own where it is a rare sister, or read a part of itself off the rounds, as a deck's order.
        const found = matcher.confirm(
          drafts.map((draft) => foundRecipe({ ...draft, searchBits: spent + (draft.searchBits ?? 0) }, commitment)),
        );
        if (!found || (!found.settled && found.bits < needed)) continue;
        // No later rule could give more rounds than all, and it would cost more.
        if (found.settled || found.isWhole) return discovery(found, tried());
        if (!best || found.bits > best.bits) best = found;
      }
      if (performance.now() < pauseAt) continue;
      yield progressAt(rarity);
      pauseAt = performance.now() + SLICE_MS;
    }
  }
  return discovery(best, tried());
}

function* reporting<Result>(work: Pausing<Result>, progress: () => Progress): Generator<Progress, Result> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    yield progress();
  }
}

function discovery(found: Confirmed | undefined, tried: number): Discovery {
  return { recipes: found?.recipes ?? [], bits: found?.bits ?? 0, settled: found?.settled ?? false, tried };
}
