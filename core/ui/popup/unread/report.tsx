import type { JSX } from 'preact';
import { Glyph } from '../../components/glyph';
import { useAction } from '../../components/use-action';
import { REPORT_NOTE } from '../../sentences/unread';
import { useFocus } from './use-focus';

interface Props {
  text: string;
  onSave(text: string): void;
  onCancel(): void;
}

/** What is saved is the very text on show. */
export function Report({ text, onSave, onCancel }: Props): JSX.Element {
  const { run, status } = useAction('Not saved');
  return (
    <>
      <h2 id="unread" tabIndex={-1} ref={useFocus<HTMLHeadingElement>()}>
        Report this site
      </h2>
      <p class="small">{REPORT_NOTE}</p>
      <textarea class="preview mono" aria-label="The report" readOnly rows={13} spellcheck={false} value={text} />
      <div class="row">
        <button type="button" class="primary" onClick={() => run(async () => onSave(text), 'Saved to your downloads.')}>
          <Glyph name="download" /> Save the file
        </button>
        <button type="button" onClick={onCancel}>
          Back
        </button>
      </div>
      {status}
    </>
  );
}
