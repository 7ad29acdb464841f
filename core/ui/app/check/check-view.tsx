import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Draft } from '../../../model/draft';
import type { TextNote } from '../../../model/text-note';
import { Glyph } from '../../components/glyph';
import { showInvisible } from '../../sentences/invisible';
import { AreaField } from '../parts/fields';
import { FileButton } from '../parts/file-button';
import { SchemePicker } from '../parts/scheme-picker';
import { FIND_THE_RULE } from '../words';
import { RoundForm, type SchemeInfo, SchemeSelect } from './round-form';
import { TextNotes } from './text-notes';
import { ToolPage } from './tool-page';

interface Pasted {
  text: string;
  files: File[];
  /** Chosen for the rounds that name none. */
  scheme?: string;
}

interface Props {
  pasted: Pasted;
  onPasted(pasted: Pasted): void;
  /** Absent when what was pasted is more than one form can hold. */
  draft: Draft | undefined;
  onDraft(draft: Draft): void;
  /** The form has been changed since the paste, and is what is checked. */
  isEdited: boolean;
  /** The paste is still being read, so the form's values are about to be replaced. */
  isReading: boolean;
  /** Given while a paste is checked in place of something that was typed. */
  onBackToTyped?(): void;
  notes: readonly TextNote[];
  onSure(): void;
  onClear(): void;
  schemes: readonly SchemeInfo[];
  kind: string | undefined;
  /** What was pasted has rounds of one kind that name no scheme. */
  unnamed: boolean;
  locked: boolean;
  wide: boolean;
  result: ComponentChildren;
}

/** More than this would make the text box slow, so it is taken as a file. */
const LONGEST_TEXT = 100_000;

const KINDS = new Map([
  ['proof', 'Read as a proof.'],
  ['rounds', 'Read as a rounds file.'],
  ['export', 'Read as a site’s export.'],
  ['recording', 'Read as a recording.'],
  ['text', 'Read as copied text.'],
  ['recipe', 'Read as a recipe.'],
]);

export function CheckView(props: Props): JSX.Element {
  const { pasted, onPasted, draft, onDraft, schemes, locked } = props;
  async function add(files: File[]): Promise<void> {
    const replaced = await Promise.all(pasted.files.map((old) => isReplaced(old, files)));
    onPasted({ ...pasted, files: [...pasted.files.filter((_, at) => !replaced[at]), ...files] });
  }
  useEffect(() => {
    const drop = ({ dataTransfer }: DragEvent): void => {
      if (dataTransfer?.files.length && !locked) add([...dataTransfer.files]);
    };
    addEventListener('drop', drop);
    return () => removeEventListener('drop', drop);
  });
  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const files =
      text.length > LONGEST_TEXT ? [new File([text], 'Pasted text')] : [...(event.clipboardData?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    add(files);
  }
  return (
    <ToolPage
      tool="check"
      about="For a game that Fair Witness did not see. It is checked here, and nothing is sent anywhere."
      locked={locked}
      wide={props.wide}
      result={props.result}
      empty="Paste something, drop files on this page, or enter a seed. The result appears here as you type."
    >
      <div class="panel stack">
        <AreaField
          label="Paste anything"
          rows={4}
          placeholder="A hash and a seed, lines from a fairness dialog, a calculator link, an export, a recording or a proof"
          value={pasted.text}
          onValue={(text) => onPasted({ ...pasted, text })}
          onPaste={onPaste}
        />
        {pasted.files.length > 0 && (
          <ul class="plain-list chips" aria-label="Files">
            {pasted.files.map((file, index) => (
              <li key={index} class="chip row">
                {showInvisible(file.name)}
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Remove ${file.name}`}
                  onClick={() => onPasted({ ...pasted, files: pasted.files.toSpliced(index, 1) })}
                >
                  <Glyph name="cross" />
                </button>
              </li>
            ))}
          </ul>
        )}
        <div class="row">
          <FileButton label="Choose files" multiple onFiles={add} />
          <span class="muted small grow">
            {props.isEdited && pasted.text.trim()
              ? 'The form below is checked, with your changes.'
              : (KINDS.get(props.kind ?? '') ?? 'Or drop them here. Several are read together.')}
          </span>
          <button type="button" class="quiet" onClick={props.onClear}>
            Clear
          </button>
        </div>
      </div>
      {props.onBackToTyped && (
        <p class="notice small tone-waiting">
          What you typed in the form is kept.{' '}
          <button type="button" class="link" onClick={props.onBackToTyped}>
            Go back to it
          </button>
        </p>
      )}
      <TextNotes notes={props.notes} draft={draft} onSure={props.onSure} onDraft={onDraft} />
      {!draft && (props.unnamed || pasted.scheme) && (
        <div class="panel">
          <SchemePicker
            ids={schemes.map(({ id }) => id)}
            value={pasted.scheme ?? ''}
            onValue={(scheme) => onPasted({ ...pasted, scheme: scheme || undefined })}
            none={FIND_THE_RULE}
          />
        </div>
      )}
      {draft && (
        <div class="panel stack">
          <SchemeSelect draft={draft} onDraft={onDraft} schemes={schemes} />
          <fieldset class="stack" disabled={props.isReading}>
            <RoundForm draft={draft} onDraft={onDraft} scheme={schemes.find(({ id }) => id === draft.scheme)} />
          </fieldset>
        </div>
      )}
    </ToolPage>
  );
}

/** A file was chosen again, as it was or after an edit. The browser refuses to read the version from before the edit. */
async function isReplaced(old: File, files: readonly File[]): Promise<boolean> {
  const namesakes = files.filter(({ name }) => name === old.name);
  if (namesakes.some(({ size, lastModified }) => size === old.size && lastModified === old.lastModified)) return true;
  const [read] = await Promise.allSettled([old.slice(0, 1).arrayBuffer()]);
  return namesakes.length > 0 && read.status === 'rejected';
}
