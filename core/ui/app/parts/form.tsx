import type { ComponentChildren, JSX } from 'preact';

/** A form that Enter submits, and that never leaves the page. */
export function Form({
  onSubmit,
  ...rest
}: {
  class: string;
  onSubmit(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}
