import type { ComponentChildren, JSX } from 'preact';
import { ToolPage } from '../check/tool-page';
import { TextField } from '../parts/fields';
import { Form } from '../parts/form';

export interface Lookup {
  rpcUrl: string;
  contract: string;
  transaction: string;
}

interface Props {
  query: Lookup;
  onQuery(change: Partial<Lookup>): void;
  onLookUp(): void;
  locked: boolean;
  status: ComponentChildren;
  result: ComponentChildren;
}

export function LookupView({ query, onQuery, onLookUp, locked, status, result }: Props): JSX.Element {
  return (
    <ToolPage
      tool="check/chain"
      about="For CardEntropy and Pyth Entropy. A site’s own server can misreport the chain, so ask one that you choose."
      locked={locked}
      result={result}
      empty="The request, its reveal and the result appear here after the look-up."
    >
      <Form class="panel stack" onSubmit={onLookUp}>
        <TextField
          label="RPC address"
          placeholder="https://"
          help="The browser asks you to allow this host. It learns what you look up; nothing is captured there."
          value={query.rpcUrl}
          onValue={(rpcUrl) => onQuery({ rpcUrl })}
        />
        <TextField
          label="Contract"
          placeholder="0x…"
          help="The one that gives the randomness, not the game’s."
          value={query.contract}
          onValue={(contract) => onQuery({ contract })}
        />
        <TextField
          label="Transaction"
          placeholder="0x…"
          help="The one that asked for the result."
          value={query.transaction}
          onValue={(transaction) => onQuery({ transaction })}
        />
        <button type="submit" class="primary" disabled={Object.values(query).some((text) => text.trim() === '')}>
          Look up
        </button>
        {status}
      </Form>
    </ToolPage>
  );
}
