import { type Entry, ofSameContract, type Watched } from './entries';
import { type Link, opens, type Sighting } from './links';
import { type PythEvent, pythEvent, REGISTERED_V2 } from './pyth-events';
import { hashTimes, keccak, numberOf } from './words';

/** `getProviderInfoV2(address)` and `getProviderInfo(address)`. */
export const PROVIDER_INFO = ['2f9b787b', '7583902f'];
/** Places in such a call. A commitment is followed by its sequence number; `end` is the first number past the chain. */
const INFO = { original: 4, end: 8, current: 10 } as const;
/** `getRequest(address,uint64)`, which gives a request for as long as it is unanswered. */
export const OPEN_REQUEST = '6151ab1f';

const isZero = (word: string | undefined): boolean => numberOf(word) === 0;
const linkOf = ({ link = '', sequence, entry }: PythEvent): Link => ({
  value: link,
  sequence: numberOf(sequence),
  entry,
});

const linkAt = (entry: Entry, place: number): Link => ({
  value: entry.words[place] ?? '',
  sequence: numberOf(entry.words[place + 1]),
  entry,
});

/** The links of the chain that served the request, less those of any chain that the provider had before or after. */
function linksOf(request: Entry, sequence: number, ofProvider: Entry[]): Link[] {
  const links: Link[] = [];
  let [first, last, since] = [0, Infinity, 0];
  for (const entry of ofProvider) {
    const event = pythEvent(entry);
    if (event?.link) links.push(linkOf(event));
    if (entry.kind === REGISTERED_V2 && entry.block <= request.block) since = Math.max(since, entry.block);
    if (!PROVIDER_INFO.includes(entry.kind)) continue;
    const original = linkAt(entry, INFO.original);
    const end = numberOf(entry.words[INFO.end]);
    if (original.sequence >= sequence) last = Math.min(last, original.sequence - 1);
    else if (end > original.sequence) first = Math.max(first, end > sequence ? original.sequence : end);
    links.push(original, linkAt(entry, INFO.current));
  }
  return links.filter(
    (link) => link.value && link.sequence >= first && link.sequence <= last && link.entry.block >= since,
  );
}

/**
 * The links with the anchor that a V1 event commits to. It is hidden in the commitment, so it takes the answer, or else
 * the next link, to find it.
 */
function withCommitted(links: Link[], stored: PythEvent, user: string, answer: Link | undefined): Link[] {
  const { commitment = '', hashes, entry } = stored;
  const sequence = numberOf(stored.sequence);
  const at = sequence - numberOf(hashes);
  const nearestFirst = links.toSorted((a, b) => Math.abs(a.sequence - sequence) - Math.abs(b.sequence - sequence));
  const from = answer ?? nearestFirst.find((link) => link.sequence > sequence);
  const value = from && hashTimes(from.value, from.sequence - at);
  if (!value) return links;
  if (keccak(keccak(user) + value) !== commitment) {
    // With no other link to hold the answer to, the commitment that it fails stands in for one.
    const isAlone = answer !== undefined && links.every((link) => link.sequence >= sequence);
    return isAlone ? [...links, { value: commitment, sequence: at, entry }] : links;
  }
  const anchor: Link = { value, sequence: at, entry };
  // What was revealed from the anchor on is of the same chain. A commitment that says otherwise settles nothing.
  const between = links.filter((link) => link.sequence >= at && link.sequence < sequence);
  if (between.some((link) => link.value !== value && !opens(link.value, link.sequence, anchor))) return links;
  const older = nearestFirst.find((link) => link.sequence < at);
  const isRenewed = older !== undefined && !opens(value, at, older);
  return [...links.filter((link) => !isRenewed || link.sequence >= at), anchor];
}

/** One sighting for each different answer, so a retried callback gives one and a changed answer two. */
export function sightPyth(request: PythEvent, entries: Entry[], { sending }: Watched): Sighting[] {
  const { provider, entry } = request;
  const sequence = numberOf(request.sequence);
  if (Number.isNaN(sequence)) return [];
  const ofProvider = entries.filter(
    (other) => ofSameContract(other, entry) && (pythEvent(other)?.provider ?? other.words[0]) === provider,
  );
  const events = ofProvider
    .flatMap((other) => pythEvent(other) ?? [])
    .filter((event) => event.sequence === request.sequence);
  const asked = events.filter((event) => event.entry.transaction === entry.transaction);
  const answers = new Map(events.filter(({ link }) => link).map((event) => [`${event.link} ${event.result}`, event]));
  const stored = asked.find(({ commitment }) => commitment);
  const links = linksOf(entry, sequence, ofProvider);
  const isHidden = isZero(stored?.hasCallback);

  function sight(answer: PythEvent | undefined): Sighting[] {
    const user = isHidden ? answer?.user : request.user;
    // A hidden request must keep its id when the reveal gives its user value.
    const name = isHidden ? stored?.commitment : user;
    if (!name) return [];
    const sent = user && !isZero(user) && sending?.text.includes(isHidden ? keccak(user) : user);
    if (sending?.bundled && !sent) return [];
    const sighting = {
      scheme: 'pyth/entropy',
      sequence,
      name,
      user: { value: user ?? name, sent: sent || undefined },
    } as const;
    if (!user) return [{ ...sighting, links: [] }];
    const link = answer && linkOf(answer);
    const known = stored ? withCommitted(links, stored, user, link) : links;
    if (!answer) return [{ ...sighting, links: known }];
    // Only a request that hides its user value and has no callback can mix in a block hash. V2 events do not say so.
    const mayUseBlockHash = stored ? !isZero(stored.usesBlockHash) : isZero(request.gasUsed ?? user);
    const blockHash = mayUseBlockHash ? events.find((event) => event.blockHash)?.blockHash : undefined;
    const doubt = (mayUseBlockHash && !blockHash) || undefined;
    return [{ ...sighting, links: known, answer: link, result: { outcome: `0x${answer.result}`, blockHash, doubt } }];
  }
  return answers.size > 0 ? [...answers.values()].flatMap(sight) : sight(undefined);
}
