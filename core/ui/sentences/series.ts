import type { RoundReport } from '../../model/audit';
import type { SeriesHeader } from '../../model/series';
import { showInvisible } from './invisible';
import { capitalise } from './words';

export function siteName(origin: string | undefined): string {
  return origin ? showInvisible(origin.replace(/^https?:\/\//, '')) : 'No site';
}

/** "Euchre 4f2a", from whatever the site said of the game; else by its commitment. */
export function seriesTitle({ game, gameId, audit }: SeriesHeader & { audit?: { commitment?: string } }): string {
  const id = gameId?.replace(/^game[-_: ](?=.)/i, '') ?? audit?.commitment?.slice(0, 8) ?? '';
  return showInvisible(`${capitalise(game ?? 'game')} ${id.length > 18 ? `${id.slice(0, 12)}…` : id}`.trim());
}

export function roundNoun({ view }: Pick<RoundReport, 'view'>): 'Hand' | 'Round' {
  return view === 'cards' || view === 'hands' ? 'Hand' : 'Round';
}
