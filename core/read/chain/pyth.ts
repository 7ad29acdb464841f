import { type Entry, ofSameContract, type Watched } from './entries';
import type { Link, Sighting } from './links';
import { numberOf } from './words';

// As words, all three events start with the provider.
/** Then caller, sequence number, user value. */
export const REQUESTED = '209bbfee3369097c31c36ce42994bdcac394866c881f603fb6296f240d6c37db';
/** Then caller, sequence number, result, user value, reveal. */
export const REVEALED = '2231996cc9de260d163cd345089fea7819252b40215c738556aa144a0a11ed47';
const GAS_USED = 8;
export const REGISTERED = 'b5ca2dfb0bd25603299b76fefa9fbe3abdc9f951bdfb7ffd208f93ab7f8e203c';
/** `getProviderInfoV2(address)` and `getProviderInfo(address)`. */
export const PROVIDER_INFO = ['2f9b787b', '7583902f'];
/** Places in such a call. A commitment is followed by its sequence number; `end` is the first number past the chain. */
const INFO = { original: 4, end: 8, current: 10 } as const;

export const isPythRequest = ({ kind }: Entry): boolean => kind === REQUESTED || kind === REVEALED;

const linkAt = (entry: Entry, value: number, sequence: number): Link => ({
  value: entry.words[value] ?? '',
  sequence: numberOf(entry.words[sequence]),
  entry,
});

/** The links of the chain that served the request, less those of any chain that the provider had before or after. */
function linksOf(request: Entry, sequence: number, ofProvider: Entry[]): Link[] {
  const links: Link[] = [];
  let [first, last, since] = [0, Infinity, 0];
  for (const entry of ofProvider) {
    if (entry.kind === REVEALED) links.push(linkAt(entry, 5, 2));
    if (entry.kind === REGISTERED && entry.block <= request.block) since = Math.max(since, entry.block);
    if (!PROVIDER_INFO.includes(entry.kind)) continue;
    const original = linkAt(entry, INFO.original, INFO.original + 1);
    const end = numberOf(entry.words[INFO.end]);
    if (original.sequence >= sequence) last = Math.min(last, original.sequence - 1);
    else if (end > original.sequence) first = Math.max(first, end > sequence ? original.sequence : end);
    links.push(original, linkAt(entry, INFO.current, INFO.current + 1));
  }
  return links.filter(
    (link) => link.value && link.sequence >= first && link.sequence <= last && link.entry.block >= since,
  );
}

/** One sighting for each different answer, so a retried callback gives one and a changed answer two. */
export function sightPyth(request: Entry, entries: Entry[], { sending }: Watched): Sighting[] {
  const [provider, , number] = request.words;
  const sequence = numberOf(number);
  const asked = request.words[request.kind === REQUESTED ? 3 : 4];
  if (!asked || Number.isNaN(sequence)) return [];
  const sent = numberOf(asked) !== 0 && sending?.text.includes(asked);
  if (sending?.bundled && !sent) return [];

  const ofProvider = entries.filter((entry) => ofSameContract(entry, request) && entry.words[0] === provider);
  const sighting: Sighting = {
    scheme: 'pyth/entropy',
    sequence,
    user: { value: asked, sent: sent || undefined },
    links: linksOf(request, sequence, ofProvider),
  };
  const answers = ofProvider.filter(({ kind, words }) => kind === REVEALED && words[2] === number && words[5]);
  if (answers.length === 0) return [sighting];
  // Only a request that hides its user value and has no callback can mix in a block hash, which no event gives.
  const mayUseBlockHash = numberOf(request.kind === REQUESTED ? asked : request.words[GAS_USED]) === 0;
  const different = new Map(answers.map((entry) => [entry.words.slice(3, 6).join(), entry]));
  return Array.from(different.values(), (entry) => ({
    ...sighting,
    answer: linkAt(entry, 5, 2),
    result: { outcome: `0x${entry.words[3]}`, doubt: mayUseBlockHash || undefined },
  }));
}
