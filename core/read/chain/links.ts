import type { ChainRequest } from '../../model/chain-request';
import type { Entry } from './entries';
import { hashTimes, MAX_STEPS } from './words';

/** A known value of a hash chain: a reveal, or the commitment that a dealer registered. */
export interface Link {
  value: string;
  sequence: number;
  entry: Entry;
  /** Its sequence number rests on the very reveal that it is to check. */
  ambiguous?: true;
}

/** A request as one system's events show it. */
export interface Sighting extends Omit<ChainRequest, 'anchor' | 'reveal'> {
  /** What tells it from another request with its number, if not the user value. */
  name?: string;
  /** The reveal that the dealer gave for it. */
  answer?: Link;
  /** What else is known of its dealer's chain. */
  links: Link[];
}

export const opens = (value: string, sequence: number, link: Link): boolean =>
  hashTimes(value, sequence - link.sequence) === link.value;

/** The nearest earlier link, and one seen before the request if there is any. */
function anchorOf({ sequence, answer, links }: Sighting, sentAt: number): Link | undefined {
  const isLate = (link: Link): number => Number(link.entry.at > sentAt);
  const earlier = links
    .filter((link) => link.sequence < sequence && sequence - link.sequence <= MAX_STEPS)
    .sort((a, b) => isLate(a) - isLate(b) || b.sequence - a.sequence);
  const [best] = earlier;
  if (!best || !answer || opens(answer.value, sequence, best)) return best;
  // A chain runs out. A newer link that the reveal does open shows that the dealer had begun another.
  const newer = earlier.filter((link) => link.entry.block > best.entry.block).slice(-8);
  return newer.find((link) => opens(answer.value, sequence, link)) ?? best;
}

/** `sentAt` is when this page sent the request, or 0. */
export function settle(sighting: Sighting, sentAt: number): ChainRequest {
  const { scheme, sequence, user, result, answer, links } = sighting;
  const anchor = anchorOf(sighting, sentAt);
  const [later] = links.filter((link) => link.sequence > sequence).sort((a, b) => a.sequence - b.sequence);
  const derived = !answer && later && hashTimes(later.value, later.sequence - sequence);
  // A link that was public before the request gave the reveal away, so the order shows nothing.
  const secret = ![answer, later].some((link) => link && link.entry.at < sentAt);
  const request: ChainRequest = { scheme, sequence, user, result };
  if (answer) request.reveal = { value: answer.value };
  else if (derived && anchor && opens(derived, sequence, anchor)) request.reveal = { value: derived, derived: true };
  if (anchor) {
    // A block hash is the server's word, and comes after the request.
    const before = (secret && !result?.blockHash && anchor.entry.at < sentAt) || undefined;
    request.anchor = { hash: anchor.value, links: sequence - anchor.sequence, before, ambiguous: anchor.ambiguous };
  }
  return request;
}
