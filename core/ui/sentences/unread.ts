import type { Meaning, Pointer } from '../../model/pointing';
import { type Found, PARTS, type Part, type Survey } from '../../model/survey';

export const PART_NAMES: Record<Part, string> = {
  hash: 'Hash',
  clientSeed: 'Client seed',
  bets: 'Bets',
  results: 'Results',
  seed: 'Server seed',
};

export function describeFound(part: Part, found: Found): string {
  if (found === 'due') return part === 'seed' ? 'Not revealed yet' : 'None yet';
  return found === 'found' ? 'Found' : 'Not found';
}

export function headline(survey: Survey): string {
  const names = PARTS.filter((part) => survey[part].found === 'missing').map((part) => PART_NAMES[part].toLowerCase());
  return `Not found on this page: ${names.join(', ')}`;
}

/** What the user is asked to look for, and how to know it. */
export const WANTED: Record<Part, { name: string; hint: string }> = {
  hash: { name: 'the hash', hint: 'It is the long code that the site shows before you play.' },
  clientSeed: { name: 'the client seed', hint: 'It is your own seed, as the site’s fairness dialog shows it.' },
  bets: { name: 'the bet’s number', hint: 'It goes up by one with each bet. Sites call it the nonce.' },
  results: { name: 'the result', hint: 'Look for the number or the cards that you were last given.' },
  seed: { name: 'the server seed', hint: 'It is the long code that the site shows once the game is over.' },
};

export const NO_CANDIDATES =
  'No field seen on this page could be that. Play a round and look again, or report the site.';
export const GUESS_IS_SAFE = 'A wrong guess does no harm: a field is used only once the seeds confirm it.';

/** `<spin/data/zorp` as the field `data › zorp`, in the site's answer to `spin`. */
export function describePlace(where: string): { name: string; source: string } {
  const [endpoint = '', ...path] = where.replace(/^[<>]/, '').split('/');
  const side = where.startsWith('>') ? 'sent by the page' : 'from the site';
  const context = [endpoint, ...path.slice(0, -1)].filter(Boolean).join(' › ');
  return { name: path.at(-1) ?? endpoint, source: context && path.length > 0 ? `${side}, in ${context}` : side };
}

const isHashed = (meaning: Meaning): boolean => meaning === 'commitment' || meaning === 'serverSeed';

export function describePointer({ state, meaning, better }: Pointer): string {
  if (better !== undefined)
    return `The seeds give “${describePlace(better).name}” in more rounds. If that is what the page showed, undo this and point at it.`;
  if (state === 'confirmed') return 'The seeds confirm it. Past games were judged again, and new ones need no help.';
  if (state === 'waiting') return 'It will be tried when a seed is revealed.';
  return isHashed(meaning)
    ? 'No hash and seed match in it so far. It may be the wrong field.'
    : 'The seeds do not give it so far. It may need more rounds, be the wrong field, or follow a rule that is not known.';
}

export const REPORT_NOTE =
  'This is the whole file. It has the shapes of this page’s recent messages, with hashes, seeds and results. Other values are replaced. Read it before you share it: nothing is sent.';
