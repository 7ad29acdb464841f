import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Disclosure } from '../../components/disclosure';
import { useAction } from '../../components/use-action';
import { showInvisible } from '../../sentences/invisible';
import { AreaField, TextField } from '../parts/fields';
import { FileButton } from '../parts/file-button';
import { Form } from '../parts/form';
import { Group, Item } from './group';
import type { Service, SettingsProps } from './state';

/** Its root is built in. */
const USUAL_AUTHORITY = 'https://timestamp.sigstore.dev/api/v1/timestamp';
const MAX_PEM_BYTES = 2 ** 20;

interface AddressProps extends SettingsProps {
  service: Service;
  label: string;
  usual?: string;
  words: { on: string; off: string; turnOn: string; turnOff: string };
}

function Address({ state, actions, service, label, usual = '', words }: AddressProps): JSX.Element {
  const inUse = state.settings[service];
  const [url, setUrl] = useState(inUse ?? usual);
  const { run, status } = useAction('Not changed');
  return (
    <Form class="stack" onSubmit={() => run(() => actions.turnOn(service, url.trim()))}>
      <p aria-live="polite">
        <strong>{inUse ? words.on : words.off}</strong> {inUse && showInvisible(inUse)}
      </p>
      <TextField label={label} placeholder="https://" value={url} onValue={setUrl} />
      <div class="row">
        <button type="submit" disabled={url.trim() === ''}>
          {inUse ? 'Use this address' : words.turnOn}
        </button>
        {inUse && (
          <button type="button" onClick={() => run(() => actions.turnOff(service))}>
            {words.turnOff}
          </button>
        )}
      </div>
      {status}
    </Form>
  );
}

function Roots({ state, actions }: SettingsProps): JSX.Element {
  const [pem, setPem] = useState('');
  const { run, status } = useAction('Not changed');
  const remove = (root: string): Promise<unknown> =>
    actions.change((settings) => ({
      ...settings,
      timeStampRoots: settings.timeStampRoots.filter((each) => each !== root),
    }));
  return (
    <>
      <p class="muted small">
        Sigstore’s root is built in. A stamp from any other authority shows as not trusted until you add its root.
      </p>
      {state.roots.map((root) => (
        <Item
          key={root.pem}
          text={showInvisible(root.names?.join(', ') ?? 'An unreadable certificate')}
          buttons={{ Remove: () => run(() => remove(root.pem)) }}
        />
      ))}
      <AreaField
        label="Root certificate in PEM form"
        rows={3}
        placeholder="-----BEGIN CERTIFICATE-----"
        value={pem}
        onValue={setPem}
      />
      <div class="row">
        <button
          type="button"
          disabled={pem.trim() === ''}
          onClick={() => run(() => actions.addRoot(pem).then(() => setPem('')))}
        >
          Trust this root
        </button>
        <FileButton
          label="Choose a file"
          onFiles={([file]) => run(async () => actions.addRoot(await file.slice(0, MAX_PEM_BYTES).text()))}
        />
      </div>
      {status}
    </>
  );
}

export function Services(props: SettingsProps): JSX.Element {
  return (
    <>
      <Group
        title="Time-stamps"
        about="An RFC 3161 authority signs the time at which each commitment existed, for a stranger to check. It gets a salted digest, never the site or the hash, and so learns only your IP address and when you play."
      >
        <Address
          {...props}
          service="timeStampUrl"
          label="Authority’s address"
          usual={USUAL_AUTHORITY}
          words={{ on: 'On, using', off: 'Off.', turnOn: 'Turn on time-stamps', turnOff: 'Turn off time-stamps' }}
        />
        <Disclosure title="Roots that you trust" startOpen={props.state.settings.timeStampRoots.length > 0}>
          {() => <Roots {...props} />}
        </Disclosure>
      </Group>
      <Group
        title="Chain look-ups"
        about="A server of your own choice, asked only when you look up an on-chain request."
      >
        <Address
          {...props}
          service="rpcUrl"
          label="RPC address"
          words={{ on: 'Using', off: 'None is set.', turnOn: 'Save address', turnOff: 'Forget address' }}
        />
      </Group>
    </>
  );
}
