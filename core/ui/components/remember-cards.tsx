import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { quote } from '../sentences/words';
import { useAction } from './use-action';

/** Saves the cards in the text, or saves nothing and gives the words that are not cards. */
export type Remember = (nonce: number, text: string) => Promise<string[]>;

export function RememberCards({ nonce, onRemember }: { nonce: number; onRemember: Remember }): JSX.Element {
  const id = useId();
  const [text, setText] = useState('');
  const { run, busy, status } = useAction('Not saved');
  async function save(): Promise<void> {
    const unread = await onRemember(nonce, text);
    if (unread.length > 0) throw new Error(`could not read ${unread.map(quote).join(', ')} as a card.`);
    setText('');
  }
  return (
    <form
      class="remember stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(save);
      }}
    >
      <label for={id} class="small">
        Enter the cards that you remember being dealt, to find them in this deck.
      </label>
      <div class="row">
        <input
          id={id}
          required
          pattern=".*[^\s,;].*"
          autocomplete="off"
          spellcheck={false}
          placeholder="AS 10h, queen of clubs"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" disabled={busy}>
          Find cards
        </button>
      </div>
      {status}
    </form>
  );
}
