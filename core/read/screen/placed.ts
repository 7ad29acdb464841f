import type { Zone } from '../../model/cards-seen';
import type { FaceUp } from './cards';
import { type Columns, findColumns, inColumns, isAmong, runsAlong, type Spot, spotsOf } from './geometry';
import type { Holder } from './holders';

const MAX_PLACED = 200;

/** Reads tables whose cards are all children of one element, each put in its place by a style. */
export class Placed {
  /** A column that has been emptied leaves no trace, so each container's columns are kept. */
  private readonly columns = new WeakMap<Element, Columns>();
  private readonly placing = new WeakSet<Node>();

  /** Whether only its position says which pile this element is in. */
  has({ parentNode }: Element): boolean {
    return parentNode !== null && this.placing.has(parentNode);
  }

  /** The zones of a container whose cards are told apart only by where they lie: a tableau first, if there is one. */
  zonesOf(holder: Holder, cards: readonly FaceUp[]): Zone[] | undefined {
    const { element: container, part, owner, position } = holder;
    if (holder.columns || owner || (part && part !== 'tableau') || container.childElementCount > MAX_PLACED)
      return undefined;
    const byChild = new Map(
      cards.map(({ element, lineage, card }) => [lineage[lineage.indexOf(container) - 1] ?? element, card]),
    );
    const [first] = byChild.keys();
    if (!first || byChild.size < cards.length || (!part && getComputedStyle(first).position !== 'absolute'))
      return undefined;
    this.placing.add(container);
    const children = [...container.children].filter(
      (child) =>
        byChild.has(child) || (child.localName === first.localName && child.classList[0] === first.classList[0]),
    );
    const spots = spotsOf(children, first, container);
    const [found, known] = [findColumns(spots, part ? 1.5 : 0.9), this.columns.get(container)];
    const columns = known && (!found || isAmong(found, known)) ? known : found;
    if (columns) this.columns.set(container, columns);
    else if (part) return undefined;

    const cardsAt = (some: readonly Spot[]): string[] => some.flatMap(({ element }) => byChild.get(element) ?? []);
    const piles = columns ? inColumns(spots, columns) : [];
    const taken = new Set(piles.flat());
    const rest = spots.filter((spot) => !taken.has(spot) && byChild.has(spot.element));
    // Above a tableau each pile is a part of its own. Elsewhere a row is a hand, whichever of its cards have gone.
    const rows = runsAlong('y', 0.5, rest).flatMap((row) =>
      runsAlong('x', columns ? 0.9 : Number.POSITIVE_INFINITY, row),
    );
    const others = rows.map((row): Zone => {
      const place = [row[0]?.y ?? 0, ...(columns ? [row[0]?.x ?? 0] : [])].map(Math.round);
      return { name: `screen/cards-${position}@${place}`, piles: [cardsAt(row)] };
    });
    return columns ? [{ name: 'screen/tableau', role: 'own', piles: piles.map(cardsAt) }, ...others] : others;
  }
}
