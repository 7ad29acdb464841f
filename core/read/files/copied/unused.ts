import type { TextNote } from '../../../model/text-note';
import type { Choice } from './choose';
import type { Entry } from './entries';
import { settingsIn } from './statements';
import { isCards, isWords } from './vocabulary';

const MOST_UNUSED = 20;

const bare = (text: string): string => text.replace(/^0x|\W/g, '').toLowerCase();

/** The values of the text that no choice has taken for anything. Plain words with no label are no values. */
export function unusedIn(entries: readonly Entry[], choices: readonly Choice[]): TextNote['unused'] {
  const taken = new Map(
    choices.flatMap(({ interpretation }) => [...interpretation].map(([{ more }, { text }]) => [more, text])),
  );
  const salts = new Set(choices.flatMap(({ said }) => said.map(({ statement }) => statement.salt)));
  const hashes = new Set(choices.flatMap(({ said }) => said.map(({ statement }) => statement.commitment)));
  const settings = settingsIn(entries);
  function leftOf(entry: Entry): string[] {
    const { label, field, value, more, opened } = entry;
    const text = taken.get(more);
    if (text === undefined) {
      const isNoValue =
        opened || hashes.has(value) || settings.has(entry) || salts.has(value) || (!label && isWords(value));
      return isNoValue || !value ? more : [value, ...more];
    }
    // Any word may be a part of a seed.
    const words = isCards(text) ? [] : value.split(/\s+/).filter((word) => field === 'clientSeed' || !isWords(word));
    return [...words, ...more].filter((part) => !bare(text).includes(bare(part)) && !(isCards(text) && isCards(part)));
  }
  return entries
    .flatMap((entry) => leftOf(entry).map((value) => ({ label: entry.label, value })))
    .slice(0, MOST_UNUSED);
}
