import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

// Browsers stop laying out near 17 million pixels, so a longer list is scrolled in proportion.
const MAX_HEIGHT = 8_000_000;

/** Where a list was, kept by its owner for the way back. `opened`: it was left by opening a row, at that scroll of the page. */
export interface ListPlace {
  scrolled?: number;
  opened?: number;
}

interface Props {
  label: string;
  count: number;
  rowHeight: number;
  /** How many rows are in view. */
  rows: number;
  /** The row that the keyboard is on. It is brought into view when it changes. */
  current: number;
  /** Brings that row into view again whenever it changes. */
  jump?: unknown;
  place?: ListPlace;
  onCurrent(index: number): void;
  /** A click or Enter. */
  onOpen?(index: number): void;
  /** The space bar, where several rows can be selected. */
  onToggle?(index: number): void;
  /** The right and left arrows, where a row can hold others. */
  onExpand?(index: number, open: boolean): void;
  isSelected?(index: number): boolean;
  onRange?(from: number, to: number): void;
  row(index: number): ComponentChildren;
}

/** A list box that holds only the rows in view, however many there are. */
export function VirtualList(props: Props): JSX.Element {
  const { label, count, rowHeight, current, onCurrent, onToggle, onExpand, isSelected, onRange, place } = props;
  const box = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const rows = Math.min(props.rows, count);
  const view = rows * rowHeight;
  const height = Math.min(count * rowHeight, MAX_HEIGHT);
  const scale = height > view ? (count * rowHeight - view) / (height - view) : 1;
  const top = Math.min(scrolled, height - view);
  const first = Math.floor((top * scale) / rowHeight);
  const from = Math.max(0, first - 3);
  const to = Math.min(count, first + rows + 4);
  const idOf = (index: number): string => `${label.replace(/\W/g, '')}-${index}`;

  useLayoutEffect(() => onRange?.(from, to), [from, to, onRange]);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const [highest, lowest] = [(current * rowHeight) / scale, ((current + 1) * rowHeight - view) / scale];
    const nearest = Math.min(Math.floor(highest), Math.max(Math.ceil(lowest), element.scrollTop));
    // A step scrolls as little as it can; a jump shows the rows on both sides.
    const jumped = Math.abs(nearest - element.scrollTop) * scale > view;
    element.scrollTop = jumped ? (highest + lowest) / 2 : nearest;
    setScrolled(element.scrollTop);
  }, [current, props.jump]);
  useLayoutEffect(() => {
    if (!box.current || !place) return;
    box.current.scrollTop = place.scrolled ?? box.current.scrollTop;
    setScrolled(box.current.scrollTop);
    if (place.opened === undefined) return;
    // After the heading, which takes the focus on every new page.
    const top = place.opened;
    const timer = setTimeout(() => {
      box.current?.focus({ preventScroll: true });
      scrollTo(0, top);
    }, 50);
    place.opened = undefined;
    return () => clearTimeout(timer);
  }, []);

  function onOpen(index: number): void {
    if (place) place.opened = scrollY;
    props.onOpen?.(index);
  }

  function onScroll({ scrollTop }: HTMLElement): void {
    if (place) place.scrolled = scrollTop;
    setScrolled(scrollTop);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: rows,
      PageUp: -rows,
      End: count,
      Home: -count,
    };
    const step = steps[event.key];
    if (step !== undefined) onCurrent(Math.max(0, Math.min(count - 1, current + step)));
    else if (event.key === 'Enter') onOpen(current);
    else if (event.key === ' ' && onToggle) onToggle(current);
    else if (onExpand && !event.altKey && !event.metaKey && /^Arrow(?:Left|Right)$/.test(event.key))
      onExpand(current, event.key === 'ArrowRight');
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={box}
      class="virtual"
      role="listbox"
      aria-label={label}
      aria-multiselectable={onToggle !== undefined}
      aria-activedescendant={current >= from && current < to ? idOf(current) : undefined}
      tabIndex={0}
      style={{ height: `${view}px` }}
      onScroll={(event) => onScroll(event.currentTarget)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${height}px` }}>
        {Array.from({ length: to - from }, (_, offset) => from + offset).map((index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list box has the focus and the keys
          <div
            key={index}
            id={idOf(index)}
            role="option"
            class={index === current ? 'virtual-row current' : 'virtual-row'}
            aria-selected={isSelected ? isSelected(index) : index === current}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ height: `${rowHeight}px`, top: `${top + index * rowHeight - top * scale}px` }}
            onClick={(event) => {
              onCurrent(index);
              const ticked = event.target instanceof Element && event.target.closest('.tick');
              (ticked ? onToggle : onOpen)?.(index);
            }}
          >
            {props.row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
