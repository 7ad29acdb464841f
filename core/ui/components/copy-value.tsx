import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ExactText } from './exact-text';
import { Glyph } from './glyph';

interface Props {
  label: string;
  value: string;
}

export function CopyButton({ label, value }: Props): JSX.Element {
  const [result, setResult] = useState<'Copied' | 'Not copied'>();
  useEffect(() => {
    const timer = result && setTimeout(() => setResult(undefined), 2000);
    return () => clearTimeout(timer);
  }, [result]);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(value).then(
      () => setResult('Copied'),
      () => setResult('Not copied'),
    );
  return (
    <span class="row small">
      <span role="status">{result}</span>
      <button type="button" class="quiet" aria-label={`Copy ${label.toLowerCase()}`} title="Copy" onClick={copy}>
        <Glyph name={result === 'Copied' ? 'check' : 'copy'} />
      </button>
    </span>
  );
}

export function CopyValue({ label, value }: Props): JSX.Element {
  return (
    <div class="copy-value">
      <span class="eyebrow">{label}</span>
      <ExactText text={value} />
      <CopyButton label={label} value={value} />
    </div>
  );
}
