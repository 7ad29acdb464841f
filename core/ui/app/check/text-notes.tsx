import type { JSX } from 'preact';
import { DRAFT_VALUES, type Draft } from '../../../model/draft';
import type { TextNote } from '../../../model/text-note';
import { describeUnused, UNSURE_TEXT } from '../../sentences/text-notes';

const FIELD_NAMES: Readonly<Record<(typeof DRAFT_VALUES)[number], string>> = {
  commitment: 'Commitment',
  serverSeed: 'Server seed',
  clientSeed: 'Client seed',
  nonce: 'Nonce',
  outcome: 'Outcome',
};

interface Props {
  notes: readonly TextNote[];
  draft: Draft | undefined;
  onSure(): void;
  onDraft(draft: Draft): void;
}

/** The question about copied text that hashing could not settle, and the values of it that were not used. */
export function TextNotes({ notes, draft, onSure, onDraft }: Props): JSX.Element {
  const unused = notes
    .flatMap((note) => note.unused)
    .filter(({ value }) => !DRAFT_VALUES.some((key) => draft?.[key] === value && value.length > 3));
  return (
    <>
      {notes.some(({ isUnsure }) => isUnsure) && (
        <div class="notice stack tone-incomplete" role="status">
          <p>
            <strong>{draft ? 'Are the values below right?' : 'Some values are a guess.'}</strong> {UNSURE_TEXT}{' '}
            {draft ? 'Correct any that are wrong.' : 'Write each on a line of its own, as “Client seed: …”.'}
          </p>
          {draft && (
            <div class="row">
              <button type="button" onClick={onSure}>
                These values are right
              </button>
            </div>
          )}
        </div>
      )}
      {unused.length > 0 && (
        <section class="panel stack" aria-label="Not used">
          <h2 class="eyebrow">In the text, and not used</h2>
          <ul class="plain-list stack unused">
            {unused.map((each, index) => (
              <li key={index}>
                <span class="small">{describeUnused(each)}</span>
                {draft && (
                  <select
                    aria-label={`Use ${describeUnused(each)} as`}
                    value=""
                    onChange={({ currentTarget: { value } }) => value && onDraft({ ...draft, [value]: each.value })}
                  >
                    <option value="">Use as…</option>
                    {DRAFT_VALUES.map((key) => (
                      <option key={key} value={key}>
                        {FIELD_NAMES[key]}
                      </option>
                    ))}
                  </select>
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
