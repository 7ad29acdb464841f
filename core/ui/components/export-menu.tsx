import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Glyph } from './glyph';
import { useAction } from './use-action';

export type ExportFormat = 'proof' | 'html' | 'csv' | 'ticket';

export interface ExportActions {
  save(format: ExportFormat): Promise<void>;
  text(format: ExportFormat): Promise<string>;
}

const LONGEST_PREVIEW = 50_000;

function Choice({ title, about, onClick }: { title: string; about: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="quiet" onClick={onClick}>
      {title} <span class="muted small">{about}</span>
    </button>
  );
}

function Preview({ proof }: { proof: string }): JSX.Element {
  const cut = proof.length > LONGEST_PREVIEW;
  return (
    <div class="stack">
      <p class="muted small">
        A proof holds the site’s address, game ids, seeds, hashes, times and results. It holds no account, balance,
        token or cookie. {cut ? 'This is how the file begins.' : 'This is all of it.'}
      </p>
      <textarea
        class="preview mono"
        aria-label="What the proof holds"
        readOnly
        rows={10}
        value={proof.slice(0, LONGEST_PREVIEW)}
      />
    </div>
  );
}

export function ExportMenu({ actions }: { actions: ExportActions }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [proof, setProof] = useState<string>();
  const { run, busy, status } = useAction('The export failed');
  const save = (format: ExportFormat, done: string) => (): void => {
    if (!busy) run(() => actions.save(format), done);
  };
  const copyTicket = async (): Promise<void> => navigator.clipboard.writeText(await actions.text('ticket'));
  const preview = async (): Promise<void> => setProof(await actions.text('proof'));
  return (
    <div class="export-menu stack" aria-busy={busy}>
      <div class="row">
        <button type="button" class="primary" onClick={save('proof', 'The proof is in your downloads.')}>
          <Glyph name="download" /> Export proof
        </button>
        <button
          type="button"
          aria-expanded={open}
          onClick={() => {
            setOpen(!open);
            setProof(undefined);
          }}
        >
          More formats <Glyph name="down" />
        </button>
      </div>
      {open && (
        <div class="export-choices panel">
          <Choice
            title="HTML report"
            about="One page for people, to send or print"
            onClick={save('html', 'The report is in your downloads.')}
          />
          <Choice
            title="CSV of the rounds"
            about="For a spreadsheet"
            onClick={save('csv', 'The CSV is in your downloads.')}
          />
          <Choice
            title="Copy ticket text"
            about="A few lines for a support desk"
            onClick={() => run(copyTicket, 'The ticket text is copied.')}
          />
          <Choice title="See what it holds" about="Read the file before you share it" onClick={() => run(preview)} />
        </div>
      )}
      {status}
      {proof !== undefined && <Preview proof={proof} />}
    </div>
  );
}
