import type { InputProblem, ProblemCode } from '../model/input-problem';
import type { Place } from '../model/verification';
import { showInvisible } from './sentences/invisible';
import { capitalise, number, quote, sentences } from './sentences/words';

const FIELD_NAMES: Readonly<Record<string, string>> = {
  serverSeed: 'server seed',
  clientSeed: 'client seed',
  deckSize: 'deck size',
};

const FIELD_RULES: Readonly<Record<string, string>> = {
  scheme: 'a name such as suited/shuffle-v2',
  serverSeed: 'text of at most 4,096 characters',
  clientSeed: 'text of at most 4,096 characters',
  commitment: 'a hash of 64 or 128 hex digits',
  nonce: 'a whole number, 0 or more',
  version: 'a whole number, such as 2',
  params: 'a JSON object of numbers, texts and lists',
  outcome: 'a number, a card, or a list of at most 4,096 of them',
  deckSize: 'a whole number from 2 to 4,096',
  doubt: '“scheme” or “reading”',
};

const own = (table: Readonly<Record<string, string>>, key = ''): string | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;
const fieldName = ({ field }: InputProblem): string => own(FIELD_NAMES, field) ?? showInvisible(field ?? 'value');
const shown = ({ value = '' }: InputProblem): string => quote(value.length > 80 ? `${value.slice(0, 80)}…` : value);
const limit = (problem: InputProblem): string => number(problem.limit ?? 0);
const at = ({ field }: InputProblem): string => (field ? ` at ${quote(field.slice(0, 200))}` : '');

function badField(problem: InputProblem): string {
  const rule = own(FIELD_RULES, problem.field);
  const value = problem.value === undefined ? '' : ` ${shown(problem)}`;
  return sentences(`The ${fieldName(problem)}${value} cannot be read.`, rule && `It must be ${rule}.`);
}

const SYSTEM_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Name the files in it.',
  EACCES: 'You have no permission to read this file.',
};

const SENTENCES: Readonly<Record<ProblemCode, (problem: InputProblem) => string>> = {
  unreadable: (p) => own(SYSTEM_ERRORS, p.value) ?? `The file cannot be read: ${shown(p)}.`,
  empty: () => 'There is nothing to check: it is empty, or has no rounds.',
  'not-text': () => 'This is not UTF-8 text. From a spreadsheet, save it as “CSV UTF-8”.',
  unrecognised: () =>
    'No server seed or commitment was recognised. Give a rounds file, a proof, a site’s export, a recording, a calculator link, labelled lines, or a hash and a seed.',
  'too-large': (p) =>
    p.limit === undefined
      ? 'That is too long or too deeply nested for one JSON value. Take fewer games at a time.'
      : `One record is longer than the limit of ${limit(p)} characters.`,
  'too-many-problems': (p) => `Reading stopped after ${limit(p)} problems.`,
  'bad-json': () => 'This is not valid JSON.',
  'cut-short': () => 'The JSON is not closed. The file may have been cut short.',
  'bad-quotes': () => 'A quotation mark in this row is not closed, or is not doubled inside a quoted cell.',
  'cell-count': (p) =>
    `This row has ${p.value} cells, and the header has ${limit(p)}. A cell that holds the separator, or a decimal comma, needs quotation marks.`,
  'duplicate-column': (p) => `The column ${quote(p.field ?? '')} repeats an earlier one.`,
  'not-a-round': () => 'This is not a round, a proof or an export: no server seed or commitment was recognised in it.',
  'other-makers': () =>
    'There is nothing to check: these bets are all on sports or on other makers’ games, which have no seeds.',
  'bad-field': badField,
  'bad-card': (p) => `${shown(p)} is not a card. Write cards as AS, 10H or Ace of Spades.`,
  'deck-unread': (p) => `Not every hand${at(p)} is a whole deck, so a part of this export cannot be checked.`,
  'result-unread': (p) => `${shown(p)}${at(p)} looks like a result, but could not be checked as one.`,
  'ambiguous-number': (p) =>
    `The comma in ${shown(p)} may mark decimals or thousands. Write the number with a point and no commas.`,
  'text-unsure': () =>
    'It is not certain which value in this text is which. Check them in the form, or write each on a line of its own, as “Client seed: …”.',
  'no-seed': () => 'This round has no server seed and no commitment.',
  'seed-alone': () =>
    'This has no labels, and opens no commitment given with it. If it is a seed or a hash, add the other of the two.',
  'seed-is-number': (p) =>
    `The ${fieldName(p)} ${shown(p)} looks as if a spreadsheet has turned it into a number, which loses digits. Take it from the original, and keep that column as text.`,
  'seed-not-utf8': (p) =>
    `The ${fieldName(p)} ${shown(p)} has lost a character, because the file was not saved as UTF-8. From a spreadsheet, save it as “CSV UTF-8”.`,
  'too-many-links': (p) => `A chain of ${shown(p)} links is past the limit of ${limit(p)}.`,
  'proof-newer': (p) =>
    `This proof is in format version ${p.value}, and this program reads up to version ${p.limit}. Update Fair Witness to check it.`,
  'proof-invalid': (p) => `This proof does not follow the format${at(p)}.`,
  'proof-digest': () => 'This proof does not match its digest: it was damaged or edited after it was exported.',
  'proof-results': (p) =>
    `This proof was edited after it was exported: what it records${at(p)} does not follow from its events.`,
  'recording-invalid': (p) => `This recording does not follow the HAR format${at(p)}.`,
  'recording-too-large': (p) =>
    `This recording is longer than the limit of ${limit(p)} characters. Clear the network panel once the page has loaded, and record a shorter sitting.`,
  'recording-no-bodies': () =>
    'No game was found in this recording, and the browser did not save the bodies of some replies. Keep the developer tools open while you play, and save the recording before you leave the page.',
  'recording-no-frames': () =>
    'No game was found in this recording, and it has a WebSocket whose messages were not saved. Firefox never saves them. Record in Chrome, and open the developer tools before the page loads.',
  'recording-no-game': () =>
    'No game was found in this recording. Start recording before the page loads, and go on until the seed is revealed.',
  'recording-untimed': () =>
    'A game in this recording does not hold in the order that its messages seem to have come. Its event stream was saved without times, so that order may be wrong. Record in Chrome, which saves them.',
  'recipe-invalid': (p) =>
    sentences(`This recipe does not follow the format${at(p)}.`, p.field === 'id' && 'Its id must be own/NAME.'),
  'recipe-missing': (p) =>
    `The scheme ${shown(p)} is someone’s own recipe. Give its recipe file too, before the rounds.`,
  'recipe-alone': () => 'A recipe alone has nothing to check. Give rounds with it.',
  'not-a-certificate': () => 'This holds no certificate in PEM form.',
  backup: () => 'This is a backup. Restore it on the extension’s History page.',
};

/** `rounds.csv, line 3`, as far as it is known. */
export function describePlace({ file, line }: Place): string {
  return [file && showInvisible(file), line && `line ${line}`].filter(Boolean).join(', ');
}

export function describeProblem(problem: InputProblem): string {
  const place = describePlace(problem);
  const sentence = SENTENCES[problem.code](problem);
  return place ? `${problem.file ? place : capitalise(place)}: ${sentence}` : sentence;
}
