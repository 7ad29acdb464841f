import { InputError } from '../../../model/input-problem';
import type { Statement } from '../../../model/reading';
import { readValue } from '../../general';
import type { Field } from '../../general/labels';
import { toId, toNonceText, toSchemeId } from '../../general/scalars';
import { type Pair, valueOfPairs } from '../../general/text';
import { parameterOf } from '../columns';
import { refuseDamagedDecks, unwrapped } from '../damaged-decks';
import { type Row, rowReader, setField } from '../row';
import type { Said, Sink } from '../sink';
import { addStatements } from '../site-export';
import { parameterFromText } from '../text-values';
import type { Entry } from './entries';
import type { Interpretation, Taken } from './interpretations';
import { isCards } from './vocabulary';

/** Keys that leave the reader of sites no doubt. Any other field's own name is one already. */
const KEYS: Partial<Record<Field, string>> = {
  commitment: 'serverSeedHash',
  version: 'shuffleVersion',
  bareVersion: 'version',
  counter: 'noncecount',
};
const OF_ROUND: readonly Field[] = [
  'nonce',
  'hand',
  'round',
  'draw',
  'result',
  'deck',
  'cards',
  'outcomes',
  'combinedHash',
  'roundId',
];

const isResult = ({ field }: Taken): boolean => field === 'draw' || field === 'result';
const isDeal = ({ field }: Taken): boolean => field === 'deck' || field === 'cards';

/** A field that comes again starts another round. */
function roundsOf(taken: readonly Taken[]): Taken[][] {
  const rounds: Taken[][] = [];
  for (const each of taken.filter(({ field }) => OF_ROUND.includes(field))) {
    const last = rounds.at(-1);
    if (last && !last.some(({ field }) => field === each.field)) last.push(each);
    else rounds.push([each]);
  }
  return rounds;
}

/** The settings of a game, such as `Mines: 3`, by their entries. */
export function settingsIn(entries: readonly Entry[]): Map<Entry, string> {
  return new Map(
    entries.flatMap((entry): [Entry, string][] => {
      const name = entry.field === undefined && /^\w+$/.test(entry.value) ? parameterOf(entry.label) : undefined;
      return name ? [[entry, name]] : [];
    }),
  );
}

/** Numbers and lists are read as lines of a rounds file. */
function addRows(taken: readonly Taken[], others: readonly Entry[], sink: Sink, line: number): void {
  const textOf = (...fields: Field[]): string | undefined => taken.find(({ field }) => fields.includes(field))?.text;
  const [commitment, serverSeed, clientSeed, salt, game] = (
    ['commitment', 'serverSeed', 'clientSeed', 'salt', 'game'] as const
  ).map((field) => textOf(field));
  const hasCards = taken.some((each) => isResult(each) && isCards(each.text));
  // Whether cards are a hand or a whole outcome depends on the game.
  const scheme = toSchemeId(textOf('scheme', 'version')) ?? (hasCards ? sink.chosenScheme() : undefined);
  const settings = [...settingsIn(others)].map(([{ value }, name]) => [
    name,
    parameterFromText(name, value.toLowerCase()),
  ]);
  const beside = Object.fromEntries(others.slice(0, 16).map(({ label, value }) => [label, value]));
  const gameId = toId(textOf('gameId'));
  const readRow = rowReader(
    { ...sink, add: (kind, statement, at) => sink.add(kind, { ...statement, gameId }, at) },
    'cells',
  );
  for (const round of roundsOf(taken)) {
    const row: Row = { commitment, serverSeed, clientSeed, salt, game, scheme, beside };
    const params: Record<string, unknown> = Object.fromEntries(settings);
    for (const each of round) {
      if (isResult(each)) setField(row, 'outcome', each.field, each.text);
      else if (each.field === 'outcomes') params.outcomes = Number(each.text);
      else if (each.field === 'nonce') Object.assign(toNonceText(each.text) ? params : row, { nonce: each.text });
    }
    readRow(row, line, Object.keys(params).length > 0 ? params : undefined);
  }
}

/** Decks and hands are read as a site's export. */
function addExport(
  taken: readonly Taken[],
  others: readonly Entry[],
  sink: Sink,
  line: number,
  namesSuited: boolean,
): void {
  const pairOf = ({ field, text }: Taken): Pair => [KEYS[field] ?? field, text];
  const ofPair = taken.filter(({ field }) => !OF_ROUND.includes(field));
  const rounds = roundsOf(taken.filter((each) => !isResult(each)));
  const value = valueOfPairs([...ofPair, ...rounds.flat()].map(pairOf));
  refuseDamagedDecks(
    taken.filter(isDeal).map(({ text }) => unwrapped(text)),
    0,
  );
  const beside = Object.fromEntries(others.slice(0, 16).map(({ label, value }) => [label, value]));
  const textOf = (field: Field): string | undefined => ofPair.find((each) => each.field === field)?.text;
  // Hashing or the text's layout has settled these, whatever they look like.
  const exact = (statement: Statement): Statement =>
    (statement.serverSeed ?? statement.commitment) === undefined
      ? statement
      : { ...statement, serverSeed: textOf('serverSeed'), clientSeed: textOf('clientSeed'), beside };
  const statements = readValue(value).map(exact);
  const dealt = statements.flatMap(({ rounds = [] }) => rounds).filter(({ outcome }) => outcome !== undefined);
  if (dealt.length < rounds.filter((round) => round.some(isDeal)).length) throw new InputError('deck-unread');
  addStatements(sink, 'text', { statements, namesSuited }, line);
}

/** What a section says under one interpretation. Throws an `InputError` where that cannot be read. */
export function saidBy(
  interpretation: Interpretation,
  entries: readonly Entry[],
  sink: Sink,
  line: number,
  namesSuited: boolean,
): Said[] {
  const said: Said[] = [];
  const collector: Sink = { ...sink, add: (_, statement, __, operator) => void said.push({ statement, operator }) };
  const read = entries.flatMap((entry) => interpretation.get(entry) ?? []);
  const isOutcome = sink.chosenScheme() !== undefined && !read.some((each) => each.field === 'deck' || isResult(each));
  const taken = read.map((each): Taken => (isOutcome && each.field === 'cards' ? { ...each, field: 'result' } : each));
  const others = entries.filter((entry) => !interpretation.has(entry) && !entry.field && entry.value);
  // Beside cards, a result is a score.
  if (taken.some(isResult) && !taken.some(isDeal)) addRows(taken, others, collector, line);
  else addExport(taken, others, collector, line, namesSuited);
  return said;
}
