import type {
  ClientSeedEvent,
  CommitmentEvent,
  RevealEvent,
  RoundEvent,
  StatusEvent,
  StraySeedEvent,
} from '../model/events';
import { knownSite } from '../model/known-sites';
import type { Series } from '../model/series';
import { type Groups, groupRounds } from './groups';
import { withNumberedCards } from './numbered-cards';
import { gatherRounds, type Rounds } from './rounds';

/** A series' events, sorted by kind and joined into rounds. */
export interface SeriesRecord extends Rounds, Groups {
  series: Series;
  /** A file is a sample that someone chose: it has no order, and need not be whole. */
  sample: boolean;
  commitments: CommitmentEvent[];
  clientSeeds: ClientSeedEvent[];
  reveals: RevealEvent[];
  strays: StraySeedEvent[];
  statuses: StatusEvent[];
  /** It is one game, and no seed pair that another device could have rotated unseen. */
  isOneGame: boolean;
  /** The round whose request came first. */
  opener: RoundEvent | undefined;
}

export function assemble(series: Series): SeriesRecord {
  const commitments: CommitmentEvent[] = [];
  const clientSeeds: ClientSeedEvent[] = [];
  const reveals: RevealEvent[] = [];
  const strays: StraySeedEvent[] = [];
  const statuses: StatusEvent[] = [];
  const tellings: RoundEvent[] = [];
  let opener: RoundEvent | undefined;
  for (const event of series.events) {
    if (event.kind === 'round') {
      tellings.push(event);
      if (!opener || event.began < opener.began) opener = event;
    } else if (event.kind === 'commitment') commitments.push(event);
    else if (event.kind === 'client-seed') clientSeeds.push(event);
    else if (event.kind === 'reveal') reveals.push(event);
    else if (event.kind === 'stray-seed') strays.push(event);
    else if (event.kind === 'status') statuses.push(event);
  }
  const resumed = statuses.findLastIndex(({ lasting }) => lasting);
  for (const [at, status] of statuses.slice(0, Math.max(0, resumed)).entries())
    statuses[at] = { ...status, ended: undefined };
  const sample = series.source === 'file' || (series.source !== 'captured' && series.claimed === 'file');
  const { rounds, onScreen, deals, tellings: others } = gatherRounds(withNumberedCards(tellings), statuses, sample);
  const { groups, groupOf, dealGroupOf } = groupRounds(series, rounds, deals, statuses, sample);
  const isPair =
    statuses.some(({ nextHash, counter, lasting }) => (nextHash ?? counter ?? lasting) !== undefined) &&
    !statuses.some(({ ended }) => ended);
  const isOneGame = (series.gameId !== undefined && !isPair) || (!sample && knownSite(series) !== undefined);
  return {
    series,
    sample,
    isOneGame,
    commitments,
    clientSeeds,
    reveals,
    strays,
    statuses,
    opener,
    rounds,
    onScreen,
    deals,
    tellings: others,
    groups,
    groupOf,
    dealGroupOf,
  };
}
