import { openingRule, saltAmong } from '../../../schemes/commitments';
import { namesSalt } from '../../general/loose';
import { toSeed } from '../../general/scalars';
import type { Entry } from './entries';
import type { Option } from './interpretations';
import { entryFor, hasResults, type Section } from './sections';
import { hashIn, looksCut, seedsIn, unprovedSeedIn } from './values';
import { meaningOf, namesOtherHash } from './vocabulary';

/** A section, with the ways to read its server seed and hash. */
export interface SeedPair {
  readonly section: Section;
  readonly seeds: Option[];
  readonly isRevealed: boolean;
  /** Its seed does not open its hash, but may have been misread. */
  readonly isDoubtful?: boolean;
}

const MOST_SALTS = 16;

/** The section with the hash that its seed opens, if that stands elsewhere in the text. */
function withOwnHash(section: Section): Section {
  const value = entryFor(section, 'serverSeed')?.opened?.hash;
  if (!value || entryFor(section, 'commitment')?.value === value) return section;
  const entry: Entry = { label: '', field: 'commitment', written: value, value, more: [] };
  return { ...section, entries: [entry, ...section.entries] };
}

/** The section with its salt named, so that the salt is not guessed to be something else. */
function withSalt(section: Section, seed: string, commitment: string): Section {
  const unnamed = section.entries.filter(({ field }) => !field).slice(0, MOST_SALTS);
  const values = unnamed.map(({ value }) => value);
  const proved = saltAmong(seed, commitment, values);
  const salt = unnamed.find(({ label, value }) => (proved === undefined ? namesSalt(label) : value === proved));
  return {
    ...section,
    entries: section.entries.map((entry) => (entry === salt ? { ...entry, field: 'salt' } : entry)),
  };
}

/** After a rotation, a dialog may show the new pair with a count of 0, and below it the old pair's seed. */
function followsUnplayed(section: Section, seed: Entry): boolean {
  const above = section.entries.slice(0, section.entries.indexOf(seed));
  return (
    !hasResults(section) &&
    above.some(({ field, value }) => (field === 'nonce' || field === 'counter') && value === '0')
  );
}

export function seedPairOf(given: Section): SeedPair {
  const section = withOwnHash(given);
  const [seed, hash] = [entryFor(section, 'serverSeed'), entryFor(section, 'commitment')];
  const commitment = hash && hashIn(hash);
  const ofHash: Option = hash && commitment ? [[hash, { field: 'commitment', text: commitment }]] : [];
  const entries = section.entries.filter((entry) => entry !== seed);
  const unrevealed = { section: { ...section, entries }, seeds: [ofHash], isRevealed: false };
  // Until the reveal, some dialogs show the hash in the seed's place.
  if (!seed || (commitment && hashIn(seed) === commitment)) return unrevealed;

  const values = seed.opened ? [{ text: seed.value }] : seedsIn(seed);
  const proved = values.find(({ text }) => seed.opened || (commitment && openingRule(text, commitment)))?.text;
  // With no hash to hold it against, a seed that is a plain word can accuse nobody.
  const word = commitment || /\s/.test(seed.value) ? undefined : toSeed(seed.value);
  const likely = proved ?? unprovedSeedIn(seed) ?? word;
  if (likely === undefined) return unrevealed;
  if (commitment && !proved && (seed.isLoose || hash?.isLoose || looksCut(likely) || followsUnplayed(section, seed)))
    return { ...unrevealed, isDoubtful: true };
  const others = commitment ? [] : values.filter(({ text }) => text !== likely);
  const seeds = [{ text: likely }, ...others].map(
    (value): Option => [...ofHash, [seed, { ...value, field: 'serverSeed' }]],
  );
  return { section: commitment && !proved ? withSalt(section, likely, commitment) : section, seeds, isRevealed: true };
}

/** The pairs with something to check. Beside a revealed pair, the one in play has nothing unless both have results. */
export function pairsToCheck(all: readonly SeedPair[]): SeedPair[] {
  const seeded = all.filter(({ seeds }) => seeds[0]?.length);
  const revealed = seeded.filter(({ isRevealed }) => isRevealed);
  const isPlayed = ({ section }: SeedPair): boolean => hasResults(section);
  const hasOwnResults = revealed.some(isPlayed);
  return revealed.length > 0 ? seeded.filter((pair) => pair.isRevealed || (hasOwnResults && isPlayed(pair))) : seeded;
}

/**
 * Whether a hash that no seed opens may be the real commitment. In `Commitment: A, Seed: s, Hash of the seed: B`, that the
 * seed opens B shows nothing.
 */
export function hasRivalHash(all: readonly SeedPair[]): boolean {
  const entries = all.flatMap(({ section }) => section.entries);
  const opened = new Set(entries.flatMap(({ opened, tense }) => (tense === 'previous' ? [] : (opened?.hash ?? []))));
  const isAnswered = ({ section, isRevealed }: SeedPair): boolean =>
    isRevealed && !entryFor(section, 'serverSeed')?.opened;
  // Where no label is known, a second hash is as likely to be the next one.
  const isForeign = !entries.some(({ label }) => meaningOf(label));
  const isRival = (entry: Entry): boolean =>
    (entry.field === 'commitment' || (!entry.field && !isForeign && !namesOtherHash(entry.label))) &&
    !entry.tense &&
    !entry.opened &&
    !opened.has(hashIn(entry) ?? '') &&
    hashIn(entry) !== undefined;
  const lacksHash = all.some(({ section, isRevealed }) => isRevealed && !entryFor(section, 'commitment'));
  if (lacksHash && entries.some((entry) => !entry.field && isRival(entry))) return true;
  return opened.size > 0 && all.some((pair) => !isAnswered(pair) && pair.section.entries.some(isRival));
}

/** `Your client seed: a, Client seed used: b`: a second client seed under one server seed, with no round of its own. */
export function hasRivalClientSeed(all: readonly SeedPair[]): boolean {
  return all.some(({ section, isRevealed }, at) => {
    const next = all[at + 1]?.section;
    if (!next || !isRevealed || hasResults(section)) return false;
    const [own, other] = [entryFor(section, 'clientSeed'), entryFor(next, 'clientSeed')];
    const isSameSeed = entryFor(section, 'serverSeed') === entryFor(next, 'serverSeed');
    return isSameSeed && own !== undefined && !own.tense && own.value !== other?.value;
  });
}
