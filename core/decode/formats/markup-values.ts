// What a piece of HTML says, as the object that a site would have sent in its place.
import type { Pair, Vocabulary } from '../wire';
import { type Element, findAll, joinRuns, type Node, textOf } from './markup';
import { cardOf, isFaceDown } from './markup-cards';

/** Markup in reading order: text, the value of a field, values that are named already, a list of cards, or a table. */
type Piece =
  | { readonly text: string }
  | { readonly field: string; readonly name: string }
  | { readonly pair: Pair }
  | { readonly cards: unknown[]; name: string }
  | { readonly rows: object[] };

const UNSHOWN = /^(?:script|style|noscript|head|svg|select|button|nav)$/;
const ZONE =
  /hand|deck|cards|board|dealer|player|opponent|bot|seat|discard|stock|waste|trick|tableau|hole|flop|example/i;
/** Under a label that is not known, only such a value may prove to be a seed or a hash. */
const MAY_BE_SEED = /^[\w+/=-]{16,256}$/;
const LONGEST_LABEL = 60;
const UNLABELLED = 'text';

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
const withoutColon = (label: string): string => label.replace(/\s*[:=：#]$/, '');

function zoneName({ attributes }: Element): string {
  const names = [attributes['aria-label'], attributes['data-zone'], attributes.id, attributes.target];
  return [...names, ...(attributes.class?.split(/\s+/) ?? [])]
    .filter((name) => name && ZONE.test(name))
    .join(' ')
    .slice(0, LONGEST_LABEL);
}

/** Rows with a revealed seed, or with results and their times, are about the past even without a heading that says so. */
function isHistory(rows: readonly object[]): boolean {
  const has = (name: RegExp): boolean => Object.keys(rows[0] ?? {}).some((column) => name.test(column));
  return (
    has(/^(?:server|(?:server |revealed )?seeds?)$/i) ||
    (has(/result|roll|outcome/i) && (rows.length > 1 || has(/time|date/i)))
  );
}

/** A long value is often shown cut short, with the whole of it as its title. */
function wholeOf(element: Element): string | undefined {
  const { title = '' } = element.attributes;
  const [start] =
    MAY_BE_SEED.test(title) && element.children.length < 4
      ? textOf(element)
          .trim()
          .split(/…|\.{3}/)
      : [];
  return start && title.startsWith(start) ? title : undefined;
}

class MarkupReader {
  constructor(private readonly words: Vocabulary) {}

  read(nodes: readonly Node[], withCards: boolean): unknown {
    const pieces = this.piecesOf(nodes).filter((piece) => withCards || !('cards' in piece));
    const [first, ...rest] = this.words.groupPairs(pieces.flatMap((_, at) => this.pairsAt(pieces, at)));
    return rest.length > 0 ? { ...first, '': rest } : first;
  }

  /** Cards that lie side by side are one list, even if each has a wrapper of its own. */
  private piecesOf(nodes: readonly Node[]): Piece[] {
    const pieces: Piece[] = [];
    let open: unknown[] | undefined;
    for (const node of joinRuns(nodes)) {
      const found = typeof node === 'string' ? this.piecesOfText(node, open !== undefined) : this.piecesOfElement(node);
      const [only] = found;
      const single =
        found.length === 1 && only && 'cards' in only && only.cards.length === 1 && !only.name ? only.cards : undefined;
      if (single && open) open.push(...single);
      else if (found.length > 0) {
        for (const piece of found) pieces.push(piece);
        open = single;
      }
    }
    return pieces;
  }

  private piecesOfText(given: string, afterCard: boolean): Piece[] {
    const text = tidy(given);
    if (text === '' || (afterCard && /^[,|·]$/.test(text))) return [];
    const words = text.split(/[ ,]+/);
    return words.length > 1 && words.every((word) => /\D/.test(word) && this.words.readCard(word))
      ? [{ cards: words, name: '' }]
      : [{ text }];
  }

  private piecesOfElement(element: Element): Piece[] {
    const { name, children } = element;
    if (isFaceDown(element)) return [];
    const card = cardOf(element, this.words);
    if (card !== undefined) return [{ cards: [card], name: '' }];
    const whole = wholeOf(element);
    if (whole) return [{ text: whole }];
    const data = this.dataOf(element);
    if (UNSHOWN.test(name)) return data;
    if (name === 'input' || name === 'textarea') return [...data, ...this.fieldOf(element)];
    const rows = name === 'table' ? this.rowsOf(element) : undefined;
    if (rows) return [...data, ...this.piecesOf(findAll(children, /^caption$/)), { rows }];
    const inner = this.piecesOf(children);
    const zones = inner.filter((piece) => 'cards' in piece);
    // The holder of one list names it: `<div class="dealer"><ul class="hand">`.
    const [zone] = zones;
    if (zone && zones.length === 1 && !(zone.name && inner.length > 2))
      zone.name = tidy(`${zoneName(element)} ${zone.name}`);
    return [...data, ...inner];
  }

  private dataOf({ attributes }: Element): Piece[] {
    return Object.entries(attributes).flatMap(([key, value = '']): Piece[] => {
      // Stimulus writes `data-table-server-seed-value`, where `table` is the controller.
      const name = /^data-(?:[^-]+-(?=.+-value$))?(.+?)(?:-value)?$/.exec(key)?.[1];
      if (name === undefined || value === '') return [];
      const isData = this.words.isLabel(name) || MAY_BE_SEED.test(value) || /^\[?\{"/.test(value);
      return isData ? [{ pair: [name, value] }] : [];
    });
  }

  private fieldOf(element: Element): Piece[] {
    const { type = '', value, name, id, 'aria-label': label } = element.attributes;
    const field = element.name === 'textarea' ? textOf(element) : value;
    const called = label || name || id || '';
    if (!field || /^(?:password|submit|button|checkbox|radio|email)$/i.test(type) || /^new/i.test(called)) return [];
    return type === 'hidden' ? [{ pair: [called, field] }] : [{ field, name: called }];
  }

  /** Where the first row names the columns, each other row is an object. */
  private rowsOf(table: Element): object[] | undefined {
    const [head = [], ...rows] = findAll(table.children, /^tr$/).map(({ children }) => findAll(children, /^t[hd]$/));
    if (head.length < 2 || rows.length === 0 || head.some(({ name }) => name !== 'th')) return undefined;
    const labels = head.map((cell) => tidy(textOf(cell)));
    return rows.map((cells) =>
      Object.fromEntries(cells.flatMap((cell, column) => this.cellOf(cell, labels[column] ?? ''))),
    );
  }

  /** A cell's value under its column's name, unless it labels values of its own: `Server:<br>…<br>User seed:<br>…`. */
  private cellOf(cell: Element, column: string): (readonly [string, unknown])[] {
    const pieces = this.piecesOf([cell]);
    const [first] = pieces;
    if (first && 'cards' in first) return [[column, first.cards]];
    if (first && 'field' in first) return [[column, first.field]];
    const pairs = pieces
      .flatMap((_, at) => this.pairsAt(pieces, at))
      .filter(([label, value]) => label !== UNLABELLED && value);
    const texts = pieces.flatMap((piece) => ('text' in piece ? piece.text : []));
    return pairs.length > 0 && texts.some((text) => text.includes(':')) ? pairs : [[column, texts.join(' ')]];
  }

  /** The text before a piece, where that may be its label or its heading. */
  private labelBefore(pieces: readonly Piece[], at: number): string {
    const before = pieces[at - 1];
    if (!before || !('text' in before)) return '';
    const last = this.words.pairsInLine(before.text).at(-1);
    if (last) return last[1] === '' ? last[0] : '';
    return before.text.length <= LONGEST_LABEL && !MAY_BE_SEED.test(before.text) ? withoutColon(before.text) : '';
  }

  private pairsAt(pieces: readonly Piece[], at: number): Pair[] {
    const { isLabel, pairsInLine } = this.words;
    const piece = pieces[at] as Piece;
    const label = this.labelBefore(pieces, at);
    if ('pair' in piece) return [piece.pair];
    if ('rows' in piece)
      return [[isHistory(piece.rows) ? tidy(`${label} history`) : label || 'rows', JSON.stringify(piece.rows)]];
    if ('field' in piece)
      return /^new/i.test(label) ? [] : [[isLabel(label) || !piece.name ? label : piece.name, piece.field]];
    if ('cards' in piece) {
      const name = tidy(`${ZONE.test(label) ? label : ''} ${piece.name}`) || 'cards';
      return [[`${name} view`, JSON.stringify({ [name]: piece.cards })]];
    }
    const { text } = piece;
    const pairs = pairsInLine(text);
    // A player's seed may well be `my-client-seed`, but a label begins with a capital or ends with a colon.
    const isNextLabel = (isLabel(text) && /^[A-Z]|:$/.test(text)) || (pairs.length > 0 && /\s|:$/.test(text));
    if (label && !isNextLabel && (isLabel(label) || MAY_BE_SEED.test(text))) return [[label, text]];
    if (pairs.length > 0) return pairs;
    const [, name, value = ''] = /^([^:]{1,60}): ?(\S+)$/.exec(text) ?? [];
    if (name && MAY_BE_SEED.test(value)) return [[name, value]];
    // What is left may be a heading, such as "Previous game".
    return MAY_BE_SEED.test(text) ? [[UNLABELLED, text]] : text.length <= LONGEST_LABEL ? [[text, '']] : [];
  }
}

/**
 * Undefined where it says nothing. A whole page may be the rules, fetched ahead of a click, so its cards count only
 * where it also shows a hash.
 */
export function readMarkup(nodes: readonly Node[], words: Vocabulary, isPage: boolean): unknown {
  const withCards = !isPage || /[\da-f]{64}/i.test(nodes.map(textOf).join(' '));
  return new MarkupReader(words).read(nodes, withCards);
}
