import type { JSX } from 'preact';

const PATHS = {
  check: 'm3 8.5 3.3 3.3L13 4.5',
  cross: 'm4 4 8 8m0-8-8 8',
  dots: 'M3.5 8h.01M8 8h.01M12.5 8h.01',
  query: 'M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2C8.4 8.2 8 8.6 8 9.5M8 13h.01',
  dash: 'M4 8h8',
  copy: 'M6 5.5h7.5v8.5H6zM3 10.5V2.5h7',
  download: 'M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10',
  left: 'm10 3.5-4.5 4.5 4.5 4.5',
  right: 'm6 3.5 4.5 4.5L6 12.5',
  down: 'm4 6 4 4 4-4',
  mine: 'M8 1v14M1 8h14M3 3l10 10M13 3 3 13M8 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7',
} as const;

export type GlyphName = keyof typeof PATHS;

/** Decoration only: the words beside it carry the meaning. */
export function Glyph({ name }: { name: GlyphName }): JSX.Element {
  return (
    <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
