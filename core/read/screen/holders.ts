import type { FaceUp } from './cards';
import { kindOf, type Meaning, meaningOf, type Owner, type Part, positionOf, rowOf } from './parts';

/** So many piles without a name are a tableau; fewer may be seats, or a stock and its discards. */
const TABLEAU_PILES = 7;
const SMALLEST_DECK = 24;
const BOARD_CARDS = 5;
const WRAPPER = 'li,button,a,label,td,.card,[class*=slot],[class*=card-wrap],[class*=inner]';

/** The element that holds some cards as one part of the table. */
export interface Holder extends Pick<Meaning, 'part' | 'owner' | 'number'> {
  readonly element: Element;
  /** Tells it from others of its kind. */
  readonly position: string;
  /** For a tableau, the element of each pile. */
  readonly columns?: readonly Element[];
  /** It has no name, and shares this parent with other rows of cards. */
  readonly parent?: Element;
}

function once<Value>(compute: (element: Element) => Value): (element: Element) => Value {
  const known = new Map<Element, Value>();
  return (element) => {
    if (!known.has(element)) known.set(element, compute(element));
    return known.get(element) as Value;
  };
}

/** Finds what each card lies in, at one look: by the shape of the page first, and then by its names. */
export class Holders {
  private readonly counts = new Map<Element | null, number>();
  private readonly found = new Map<Element | undefined, Holder | undefined>();
  private readonly meaning = once(meaningOf);
  private readonly columnsBeside = once((element) => this.findColumns(element));

  constructor(cards: readonly FaceUp[]) {
    for (const { lineage } of cards) for (const each of lineage) this.counts.set(each, this.count(each) + 1);
  }

  /** Undefined for a card that is not in play. */
  of({ lineage }: FaceUp): Holder | undefined {
    const tableau = lineage.slice(0, 3).some((each) => this.columnsBeside(each));
    const inner = tableau ? 0 : lineage.findIndex((each) => !this.isWrapper(each));
    const outward = lineage.slice(inner);
    if (!this.found.has(outward[0])) this.found.set(outward[0], this.find(outward));
    return this.found.get(outward[0]);
  }

  private count(element: Element | null): number {
    return this.counts.get(element) ?? 0;
  }

  /** It is there for one card, as an item of a list is. */
  private isWrapper(element: Element): boolean {
    const { part, owner, aside } = this.meaning(element);
    if (this.count(element) > 1 || part || owner || aside) return false;
    const isTwin = (other: Element | null): boolean =>
      other !== null && this.count(other) === 1 && kindOf(other) === kindOf(element);
    return element.matches(WRAPPER) || isTwin(element.previousElementSibling) || isTwin(element.nextElementSibling);
  }

  /** The piles of the tableau, if this element is one of them. */
  private findColumns(element: Element): Element[] | undefined {
    const isPile = (each: Element): boolean => {
      const { part = 'column', owner } = this.meaning(each);
      return !owner && (part === 'column' || part === 'tableau');
    };
    const { parentElement: parent } = element;
    if (!parent || parent.childElementCount > 30 || !isPile(element)) return undefined;
    const [part, outer] = [this.meaning(element).part, this.meaning(parent).part];
    // A page may name its whole table after FreeCell, or call it a board.
    if (outer && !/tableau|column|cell|board/.test(outer)) return undefined;
    const piles = rowOf(element).filter(isPile);
    if (piles.length < (part === 'tableau' || outer === 'tableau' ? 3 : TABLEAU_PILES)) return undefined;
    // So many cards in every row are the decks of one deal after another.
    if (piles.every((pile) => this.count(pile) === 0 || this.count(pile) >= SMALLEST_DECK)) return undefined;
    // The cards of a hand may have an element each too, but those are all alike.
    const uneven = new Set(piles.map((pile) => pile.querySelectorAll('*').length)).size > 2;
    return part || uneven || piles.some((pile) => this.count(pile) > 2) ? piles : undefined;
  }

  private partOf(element: Element, depth: number): Part | undefined {
    const { part } = this.meaning(element);
    if (part !== 'board' && part !== 'cell') return part === 'column' ? undefined : part;
    const isSmall = this.count(element) <= BOARD_CARDS && element.childElementCount <= 2 * BOARD_CARDS;
    return isSmall && depth < 2 ? part : undefined;
  }

  private find(lineage: readonly Element[]): Holder | undefined {
    const meanings = lineage.slice(0, 6).map(this.meaning);
    const [nearest] = lineage;
    if (!nearest || meanings.some(({ aside }) => aside)) return undefined;
    const parts = lineage.slice(0, 4).map((each, depth) => this.partOf(each, depth));
    const named = parts.findIndex(Boolean);
    const column = lineage.slice(0, 3).findIndex((each) => this.columnsBeside(each));
    const pile = lineage[column];
    if (pile?.parentElement && (named < 0 || named >= column))
      return { element: pile.parentElement, part: 'tableau', position: '', columns: this.columnsBeside(pile) };

    const owners = meanings.slice(0, 4).map(({ owner }) => owner);
    const seat = owners.findIndex(Boolean);
    const owner: Owner | undefined = owners.find((each) => each && each !== 'seat') ?? owners[seat];
    // A heading such as "Hand 3" may stand over the whole table, and then does not make it one hand.
    const part = parts[named] === 'hand' && seat >= 0 && seat < named ? undefined : parts[named];
    const depth = part ? named : Math.max(seat, 0);
    const [element = nearest, parent] = lineage.slice(depth);
    const position = positionOf(lineage.slice(depth), seat < 0 ? 2 : Math.max(1, seat - depth + 1));
    return {
      element,
      part,
      owner,
      position,
      number: meanings[depth]?.number,
      parent: part || owner ? undefined : parent,
    };
  }
}
