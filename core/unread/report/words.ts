import { toGame } from '../../model/game-names';
import { cuesOf, wordsOf } from '../../read/general/cues';
import { labelOf } from '../../read/general/labels';
import { BUILT_IN } from '../../read/operators';
import { gameName } from '../../read/operators/games';
import { intentOfName } from '../../read/traffic/intent';

const LONGEST_WORD = 14;
const MOST_WORDS = 5;
/** Words of the usual requests and messages, which the reader has no label for. */
const USUAL =
  /^(?:api|ws|wss|www|graphql|socket|io|ping|pong|me|get|set|list|new|play|join|move|hit|stand|discard|rotate|reveal|verify|finish|start|end|error|ok|seat|rank|suit|amount|query|variables|params)$/;

/** States of a game or a request, and the words that the reader takes a message's meaning from. */
const STATES =
  /^(?:over|ended|finished|completed?|abandoned|(?:reveal|start|join|open|fail|cancell?)ed|(?:creat|plac|settl|clos|rotat|reshuffl)ed|reshuffle|restart|again|challenge|shared|open|waiting|playing|pending|done|success|won|lost|old|last|past|recent|others?|all|live|public|latest|feed|leaderboard|winners|not|turn|trick)$/;

const RULES = JSON.stringify(BUILT_IN.map(({ traffic }) => traffic));
/** A profile knows a site by its addresses, keys and moves, so a report without them would not replay. */
const PROFILE_WORDS = new Set(`${RULES} ${wordsOf(RULES)}`.toLowerCase().match(/[a-z][a-z\d]+/g));
const PROFILE_CONDITIONS = new Set(RULES.match(/\w+=[\w-]+/g));

/** Whether a profile asks for this very value under this key, as in `version=shoe8`. */
export const isAskedFor = (key: string, value: string | boolean): boolean => PROFILE_CONDITIONS.has(`${key}=${value}`);

/** Whether it names a game that the reader or a profile knows. */
export const isGameName = (text: string): boolean =>
  (toGame(text) !== undefined && isVocabulary(text)) ||
  BUILT_IN.some(({ traffic }) => /^[\w -]{1,40}$/.test(text) && Object.hasOwn(traffic.games, gameName(text)));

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
  if ((field ?? party ?? toGame(word)) !== undefined || USUAL.test(word) || STATES.test(word)) return true;
  return PROFILE_WORDS.has(word) || (/^[a-z]{1,12}$/.test(word) && intentOfName(word) !== null);
}

/** Whether it is a word that the reader or a profile acts on, or made of such, and so is nobody's name. */
export function isVocabulary(text: string): boolean {
  if (PROFILE_WORDS.has(text)) return true;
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
