import type { StatedRound } from '../../../model/reading';
import type { TextNote } from '../../../model/text-note';
import { looksRandom, toSeed } from '../../general/scalars';
import type { Sink } from '../sink';
import { SUITED } from '../site-export';
import { isResult } from '../unread';
import { captionRemover } from './captions';
import { type Choice, choose } from './choose';
import { type Entry, entriesOf } from './entries';
import { type Interpretation, interpretationsOf } from './interpretations';
import { findOpened } from './opened';
import { hasRivalClientSeed, hasRivalHash, pairsToCheck, seedPairOf } from './pairs';
import { piecesOf } from './pieces';
import { type Section, sectionsOf, withLooseBets } from './sections';
import { saidBy } from './statements';
import { unusedIn } from './unused';
import { hashIn } from './values';

/** A round must not go unchecked while the others pass. Beside cards, a result is a score. */
function reportUnread({ entries }: Section, { interpretation }: Choice, sink: Sink, line: number): void {
  const isDealt = entries.some(({ field }) => field === 'deck' || field === 'cards');
  const isOutcome = ({ field }: Entry): boolean =>
    isDealt ? field === 'deck' : field === 'draw' || field === 'result';
  const unread = entries.find(
    (entry) => isOutcome(entry) && !interpretation.has(entry) && isResult(entry.value) && toSeed(entry.value),
  );
  if (unread) sink.report({ code: 'result-unread', field: unread.label, value: unread.value, line });
}

function addChoice({ said, isSure, verdict }: Choice, sink: Sink, line: number): void {
  const doubted = (round: StatedRound): StatedRound =>
    isSure || (round.doubt && verdict !== 'mismatch') ? round : { ...round, doubt: 'reading' };
  for (const { statement, operator } of said)
    sink.add('text', { ...statement, rounds: statement.rounds?.map(doubted) }, line, operator);
}

/** No label is known and no seed opens a hash, so nothing says which value is which. */
function askAboutHash(entries: readonly Entry[], sink: Sink, line: number): boolean {
  const hash = entries.find((entry) => entry.label && !entry.field && hashIn(entry));
  const others = entries.filter((entry) => entry !== hash);
  if (!hash || !others.some(({ value }) => looksRandom(value))) return false;
  sink.add('text', { commitment: hashIn(hash) }, line);
  sink.report({ code: 'text-unsure', line });
  sink.noteText({ isUnsure: true, unused: unusedIn(others, []) });
  return true;
}

/** Without the question, a seed that opens no hash would be told as not revealed yet. */
const mayBeSeed = ({ label, value }: TextNote['unused'][number]): boolean =>
  /seed\W+[\da-f]{32}/i.test(`${label} ${value}`) && !/hash|next|client/i.test(label);

/** Reads text that was copied from a page. False when it has no server seed and no hash. */
export function readCopied(given: string, sink: Sink, line: number): boolean {
  const text = given.replaceAll('\0', '');
  const opened = findOpened(text);
  const withoutCaptions = captionRemover(text, opened);
  const entries = entriesOf(piecesOf(text, opened, withoutCaptions), withoutCaptions);
  const pairs = sectionsOf(entries).map(seedPairOf);
  const checked = new Set(pairsToCheck(pairs));
  if (checked.size === 0) return askAboutHash(entries, sink, line);

  const spare = checked.size > 1 ? [] : pairs.flatMap((pair) => (checked.has(pair) ? [] : pair.section.entries));
  const hasOtherPair = spare.some(({ field }) => field === 'commitment');
  const namesSuited = SUITED.test(text);
  const choices = [...checked].flatMap(({ section: own, seeds }) => {
    const section = hasOtherPair ? withLooseBets(own) : own;
    const all = [...section.entries, ...spare];
    const say = (interpretation: Interpretation): Choice['said'] =>
      saidBy(interpretation, all, sink, line, namesSuited);
    const choice = choose(interpretationsOf(section, seeds, spare), section.entries, say, sink);
    if (choice) reportUnread(section, choice, sink, line);
    if (choice) addChoice(choice, sink, line);
    return choice ?? [];
  });
  const unsure = choices.filter(({ isSure }) => !isSure);
  const unused = unusedIn(entries, choices);
  const mustAsk =
    hasRivalHash(pairs) ||
    hasRivalClientSeed(pairs) ||
    (!pairs.some(({ isRevealed }) => isRevealed) && unused.some(mayBeSeed)) ||
    pairs.some(({ isDoubtful }) => isDoubtful) ||
    unsure.some(({ verdict }) => verdict === 'reproduced');
  if (mustAsk) sink.report({ code: 'text-unsure', line });
  sink.noteText({ isUnsure: mustAsk || unsure.length > 0, unused });
  return true;
}
