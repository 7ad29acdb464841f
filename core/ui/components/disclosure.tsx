import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  title: string;
  /** Called only while open, so that what is closed costs nothing and is not in the page. */
  children: () => ComponentChildren;
  startOpen?: boolean;
}

export function Disclosure({ title, children, startOpen = false }: Props): JSX.Element {
  const [open, setOpen] = useState(startOpen);
  return (
    <details class="disclosure" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div class="stack">{children()}</div>}
    </details>
  );
}
