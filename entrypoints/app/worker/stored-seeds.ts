import { RevealedSeeds } from '../../../core/assemble/files/revealed-seeds';
import type { Input } from '../../../core/exports/read';
import type { Series } from '../../../core/model/series';
import { commitmentsOf } from '../../../core/schemes/commitments';
import { listEntries } from '../../../core/store/read';

/** Up to this many seeds all go to the background, which also knows the hash chains. */
const FEW_SEEDS = 8;

const seedOf = ({ events }: Series): string | undefined => events.findLast((event) => event.kind === 'reveal')?.seed;

async function readStored(): Promise<{ revealed: RevealedSeeds; unopened: Set<string | undefined> }> {
  const revealed = new RevealedSeeds();
  const unopened = new Set<string | undefined>();
  for (const { audit } of await listEntries({})) {
    if (audit.serverSeed === undefined) unopened.add(audit.commitment);
    else revealed.add(audit.serverSeed, true);
  }
  return { revealed, unopened };
}

export const storedSeeds = async (): Promise<RevealedSeeds> => (await readStored()).revealed;

/**
 * Joins input and store both ways: a file's series gets a stored seed that opens its commitment (if `borrow`), and
 * `seeds` are those in the input that may complete a stored game.
 */
export async function joinStored(input: Input, borrow: boolean): Promise<{ series: Series[]; seeds: string[] }> {
  const seeds = [...new Set([...input.seeds, ...input.series.flatMap((series) => seedOf(series) ?? [])])];
  const lacksSeed = (series: Series): boolean => borrow && series.source === 'file' && seedOf(series) === undefined;
  if (seeds.length <= FEW_SEEDS && !input.series.some(lacksSeed)) return { series: input.series, seeds };

  const { revealed, unopened } = await readStored();
  function withSeed(series: Series): Series {
    const hash = lacksSeed(series) ? series.events.find((event) => event.kind === 'commitment')?.hash : undefined;
    const seed = hash && revealed.opening(hash);
    return seed
      ? { ...series, events: series.events.concat({ kind: 'reveal', seq: 0, time: 0, seed, via: 'file' }) }
      : series;
  }
  const opensOne = (seed: string): boolean =>
    unopened.size > 0 && commitmentsOf(seed).some((hash) => unopened.has(hash));
  return { series: input.series.map(withSeed), seeds: seeds.length <= FEW_SEEDS ? seeds : seeds.filter(opensOne) };
}
