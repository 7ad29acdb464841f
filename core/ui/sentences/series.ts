import type { RoundReport } from '../../model/audit';
import type { Fit, SeriesHeader } from '../../model/series';
import { PIN_BITS } from '../../model/series';
import { showInvisible } from './invisible';
import { capitalise, counted, quote } from './words';

export function siteName(origin: string | undefined): string {
  return origin ? showInvisible(origin.replace(/^https?:\/\//, '')) : 'No site';
}

/** "Euchre 4f2a", from whatever the site said of the game; else by its commitment. */
export function seriesTitle({ game, gameId, audit }: SeriesHeader & { audit?: { commitment?: string } }): string {
  const id = gameId ?? audit?.commitment?.slice(0, 8) ?? '';
  return showInvisible(`${capitalise(game ?? 'game')} ${id.length > 14 ? `${id.slice(0, 12)}…` : id}`.trim());
}

export function roundNoun({ view }: Pick<RoundReport, 'view'>): 'Hand' | 'Round' {
  return view === 'cards' || view === 'hands' ? 'Hand' : 'Round';
}

const TOPICS: Readonly<Record<Fit['topic'], string>> = {
  commitment: 'Commitment rule',
  scheme: 'Scheme',
  variant: 'Unpublished detail',
  'first-nonce': 'First nonce',
  layout: 'Way of dealing',
};

export function describeFit({ topic, subject, choice, bits, games, pinned }: Fit): string {
  const learned = `${TOPICS[topic]}${subject ? ` for ${showInvisible(subject)}` : ''}: ${quote(choice)}.`;
  if (pinned) return `${learned} Pinned: later games on this site are judged under it.`;
  const progress =
    bits < PIN_BITS
      ? `${counted(Math.floor(bits), 'bit')} of agreement, and a pin needs ${PIN_BITS} across games`
      : `seen in ${counted(games, 'game')}, and more must agree`;
  return `${learned} Not pinned yet: ${progress}.`;
}
