import type { JSX } from 'preact';
import type { Audit } from '../../model/audit';
import type { Source } from '../../model/series';
import type { StampReport } from '../../model/stamp-report';
import { describeFit, describeLesson } from '../sentences/fits';
import { showInvisible } from '../sentences/invisible';
import { describeStamp, stampTitle } from '../sentences/stamps';
import { CopyValue } from './copy-value';
import { Disclosure } from './disclosure';

interface Props {
  audit: Audit;
  source: Source;
  stamps?: readonly StampReport[];
}

/** The values, what was learned and the time-stamps: all that the audit alone can show. */
export function SeriesFacts({ audit, source, stamps = [] }: Props): JSX.Element {
  const values = Object.entries({
    Commitment: audit.commitment,
    'Server seed': audit.serverSeed,
    'Client seed': audit.clientSeed,
    Scheme: audit.scheme,
  });
  return (
    <>
      <Disclosure title="Seeds and hashes" startOpen={audit.verdict === 'waiting'}>
        {() =>
          values.map(([label, value]) => value !== undefined && <CopyValue key={label} label={label} value={value} />)
        }
      </Disclosure>
      {audit.fits.length > 0 && (
        <Disclosure
          title="Learned from this game"
          startOpen={audit.verdict !== 'verified' && audit.fits.some((fit) => fit.pinned)}
        >
          {() =>
            audit.fits.map((fit) => (
              <p key={fit.topic + fit.subject + fit.choice} class="small">
                {source === 'captured' ? describeFit(fit) : describeLesson(fit)}
              </p>
            ))
          }
        </Disclosure>
      )}
      {stamps.map((stamp, index) => (
        <Disclosure key={index} title={stampTitle(stamp)}>
          {() => <p class="small">{showInvisible(describeStamp(stamp))}</p>}
        </Disclosure>
      ))}
    </>
  );
}
