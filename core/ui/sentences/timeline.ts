import type { ClientSeedEvent, CommitmentEvent, SeriesEvent } from '../../model/events';
import { counted } from './words';

export interface TimelineStep {
  text: string;
  /** 0 when unknown. */
  time: number;
  pending?: true;
}

const MOST_STEPS = 12;

const CLIENT_SEEDS: Readonly<Record<ClientSeedEvent['by'], string>> = {
  player: 'Client seed sent',
  site: 'Client seed shown by the site',
  extension: 'Fresh client seed offered',
};

const SOURCES: Readonly<Record<CommitmentEvent['via'], string>> = {
  network: '',
  screen: ' from the screen',
  user: ' by hand',
  file: ' from a file',
};

function describeEvent(event: SeriesEvent, commitment?: string, sent?: string): string | undefined {
  switch (event.kind) {
    case 'commitment':
      return event.hash === commitment ? `Commitment saved${SOURCES[event.via]}` : 'Commitment replaced';
    case 'client-seed':
      return event.by === 'site' && event.seed === sent ? 'Client seed confirmed' : CLIENT_SEEDS[event.by];
    case 'reveal':
      return event.via === 'network' ? 'Seed revealed' : `Revealed seed taken${SOURCES[event.via]}`;
    case 'round':
      return event.remembered ? 'entered from memory' : event.recap ? 'reported afterwards' : 'played';
    case 'time-stamp':
      return 'Time-stamp received';
    default:
      return undefined;
  }
}

/**
 * The order of events in a few steps: each run of rounds is one step. Events cannot be counted as rounds, for one round
 * may be seen on the screen too or come in steps, so `rounds` is the audit's count.
 */
export function timelineOf(events: readonly SeriesEvent[], rounds?: number): TimelineStep[] {
  const commitment = events.find((event) => event.kind === 'commitment')?.hash;
  const runs: { what: string; time: number; play: boolean }[] = [];
  let sent: string | undefined;
  for (const event of events) {
    const what = describeEvent(event, commitment, sent);
    if (event.kind === 'client-seed' && event.by === 'player') sent = event.seed;
    if (what !== undefined && what !== runs.at(-1)?.what)
      runs.push({ what, time: event.time, play: event.kind === 'round' });
  }
  const played = rounds && runs.filter(({ play }) => play).length === 1 ? counted(rounds, 'round') : 'Rounds';
  const steps = runs.map(({ what, time, play }): TimelineStep => ({ text: play ? `${played} ${what}` : what, time }));
  const extra = steps.length - MOST_STEPS;
  if (extra > 1) steps.splice(MOST_STEPS / 2, extra, { text: counted(extra, 'more step'), time: 0 });
  if (!events.some((event) => event.kind === 'reveal'))
    steps.push({ text: 'Seed to be revealed', time: 0, pending: true });
  return steps;
}
