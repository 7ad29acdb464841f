import type { JSX } from 'preact';
import { splitInvisible } from '../sentences/invisible';

/** A seed or hash, with every character of it visible. */
export function ExactText({ text }: { text: string }): JSX.Element {
  return (
    <code class="exact">
      {text === '' && <span class="invisible">empty</span>}
      {splitInvisible(text).map((part, index) =>
        part.invisible ? (
          <span key={index} class="invisible">
            {part.text}
          </span>
        ) : (
          part.text
        ),
      )}
    </code>
  );
}
