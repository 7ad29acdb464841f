import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Draft } from '../../../model/snapshot';
import { Glyph } from '../../components/glyph';
import { showInvisible } from '../../sentences/invisible';
import { AreaField } from '../parts/fields';
import { FileButton } from '../parts/file-button';
import { SchemePicker } from '../parts/scheme-picker';
import { FIND_THE_RULE } from '../words';
import { RoundForm, type SchemeInfo, SchemeSelect } from './round-form';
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
  ['text', 'Read as seeds and hashes.'],
  ['recipe', 'Read as a recipe.'],
]);

export function CheckView(props: Props): JSX.Element {
  const { pasted, onPasted, draft, onDraft, schemes, locked } = props;
  const add = (files: File[]): void =>
    onPasted({
      ...pasted,
      files: [...pasted.files.filter((old) => !files.some((file) => isSame(old, file))), ...files],
    });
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
            {KINDS.get(props.kind ?? '') ?? 'Or drop them here. Several are read together.'}
          </span>
          <button type="button" class="quiet" onClick={props.onClear}>
            Clear
          </button>
        </div>
      </div>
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
          <RoundForm draft={draft} onDraft={onDraft} scheme={schemes.find(({ id }) => id === draft.scheme)} />
        </div>
      )}
    </ToolPage>
  );
}

function isSame(a: File, b: File): boolean {
  return a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
}
