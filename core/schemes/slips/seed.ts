import type { Hint, Slip } from '../../model/findings';
import { toHash } from '../../model/values';
import { COMMITMENT_RULES } from '../commitments';
import type { CommitmentRule } from '../scheme';
import { respellings, roundedBySpreadsheet } from './respellings';

/** Each slip costs a walk of its own, so a longer chain is not tried. */
const MOST_LINKS_TRIED = 1000;

export interface FailedSeed {
  readonly rule: CommitmentRule;
  readonly serverSeed: string;
  readonly commitment: string;
  readonly links?: number;
  readonly clientSeed?: string;
  /** The server seeds of the pairs before and after. */
  readonly neighbours?: readonly string[];
}

/** The slips that would explain why a seed does not open its commitment. A whole hash never fits by luck. */
export function explainSeed({
  rule,
  serverSeed,
  commitment,
  links = 1,
  clientSeed,
  neighbours = [],
}: FailedSeed): Hint[] {
  const opens = (seed: string, hash = commitment, by = rule): boolean =>
    links <= MOST_LINKS_TRIED && by.commit(seed, links) === hash;
  if (opens(serverSeed)) return [];
  const hints = roundedBySpreadsheet(serverSeed);
  function add(slip: Slip, corrected?: Hint['corrected']): void {
    if (!hints.some((hint) => hint.slip === slip)) hints.push({ slip, chance: 0, ...(corrected && { corrected }) });
  }

  for (const [seed, slip] of respellings(serverSeed, 'space-on-server-seed')) {
    if (opens(seed)) add(slip, { serverSeed: seed });
  }
  const asHash = toHash(serverSeed);
  if (asHash === commitment) add('hash-as-seed');
  else if (asHash && opens(commitment, asHash)) add('hash-as-seed', { serverSeed: commitment, commitment: asHash });
  if (clientSeed !== undefined && opens(clientSeed))
    add('seeds-exchanged', { serverSeed: clientSeed, clientSeed: serverSeed });
  const neighbour = neighbours.find((seed) => opens(seed));
  if (neighbour !== undefined) add('neighbouring-seed', { serverSeed: neighbour });
  const otherEncoding = COMMITMENT_RULES.find(
    (other) => other.algorithm === rule.algorithm && other.chained === rule.chained && other.encoding !== rule.encoding,
  );
  if (otherEncoding && opens(serverSeed, commitment, otherEncoding)) add('key-encoding');
  return hints;
}
