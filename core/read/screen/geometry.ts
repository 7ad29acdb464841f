/** Where an element lies in its container, in widths and heights of a card. */
export interface Spot {
  readonly element: Element;
  readonly x: number;
  readonly y: number;
}

/** Where a tableau's columns begin. */
export interface Columns {
  readonly top: number;
  readonly lefts: readonly number[];
}

/** Cards this close are in line. */
const IN_LINE = 0.2;
const FEWEST_COLUMNS = 4;

/** Where its own style sends an element, which is known while it is still on its way. */
function destinationOf(element: Element): [number, number] | undefined {
  const { left = '', top = '', transform = '' } = (element as HTMLElement).style ?? {};
  const [, x = '', y = ''] = /translate(?:3d)?\(([^,]+), ([^,)]+)/.exec(transform) ?? [];
  if (!((left && top) || x) || [left, top, x, y].some((length) => !/^(?:[-\d.]+px)?$/.test(length))) return undefined;
  const sum = (a: string, b: string): number => Number.parseFloat(a || '0') + Number.parseFloat(b || '0');
  return [sum(left, x), sum(top, y)];
}

export function spotsOf(elements: readonly Element[], card: Element, container: Element): Spot[] {
  const size = card.getBoundingClientRect();
  const { offsetWidth = size.width, offsetHeight = size.height } = card as HTMLElement;
  const origin = container.getBoundingClientRect();
  const styled = elements.map(destinationOf);
  const measured = (element: Element): [number, number] => {
    const { x, y } = element.getBoundingClientRect();
    return [x - origin.x + container.scrollLeft, y - origin.y + container.scrollTop];
  };
  const allStyled = styled.every(Boolean);
  return elements.map((element, place) => {
    const [x, y] = (allStyled && styled[place]) || measured(element);
    return { element, x: x / (offsetWidth || 1), y: y / (offsetHeight || 1) };
  });
}

/** The spots in order along an axis, split wherever two are more than `gap` apart. */
export function runsAlong(axis: 'x' | 'y', gap: number, spots: readonly Spot[]): Spot[][] {
  const runs: Spot[][] = [];
  let last = Number.NEGATIVE_INFINITY;
  for (const spot of spots.toSorted((a, b) => a[axis] - b[axis])) {
    if (spot[axis] - last > gap) runs.push([]);
    runs.at(-1)?.push(spot);
    last = spot[axis];
  }
  return runs;
}

/** Several piles that begin level, some of them spread downwards. `gap`: how far apart the cards of a pile may be. */
export function findColumns(spots: readonly Spot[], gap: number): Columns | undefined {
  const piles = runsAlong('x', IN_LINE, spots).flatMap((line) => runsAlong('y', gap, line));
  const spread = piles.filter((pile) => (pile.at(-1)?.y ?? 0) > (pile[0]?.y ?? 0)).map(([first]) => first);
  const level = runsAlong(
    'y',
    IN_LINE,
    piles.flatMap(([first]) => first ?? []),
  ).find((row) => row.length >= FEWEST_COLUMNS && row.filter((first) => spread.includes(first)).length > 2);
  return level && { top: level[0]?.y ?? 0, lefts: level.map(({ x }) => x).sort((a, b) => a - b) };
}

/** The spots in each column, from the bottom card up. */
export function inColumns(spots: readonly Spot[], { top, lefts }: Columns): Spot[][] {
  return lefts.map((left) =>
    spots.filter(({ x, y }) => Math.abs(x - left) <= IN_LINE && y >= top - IN_LINE).sort((a, b) => a.y - b.y),
  );
}

export const isAmong = (some: Columns, all: Columns): boolean =>
  Math.abs(some.top - all.top) <= IN_LINE &&
  some.lefts.every((x) => all.lefts.some((left) => Math.abs(x - left) <= IN_LINE));
