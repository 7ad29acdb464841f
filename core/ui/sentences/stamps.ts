import type { StampFault, StampReport } from '../../model/stamp-report';

const FAULTS: Record<StampFault, string> = {
  'no-commitment': 'The record has no commitment for it to be about.',
  malformed: 'The token is damaged or was edited.',
  imprint: 'The token is for another commitment or salt.',
  nonce: 'The token answers another request.',
  signature: 'The token’s signature does not hold.',
  'key-usage': 'The signer’s certificate was not issued for time-stamping.',
  expired: 'A certificate was not valid at the time that the token states.',
  chain: 'The certificates in the token do not vouch for one another.',
  derivation: 'A client seed is said to be derived from a time-stamp, but does not follow from any in this record.',
};

const TITLES: Record<StampReport['status'], string> = {
  trusted: 'Time-stamped',
  untrusted: 'Time-stamp not trusted',
  invalid: 'Time-stamp invalid',
};

export const stampTitle = (report: StampReport): string => TITLES[report.status];

function describeSeeds({ seeds, rounds, status }: StampReport): string {
  if (seeds.length === 0)
    return 'No client seed was derived from it, so it does not show that the hash came before play.';
  const used = seeds.reduce((sum, seed) => sum + seed.rounds, 0);
  if (used === 0) return 'A client seed was derived from it, but no round in this record used that seed.';
  const share = used === rounds ? 'Every round' : `${used} of ${rounds} rounds`;
  const then =
    status === 'trusted' ? ' If the site’s own record shows that seed, the stamp came before those bets.' : '';
  return `${share} named a client seed derived from it, and the verdict says whether the results follow from that seed.${then}`;
}

/** What the stamp shows and what it does not, as one paragraph. The names in it come from certificates: plain text. */
export function describeStamp(report: StampReport): string {
  if (report.fault) return FAULTS[report.fault];
  const time = new Date(report.time ?? 0).toISOString().replace(/T(.{8}).*/, ' $1 UTC');
  const shows = report.root
    ? `“${report.authority}” attests that this hash existed by ${time}, not who issued it. ` +
      `It is vouched for by “${report.root.name}”, ${report.root.builtIn ? 'a built-in root' : 'a root that is not built in, and was supplied by whoever ran this check'}.`
    : `A signer calling itself “${report.authority}” states that this hash existed by ${time}. ` +
      'No known root vouches for it, so anyone could have made this token. To rely on it, supply the authority’s root certificate.';
  return `${shows} ${describeSeeds(report)}`;
}
