import { toGame } from '../../model/game-names';
import { cuesOf, wordsOf } from '../../read/general/cues';
import { labelOf } from '../../read/general/labels';

const LONGEST_WORD = 14;
const MOST_WORDS = 5;
/** Words of the usual requests and messages, which the reader has no label for. */
const USUAL =
  /^(?:api|ws|wss|www|graphql|socket|io|ping|pong|me|get|set|list|new|play|join|move|hit|stand|discard|rotate|reveal|verify|finish|start|end|error|ok|seat|rank|suit|amount|query|variables|params)$/;

const isPronounceable = (word: string): boolean =>
  word.length <= LONGEST_WORD && (word.length <= 4 || (/[aeiouy]/.test(word) && !/[^aeiouy]{5}/.test(word)));

/** Whether a programmer could have made it of words, as against an id or a token: `nextRound`, `bet:placed`, `v2`. */
export function isWorded(text: string): boolean {
  const letters = text.replace(/sha-?(?:256|512)/i, 'sha').replace(/\d$/, '');
  if (!/^[_$/]{0,2}[a-z][a-z_.:/ -]{0,39}$/i.test(letters) || /^[a-f]{8,}$/i.test(letters)) return false;
  const words = wordsOf(letters).split(' ');
  const { length } = words.join('');
  // Random letters have several times the rare ones, and mixed case cuts them into scraps.
  const isRandom =
    length >= 10 && ((letters.match(/[jkqvwxz]/gi)?.length ?? 0) * 5 > length || length < 3 * words.length);
  return !isRandom && words.length <= MOST_WORDS && words.every(isPronounceable);
}

function isKnownWord(word: string): boolean {
  const { field, party } = labelOf(word);
  // `deckOf…` is a label whatever follows.
  if (field === 'deck' && /of/i.test(word)) return false;
  return (field ?? party ?? toGame(word)) !== undefined || USUAL.test(word);
}

/** Whether it is one of the reader's own labels, or made of them, and so is nobody's name. */
export function isVocabulary(text: string): boolean {
  if (!/^[a-z_ -]{1,40}(?:256|512)?$/i.test(text)) return false;
  const isPlain = (word: string): boolean =>
    isKnownWord(word) || /^(?:previous|next|active|current|fair|fairness|history)$/.test(word);
  return isKnownWord(text) || wordsOf(text).split(' ').every(isPlain);
}

/** Whether what comes under this key, or after it in a path, may be called after a person. */
export function holdsNames(key: string): boolean {
  const { private: isPrivate, people, strangers } = cuesOf(key);
  return Boolean(isPrivate || people || strangers) || /^(?:u|p|player|ref|invite|friends?|by .*)$/.test(wordsOf(key));
}
