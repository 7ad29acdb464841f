import type { JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../sentences/words';
import { choiceOf, choicesOf, matching, type SchemeChoice } from './scheme-search';

interface Props {
  ids: readonly string[];
  value: string;
  onValue(id: string): void;
  /** What it means to choose none. Without it, one must be chosen. */
  none?: string;
}

/** Chooses a scheme by its site and game, with a search box. */
export function SchemePicker({ ids, value, onValue, none }: Props): JSX.Element {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  // While the list is open: what has been typed, if anything, and the place that the keys have reached.
  const [open, setOpen] = useState<{ query?: string; at: number }>();
  const noChoice: SchemeChoice[] = none === undefined ? [] : [{ id: '', label: none }];
  const all = [...noChoice, ...choicesOf(ids)];
  const found = matching(all, open?.query ?? '');
  const shown = found.length > 0 ? found : noChoice;
  const chosen = value === '' ? (none ?? '') : choiceOf(value).label;
  const active = open && shown[open.at];
  useEffect(() => list.current?.children[open?.at ?? -1]?.scrollIntoView({ block: 'nearest' }), [open]);
  // Whatever is typed next is a new search, and replaces the choice's name.
  useLayoutEffect(() => {
    if (!open && document.activeElement === box.current) box.current?.select();
  }, [open, chosen]);

  const show = (): void =>
    setOpen({
      at: Math.max(
        0,
        all.findIndex((choice) => choice.id === value),
      ),
    });
  function pick(choice: SchemeChoice): void {
    setOpen(undefined);
    if (choice.id !== value) onValue(choice.id);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
    if (step !== 0 && !open) show();
    else if (step !== 0 && open) setOpen({ ...open, at: (open.at + step + shown.length) % (shown.length || 1) });
    else if (event.key === 'Enter' && active) pick(active);
    else if (event.key === 'Escape' && open) setOpen(undefined);
    else return;
    event.preventDefault();
  }
  const status = found.length === 0 ? 'No such site or game is listed.' : counted(found.length, 'choice');
  return (
    <div class="field picker">
      <label id={`${id}-label`} for={id}>
        Site and game
      </label>
      <input
        ref={box}
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        placeholder="Search by site or game"
        aria-autocomplete="list"
        aria-expanded={open !== undefined && shown.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={active && `${id}-${open.at}`}
        value={open?.query ?? chosen}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onClick={({ currentTarget }) => {
          if (open) return;
          currentTarget.select();
          show();
        }}
        onInput={({ currentTarget }) => setOpen({ query: currentTarget.value, at: 0 })}
        onKeyDown={onKeyDown}
        onBlur={() => setOpen(undefined)}
      />
      {/* The box keeps the focus, so that a click on a choice is not lost to its closing. */}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus where it is */}
      <div class="picker-list" hidden={!open} onMouseDown={(event) => event.preventDefault()}>
        {found.length === 0 && <p class="muted small">{status}</p>}
        <div ref={list} id={`${id}-list`} role="listbox" aria-label="Sites and games" hidden={shown.length === 0}>
          {open &&
            shown.map((choice, at) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the box takes the keys
              <div
                key={choice.id}
                id={`${id}-${at}`}
                role="option"
                aria-selected={choice === active}
                onClick={() => pick(choice)}
              >
                {choice.label}
              </div>
            ))}
        </div>
      </div>
      <p class="sr-only" aria-live="polite">
        {open?.query !== undefined && status}
      </p>
    </div>
  );
}
