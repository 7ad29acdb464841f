import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { ExactText } from '../../components/exact-text';
import { splitInvisible } from '../../sentences/invisible';
import { applyEdit, shownText } from './exact-edit';

interface Props {
  label: string;
  value: string;
  onValue(value: string): void;
  help?: ComponentChildren;
  placeholder?: string;
}

const AS_TYPED = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const;

interface Wiring {
  id: string;
  'aria-describedby'?: string;
}

function Field(props: Pick<Props, 'label' | 'help'> & { children(wiring: Wiring): JSX.Element }): JSX.Element {
  const id = useId();
  const helpId = props.help ? `${id}-help` : undefined;
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children({ id, 'aria-describedby': helpId })}
      {props.help && (
        <p id={helpId} class="muted small">
          {props.help}
        </p>
      )}
    </div>
  );
}

export function TextField(props: Props & { type?: 'text' | 'date' | 'search'; list?: string }): JSX.Element {
  const { label, help, onValue, type = 'text', ...rest } = props;
  return (
    <Field label={label} help={help}>
      {(wiring) => (
        <input
          {...wiring}
          {...AS_TYPED}
          {...rest}
          type={type as 'text'}
          onInput={(event) => onValue(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function AreaField(props: Props & { rows: number; onPaste?(event: ClipboardEvent): void }): JSX.Element {
  const { label, help, onValue, ...rest } = props;
  return (
    <Field label={label} help={help}>
      {(wiring) => (
        <textarea
          {...wiring}
          {...AS_TYPED}
          {...rest}
          class="mono"
          onInput={(event) => onValue(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function SelectField({
  label,
  help,
  value,
  onValue,
  children,
}: Props & { children: ComponentChildren }): JSX.Element {
  return (
    <Field label={label} help={help}>
      {(wiring) => (
        <select {...wiring} value={value} onChange={(event) => onValue(event.currentTarget.value)}>
          {children}
        </select>
      )}
    </Field>
  );
}

/** A field that keeps every character. An `input` would drop line breaks from a pasted seed without a word. */
export function SeedField({ label, help, value, onValue, placeholder }: Props): JSX.Element {
  const unseen = splitInvisible(value).some((part) => part.invisible);
  const exactly = (
    <>
      Has characters that cannot be seen: <ExactText text={value} />
    </>
  );
  return (
    <Field label={label} help={unseen ? exactly : help}>
      {(wiring) => (
        <textarea
          {...wiring}
          {...AS_TYPED}
          class="mono seed"
          rows={1}
          placeholder={placeholder}
          value={shownText(value)}
          onInput={(event) => onValue(applyEdit(value, event.currentTarget.value))}
          onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && event.preventDefault()}
          onPaste={(event) => {
            const pasted = event.clipboardData?.getData('text/plain') ?? '';
            if (!pasted.includes('\r')) return;
            event.preventDefault();
            const { selectionStart, selectionEnd } = event.currentTarget;
            onValue(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
          }}
        />
      )}
    </Field>
  );
}
