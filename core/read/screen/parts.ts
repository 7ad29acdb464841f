import { cuesOf, wordsOf } from '../general/cues';
import { remembered } from '../recent';
import { namesOf } from './nodes';

/** The parts of a table, and the words for each. The first that fits a name is taken. */
const PARTS = {
  tableau: /tableau|cascade/,
  waste: /waste/,
  discard: /discard/,
  foundation: /foundation/,
  cell: /\b(?:free ?)?cells?\b|\breserve\b/,
  trick: /\btrick\b|\bplayed\b/,
  meld: /\bmelds?\b/,
  crib: /\bcrib\b|kitty/,
  stock: /stock|talon|draw pile|remaining/,
  board: /community|\b(?:flop|river)\b|(?<!game )\bboard\b/,
  drawn: /\bdrawn\b/,
  turned: /\b(?:turned|starter|trump|up ?card|cut)\b/,
  hand: /\b(?:hand|hole)\b/,
  deck: /\b(?:deck|order|shuffle)\b/,
  column: /^(?:cards? )?(?:pile|column|stack) ?\d*$/,
} as const;

/** Whose they are. A `seat` may be anyone's. */
const OWNERS = {
  own: /\b(?:your?|my|me|mine|own|self|hero|south)\b/,
  north: /\bnorth\b/,
  east: /\beast\b/,
  west: /\bwest\b/,
  opponent: /opponent|partner|\b(?:bots?|cpu|computer|villain|other)\b/,
  dealer: /(?<!is )\b(?:dealer|banker|house)\b/,
  seat: /\b(?:seat|player) ?\d*\b/,
} as const;

const ASIDE =
  /\b(?:rules|help|how to|tutorial|logo|examples?|expected|computed|unshuffled|sorted deck|re ?shuffled?)\b/;
/** Names such as `my-turn` and `discard-phase` tell the state of play. */
const STATE = /\b(?:turn|phase|mode|can|has|show|with)\b/;
const HEADING = 'h2,h3,h4,h5,dt,legend,summary,figcaption,[class*=label],[class*=title]';

export type Part = keyof typeof PARTS;
export type Owner = keyof typeof OWNERS;

/** What an element's names say of the cards in it. */
export interface Meaning {
  readonly part?: Part;
  readonly owner?: Owner;
  /** They are not in play: rules, a logo, past games, or what the page worked out for itself. */
  readonly aside?: boolean;
  /** The number in a title such as "Hand 3". */
  readonly number?: number;
}

const fitting = <Key extends string>(patterns: Record<Key, RegExp>, words: string): Key | undefined =>
  (Object.keys(patterns) as Key[]).find((key) => patterns[key].test(words));

const meaningOfNames = remembered((text): Meaning => {
  const [title = '', ...rest] = text.split('\n').map(wordsOf);
  const names = [...rest, title].filter((name) => !STATE.test(name));
  const parts = names.flatMap((name) => fitting(PARTS, name) ?? []);
  const number = /\b(?:hand|deal|round) (\d{1,6})\b/.exec(title)?.[1];
  return {
    part: parts.find((part) => part !== 'column') ?? parts[0],
    owner: fitting(OWNERS, names.join(' ')),
    aside: names.some(
      (name) => ASIDE.test(name) || cuesOf(name).past || (cuesOf(name).previous && !/drawn/.test(name)),
    ),
    number: number ? Number(number) : undefined,
  };
});

export function meaningOf(element: Element): Meaning {
  const first = element.matches('section,aside,details,dialog,fieldset') ? element.firstElementChild : null;
  const heading = [first, element.previousElementSibling].find(
    (each) => each?.matches(HEADING) && each.childElementCount < 3,
  );
  const title = element.getAttribute('aria-label') ?? heading?.textContent.slice(0, 60) ?? '';
  const names = namesOf(element).flatMap((name) => (name === title ? [] : name.split(' ')));
  return meaningOfNames([title.replaceAll('\n', ' '), ...names].join('\n').slice(0, 400));
}

/** What elements of one kind have in common, whatever their number or state. */
export const kindOf = (element: Element): string =>
  `${element.localName} ${element.classList[0] ?? element.id}`.replace(/[a-f]*\d[\da-f]*/g, '');

/** The element and those of its kind beside it. */
export function rowOf(element: Element): Element[] {
  const [kind, siblings] = [kindOf(element), element.parentNode?.children ?? []];
  return siblings.length > 200 ? [element] : [...siblings].filter((each) => kindOf(each) === kind);
}

/** Names an element by its place, as far out as `depth`. Classes go in only as a number, since one may be a person's name. */
export function positionOf(lineage: readonly Element[], depth: number): string {
  const kinds = [...lineage.slice(0, depth).map(kindOf).join()];
  const kind = kinds.reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return [kind, ...lineage.slice(0, 4).map((each) => rowOf(each).indexOf(each))].join('.');
}
