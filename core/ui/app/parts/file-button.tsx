import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  label: string;
  multiple?: boolean;
  disabled?: boolean;
  onFiles(files: [File, ...File[]]): void;
}

export function FileButton({ label, multiple, disabled, onFiles }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" disabled={disabled} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget }) => {
          const [first, ...rest] = currentTarget.files ?? [];
          // Otherwise the same file could not be chosen twice.
          currentTarget.value = '';
          if (first) onFiles([first, ...rest]);
        }}
      />
    </>
  );
}
