import type { Audit } from '../model/audit';
import { MATCHED, type Table } from './replay/table';

/** How far the site has taken up the seed that the extension last offered. */
export function freshSeedOf({ facts, clientSeeds, statuses }: Table): Audit['freshSeed'] {
  const seed = facts.clientSeeds.findLast((event) => event.by === 'extension')?.seed;
  if (seed === undefined) return undefined;
  const seenFrom = (by: 'player' | 'site'): boolean =>
    facts.clientSeeds.some((event) => event.by === by && event.seed === seed);
  if (clientSeeds.some((used, index) => used === seed && statuses[index] === MATCHED)) return { seed, state: 'used' };
  return { seed, state: seenFrom('site') ? 'confirmed' : seenFrom('player') ? 'sent' : 'offered' };
}
