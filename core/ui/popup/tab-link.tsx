import type { ComponentChildren, JSX } from 'preact';

/** A link to a part of the full tab. */
export function TabLink({
  to,
  button,
  children,
}: {
  to: string;
  button?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <a class={button ? 'button primary' : undefined} href={`app.html#${to}`} target="_blank" rel="noopener">
      {children}
    </a>
  );
}

export const seriesRoute = (id: string): string => `series/${encodeURIComponent(id)}`;
