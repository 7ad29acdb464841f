import type { JSX } from 'preact';
import { SelectField, TextField } from '../parts/fields';
import { type Json, valueAt, withValue } from './recipe-text';

export interface Controls {
  at(path: string): unknown;
  set(path: string, value: unknown): void;
  /** `none` names what it means to leave the setting out. */
  choice(label: string, path: string, names: Readonly<Record<string, string>>, none?: string): JSX.Element;
  text(label: string, path: string, help?: string): JSX.Element | null;
  number(label: string, path: string, help?: string): JSX.Element | null;
  flag(label: string, path: string): JSX.Element;
}

// Half-typed numbers such as "0." stay as text, so that the field keeps them.
const numeric = (text: string): unknown => (String(Number(text)) === text ? Number(text) : text);

/** Fields that each edit one place in a recipe's JSON, even while that is no valid recipe. */
export function controlsFor(json: Json, onJson: (json: Json) => void): Controls {
  const at = (path: string): unknown => valueAt(json, path);
  const set = (path: string, value: unknown): void => onJson(withValue(json, path, value));
  function field(label: string, path: string, parse: (text: string) => unknown, help?: string): JSX.Element | null {
    const value = at(path) ?? '';
    if (typeof value === 'object') return null;
    const onValue = (text: string): void => set(path, text === '' ? undefined : parse(text));
    return <TextField key={path} label={label} help={help} value={String(value)} onValue={onValue} />;
  }
  return {
    at,
    set,
    text: (label, path, help) => field(label, path, String, help),
    number: (label, path, help) => field(label, path, numeric, help),
    choice(label, path, names, none) {
      const value = String(at(path) ?? '');
      const isListed = value === '' ? none !== undefined : Object.hasOwn(names, value);
      return (
        <SelectField key={path} label={label} value={value} onValue={(word) => set(path, word || undefined)}>
          {!isListed && <option value={value}>{value === '' ? 'Choose…' : 'As in the text below'}</option>}
          {none !== undefined && <option value="">{none}</option>}
          {Object.entries(names).map(([word, name]) => (
            <option key={word} value={word}>
              {name}
            </option>
          ))}
        </SelectField>
      );
    },
    flag: (label, path) => (
      <label key={path} class="row">
        <input
          type="checkbox"
          checked={at(path) === true}
          onChange={({ currentTarget }) => set(path, currentTarget.checked || undefined)}
        />
        {label}
      </label>
    ),
  };
}
