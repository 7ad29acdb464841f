import type { ComponentChildren, JSX } from 'preact';

export function Group({
  title,
  about,
  children,
}: {
  title: string;
  about: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="group" aria-label={title}>
      <div class="stack">
        <h2>{title}</h2>
        <p class="muted small">{about}</p>
      </div>
      <div class="panel stack">{children}</div>
    </section>
  );
}

interface ItemProps {
  text: string;
  /** Each button's word, and what it does. A screen reader hears the word with the item's text. */
  buttons: Readonly<Record<string, () => void>>;
  strong?: boolean;
}

export function Item({ text, buttons, strong }: ItemProps): JSX.Element {
  return (
    <div class="item">
      {strong ? <h3 class="grow">{text}</h3> : <span class="grow">{text}</span>}
      {Object.entries(buttons).map(([word, onClick]) => (
        <button key={word} type="button" aria-label={`${word}: ${text}`} onClick={onClick}>
          {word}
        </button>
      ))}
    </div>
  );
}
