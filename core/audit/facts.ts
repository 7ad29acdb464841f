import type { ClientSeedEvent, CommitmentEvent, RevealEvent, RoundEvent, StatusEvent } from '../model/events';
import type { Series } from '../model/series';
import { mergeRounds, type Rounds } from './merge-rounds';

/** A series' events, sorted by kind. */
export interface Facts extends Rounds {
  series: Series;
  /** A file is a sample that someone chose: it has no order, and need not be whole. */
  sample: boolean;
  commitments: CommitmentEvent[];
  clientSeeds: ClientSeedEvent[];
  reveals: RevealEvent[];
  statuses: StatusEvent[];
  /** Events with a `seq` up to this one came before all play. */
  playBegan: number;
  /** The site's first count of the rounds played; 0 where it gave none. */
  firstCounter: number;
}

export function gatherFacts(series: Series): Facts {
  const commitments: CommitmentEvent[] = [];
  const clientSeeds: ClientSeedEvent[] = [];
  const reveals: RevealEvent[] = [];
  const statuses: StatusEvent[] = [];
  const played: RoundEvent[] = [];
  let playBegan = Number.POSITIVE_INFINITY;
  for (const event of series.events) {
    if (event.kind === 'round') {
      played.push(event);
      if (event.began < playBegan) playBegan = event.began;
    } else if (event.kind === 'commitment') commitments.push(event);
    else if (event.kind === 'client-seed') clientSeeds.push(event);
    else if (event.kind === 'reveal') reveals.push(event);
    else if (event.kind === 'status') statuses.push(event);
  }
  const sample = series.source === 'file' || (series.source !== 'captured' && series.claimed === 'file');
  const rounds: Rounds = sample ? { rounds: played, earlierSteps: new Map(), glimpses: [] } : mergeRounds(played);
  const firstCounter = statuses.find((status) => status.counter !== undefined)?.counter ?? 0;
  return { series, sample, firstCounter, commitments, clientSeeds, reveals, statuses, playBegan, ...rounds };
}
