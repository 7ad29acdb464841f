import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

export interface Question {
  title: string;
  text: string;
  action: string;
  onConfirm(): void;
}

/** Asks before something that cannot be undone. The focus starts on the harmless answer. */
export function Confirm({ question, onClose }: { question: Question; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="confirm" aria-labelledby={id} aria-describedby={`${id}-text`} onClose={onClose}>
      <form method="dialog" class="stack">
        <h2 id={id}>{question.title}</h2>
        <p id={`${id}-text`}>{question.text}</p>
        <div class="buttons">
          <button type="submit">Cancel</button>
          <button type="submit" class="danger" onClick={question.onConfirm}>
            {question.action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
