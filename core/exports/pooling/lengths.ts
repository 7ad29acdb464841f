import { hasRepeats, isLengthGiven, isNearLength, itemsOf } from '../../learn/list-lengths';
import { nonceOf } from '../../learn/samples';
import type { Sample } from '../../model/evidence';
import { identical } from '../../schemes/parts/compare';
import { type Counted, type Run, roundsIn, samplesIn } from './run';

/** A game's length is fixed if it has so many rounds for each of another length. */
const USUAL_PER_ODD = 7;
/** A list that lacks more than this may be of a game that is played with fewer cards. */
const MOST_LOST = 2;

const lengthOf = ({ subject }: Run): number => Number(/^list (\d+)$/.exec(subject.shape)?.[1] ?? 0);

/** The lists under one name, or under none. */
interface Tally {
  /** A run of the commonest length among the first that were read. Later ones do not change it, or two could pass. */
  usual: Run;
  samples: Sample[];
  usualRounds: number;
  otherRounds: number;
}

function tallyOf(runs: readonly Run[]): Tally {
  const rounds = new Map<number, number>();
  for (const run of runs) rounds.set(lengthOf(run), (rounds.get(lengthOf(run)) ?? 0) + run.size);
  const roundsLike = (run: Run): number => rounds.get(lengthOf(run)) ?? 0;
  const usual = runs.reduce((a, b) => (roundsLike(b) > roundsLike(a) ? b : a));
  const samples = samplesIn(runs.filter((run) => lengthOf(run) === lengthOf(usual)));
  return { usual, samples, usualRounds: 0, otherRounds: 0 };
}

/** Each length has a pool of its own, so a deck that has lost a card would otherwise pass by a rule of its own. */
export class Lengths {
  readonly #tallies = new Map<string | undefined, Tally>();

  /** The runs whose length is odd in their game, each with a run of the usual length. */
  oddAmong(runs: readonly Run[]): Map<Run, Run> {
    const lists = runs.filter((run) => lengthOf(run) > 0);
    const odd = new Map<Run, Run>();
    for (const game of new Set(lists.map((run) => run.game))) {
      const own = lists.filter((run) => run.game === game);
      const tally = this.#tallies.get(game) ?? tallyOf(own);
      this.#tallies.set(game, tally);
      const { usual, samples } = tally;
      const [items, repeats] = [new Set(samples.flatMap(itemsOf)), samples.some(hasRepeats)];
      const looksAlike = (sample: Sample): boolean =>
        itemsOf(sample).every((item) => items.has(item)) && (repeats || !hasRepeats(sample));
      const mayBeOdd = (sample: Sample): boolean =>
        !isLengthGiven(sample) && (game !== undefined || looksAlike(sample));
      const others = own.filter((run) => lengthOf(run) !== lengthOf(usual) && run.samples().some(mayBeOdd));
      tally.usualRounds += roundsIn(own.filter((run) => lengthOf(run) === lengthOf(usual)));
      tally.otherRounds += roundsIn(others);
      const isFixed = tally.otherRounds * USUAL_PER_ODD <= tally.usualRounds;
      for (const run of others) if (isFixed || isNearLength(run.sample(0), lengthOf(usual))) odd.set(run, usual);
    }
    return odd;
  }
}

/** Whether each of its lists is the rule's own, in order, with an item or two taken out. */
export function hasLostItems(run: Run, usual: Run, rule: Counted): boolean {
  // Some rules draw as many items as a round shows, and so would pass a list that only stops early.
  if (run.failuresUnder(rule).length < run.size) return false;
  const { scheme, variant, counting } = rule;
  const { outcome } = usual.sample(0);
  const dealer = scheme.dealer(run.serverSeed);
  return Array.from({ length: run.size }, (_, position) => run.sample(position)).every((sample) => {
    const { expected } = dealer.compare(sample.clientSeed, nonceOf(sample, counting), { ...sample, outcome }, variant);
    if (!Array.isArray(expected) || !isNearLength(sample, expected.length)) return false;
    const items = itemsOf(sample);
    const kept = expected.map(String).filter((item) => items.includes(item));
    const lost = expected.length - items.length;
    return lost > 0 && lost <= MOST_LOST && identical(kept, items);
  });
}
