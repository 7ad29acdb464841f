import type { Audit, Tally } from './audit';
import type { SeriesEntry } from './entry';
import { hasAlert } from './findings';
import type { SeriesHeader } from './series';
import type { Verdict } from './verdict';

/** What a list shows of a series. It is small, so that thousands cross from a worker at once. */
export interface SeriesRow extends Pick<SeriesHeader, 'id' | 'source' | 'origin' | 'game' | 'gameId' | 'damaged'> {
  commitment?: string;
  scheme?: string;
  verdict: Verdict;
  /** Some finding is an alert. */
  alert?: boolean;
  rounds: Tally;
  cardsSeen: number;
  eventCount: number;
  /** 0 for a series that is not stored. */
  created: number;
  updated: number;
  unseen: boolean;
  /** What a search looks in. */
  terms?: string;
}

export type Standing = Pick<SeriesEntry, 'created' | 'updated' | 'eventCount' | 'unseen'>;

const UNSTORED: Standing = { created: 0, updated: 0, eventCount: 0, unseen: false };

export function rowOf(
  header: SeriesHeader,
  audit: Audit,
  { created, updated, eventCount, unseen } = UNSTORED,
): SeriesRow {
  const { id, source, origin, game, gameId } = header;
  // Damage to a series' events is known only to its audit.
  const damaged = header.damaged ?? audit.findings.find(({ code }) => code === 'record-damaged')?.count;
  const { verdict, rounds, cardsSeen, commitment, scheme } = audit;
  return {
    id,
    source,
    origin,
    game,
    gameId,
    damaged,
    verdict,
    alert: hasAlert(audit.findings),
    rounds,
    cardsSeen,
    commitment,
    scheme,
    created,
    updated,
    eventCount,
    unseen,
  };
}
