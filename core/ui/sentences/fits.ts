import { type Fit, PIN_BITS } from '../../model/series';
import { showInvisible } from './invisible';
import { counted, quote } from './words';

/** A subject is a game's name and its size, either of which may be missing. */
function games(subject: string): string {
  const sized = showInvisible(subject).replace(
    /^(.*?) ?\b(\d+)$/,
    (_, name, size) => `${name || 'games'} of ${size} cards or outcomes`,
  );
  return sized || 'this site’s games';
}

function layout(choice: string): string {
  const [, , way = '', from] = choice.split('|');
  const end = from === 'front' ? 'top' : 'bottom';
  const players = /round-(\d+)/.exec(way)?.[1];
  if (players) return `round a table of ${players}, from the ${end} of the deck`;
  if (way === 'block') return `in one block, from the ${end} of the deck`;
  return way.startsWith('klondike') ? 'as a Klondike tableau' : 'from the same places in each deck';
}

const LESSONS: Readonly<Record<Fit['topic'], (fit: Fit) => string>> = {
  commitment: ({ choice }) => `The commitment is the SHA-256 of the seed’s ${showInvisible(choice)}.`,
  scheme: ({ subject, choice }) => `The scheme is ${quote(choice)} for ${games(subject)}.`,
  variant: ({ subject, choice }) => `The candidate ${quote(choice)} fits what is unpublished about ${games(subject)}.`,
  'first-nonce': ({ choice }) => `The first round has nonce ${showInvisible(choice)}.`,
  layout: ({ subject, choice }) => `A hand is dealt ${layout(choice)}, in ${games(subject)}.`,
};

/** What was found, without any word of pins: only a game captured on a site teaches about that site. */
export function describeLesson(fit: Fit): string {
  return LESSONS[fit.topic](fit);
}

export function describeFit(fit: Fit): string {
  const { bits, pinned } = fit;
  const learned = describeLesson(fit);
  if (pinned) return `${learned} Pinned: later games on this site are judged under it.`;
  const progress =
    bits < PIN_BITS
      ? `${counted(Math.floor(bits), 'bit')} of agreement, and a pin needs ${PIN_BITS} across games`
      : `seen in ${counted(fit.games, 'game')}, and more must agree`;
  return `${learned} Not pinned yet: ${progress}.`;
}
