import type { JSX } from 'preact';
import type { Audit } from '../../model/audit';
import { keyOf } from '../../model/knowledge';
import type { StampReport } from '../../model/stamp-report';
import { GLOSSARY } from '../sentences/glossary';
import { showInvisible } from '../sentences/invisible';
import { describeKnown } from '../sentences/known';
import { hasOwnName } from '../sentences/scheme-names';
import { describeStamp, stampTitle } from '../sentences/stamps';
import { CopyValue } from './copy-value';
import { Disclosure } from './disclosure';

interface Props {
  audit: Audit;
  stamps?: readonly StampReport[];
}

/** The values, what was learned and the time-stamps: all that the audit alone can show. */
export function SeriesFacts({ audit, stamps = [] }: Props): JSX.Element {
  const values = Object.entries({
    Commitment: audit.commitment,
    'Server seed': audit.serverSeed,
    'Client seed': audit.clientSeed,
    // Only a built-in scheme or a named recipe has an id that is of any use elsewhere.
    Scheme: hasOwnName(audit.scheme) ? audit.scheme : undefined,
  });
  return (
    <>
      <Disclosure title="Seeds and hashes" startOpen={audit.verdict === 'waiting'}>
        {() =>
          values.map(([label, value]) => value !== undefined && <CopyValue key={label} label={label} value={value} />)
        }
      </Disclosure>
      {audit.learned.length > 0 && (
        <Disclosure title="What was learned">
          {() =>
            audit.learned.map((known) => (
              <p key={keyOf(known)} class="small">
                {describeKnown(known)}
              </p>
            ))
          }
        </Disclosure>
      )}
      <Disclosure title="What the words mean">
        {() => (
          <dl class="glossary small">
            {Object.entries(GLOSSARY).map(([word, meaning]) => (
              <div key={word}>
                <dt>{word}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        )}
      </Disclosure>
      {stamps.map((stamp, index) => (
        <Disclosure key={index} title={stampTitle(stamp)}>
          {() => <p class="small">{showInvisible(describeStamp(stamp))}</p>}
        </Disclosure>
      ))}
    </>
  );
}
