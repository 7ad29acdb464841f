import { type Fit, PIN_BITS } from '../model/series';

type Topic = Fit['topic'];

/** `pinned`: settled before this series. `inferred`: fitted on it. `weak`: it agrees, but chance could explain that. */
export type Standing = 'fixed' | 'pinned' | 'inferred' | 'weak';

/** What earlier games taught about a site, and what this series adds. */
export class Lessons {
  readonly fits: Fit[] = [];

  constructor(private readonly known: readonly Fit[]) {}

  pinned(topic: Topic, subject: string): string | undefined {
    return this.known.find((fit) => fit.pinned && fit.topic === topic && fit.subject === subject)?.choice;
  }

  /** The agreement that earlier games gave a candidate. */
  credit(topic: Topic, subject: string, choice: string): Pick<Fit, 'bits' | 'games'> {
    const fit = this.known.find((fit) => fit.topic === topic && fit.subject === subject && fit.choice === choice);
    return fit ?? { bits: 0, games: 0 };
  }

  /** Notes a candidate that explains every round, and says whether it is a fit yet. */
  learn(topic: Topic, subject: string, choice: string, bits: number, gamesNeeded = 1): Standing {
    const credit = this.credit(topic, subject, choice);
    const pinned = credit.bits + bits >= PIN_BITS && credit.games + 1 >= gamesNeeded;
    this.fits.push({ topic, subject, choice, bits: Math.round(bits * 10) / 10, games: 1, pinned });
    return pinned ? 'inferred' : 'weak';
  }
}

/** Adds what a series taught to what was known. The first pin of a subject stands until the user forgets it. */
export function addFits(known: readonly Fit[], learned: readonly Fit[]): Fit[] {
  let all = [...known];
  for (const fit of learned) {
    const isRival = (other: Fit): boolean => other.topic === fit.topic && other.subject === fit.subject;
    if (all.some((other) => isRival(other) && other.pinned)) continue;
    const earlier = all.find((other) => isRival(other) && other.choice === fit.choice);
    all = all.filter((other) => other !== earlier && !(fit.pinned && isRival(other)));
    all.push({ ...fit, bits: fit.bits + (earlier?.bits ?? 0), games: fit.games + (earlier?.games ?? 0) });
  }
  return all;
}
