import { toGame } from '../../../model/game-names';
import { splitList } from '../../cards';
import type { Entry } from './entries';
import type { Interpretation } from './interpretations';
import { RESULTS } from './sections';
import { cardsIn, numbersIn } from './values';
import { isCards, namesBet, namesResult } from './vocabulary';

/** A value that could be a result. Two of one `kind` are written alike. */
interface Candidate {
  readonly kind: string;
  readonly text: string;
}

const NUMBER_LIST = /^\d+(?:(?:[,;]? +|,(?=\d+,))\d+(?:,\d+)*){2,}$/;

function candidatesIn(text: string): Candidate[] {
  if (isCards(text) || NUMBER_LIST.test(text)) {
    const items = splitList(text);
    return [{ kind: `list ${items.length}`, text: String(items.sort()) }];
  }
  return numbersIn(text).map((number) => ({
    kind: `places ${/[.,](\d+)$/.exec(number)?.[1]?.length ?? 0}`,
    text: String(Number(number.replace(',', '.'))),
  }));
}

function candidatesOf(entry: Entry): Candidate[] {
  const parts = [entry.value, ...entry.more].filter((part, at) => at === 0 || !/\p{L}{3}/u.test(part));
  const whole = isCards(entry.value) ? cardsIn(entry) : parts.join(' ');
  return isCards(whole) || NUMBER_LIST.test(whole) ? candidatesIn(whole) : parts.flatMap(candidatesIn);
}

/** A player's picks share a few items with the draw, and a second telling of it shares most. */
function isNearCopy({ kind, text }: Candidate, of: Candidate | undefined): boolean {
  const [items, others] = [text.split(','), new Set(of?.text.split(','))];
  return kind.startsWith('list') && items.filter((item) => others.has(item)).length * 3 >= items.length * 2;
}

/**
 * Whether the text has another value that may be what the player got. Hashing cannot choose the result, since that is what is
 * being tested: in `Tavoite 94,99  Tulos 32,12`, the number that the seeds give may be the target of a stolen win.
 */
export function hasRivalResult(entries: readonly Entry[], interpretation: Interpretation): boolean {
  const results = [...interpretation].filter(([, { field }]) => RESULTS.includes(field));
  const [first] = results;
  if (!first) return false;
  const ofResults = results.map(([entry]) => candidatesOf(entry));
  if (ofResults.some(holdsTwoAlike)) return true;

  const own = ofResults.flat();
  const kinds = new Set(own.map(({ kind }) => kind));
  const [entry, { isGuess }] = first;
  const firstAt = entries.indexOf(entry);
  const texts = new Set(own.map(({ text }) => text));
  const unused = entries.flatMap((other, at) =>
    interpretation.has(other) ? [] : { other, at, candidates: candidatesOf(other) },
  );
  const repeatsResults = new Set(
    unused.flatMap(({ other, candidates }) => (candidates.some(({ text }) => texts.has(text)) ? other.label : [])),
  );
  return unused.some(({ other, at, candidates }) => {
    const rival = candidates.find(({ kind, text }) => kinds.has(kind) && !texts.has(text));
    if (!rival) return false;
    // A row that was not read has a nonce and a result, and a second column of results mostly repeats the first.
    const isRow = candidates.length > 1 && at > firstAt;
    if (results.length > 1 && (isRow || (repeatsResults.has(other.label) && !namesBet(other.label)))) return true;
    const isUnlabelled = other.more.some((text) => candidatesIn(text).some((each) => each.text === rival.text));
    if (isUnlabelled || (isRow && /nonce/i.test(other.label))) return true;
    if (namesBet(other.label)) return false;
    // A dialog's title, such as "Dice", is no label of the number below it.
    return (
      isGuess === true ||
      !other.label ||
      toGame(other.label) !== undefined ||
      namesResult(other.label) ||
      isNearCopy(rival, own[0])
    );
  });
}

const holdsTwoAlike = (all: readonly Candidate[]): boolean =>
  all.slice(0, 8).some((one) => all.some(({ kind, text }) => kind === one.kind && text !== one.text));
