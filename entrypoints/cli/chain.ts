import { earlierRounds, PUBLISHED_CHAINS, type WalkResult, walkChain } from '../../core/schemes/chains';
import type { Scheme } from '../../core/schemes/scheme';
import { describeChainRounds, describeWalk, describeWalking } from '../../core/ui/cli/deals';
import { USAGE_ERRORS } from '../../core/ui/cli/help';
import { loadRecipes } from './input';
import { jsonLine, progress, STATUSES, UsageError, write } from './output';
import { schemeNamed } from './schemes';

interface ChainOptions {
  scheme: string;
  salt?: string;
  end?: string;
  links?: number;
  rounds: number;
  walk: boolean;
  recipe?: string[];
  json?: boolean;
}

function walk(scheme: Scheme, seed: string, end: string | undefined, links: number | undefined): WalkResult {
  const steps = walkChain(scheme, seed, { end, links });
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) {
      progress.clear();
      return step.value;
    }
    const walked = step.value;
    progress.show(() => describeWalking(walked));
  }
}

export async function chain(seed: string, options: ChainOptions): Promise<void> {
  const recipes = await loadRecipes(options.recipe);
  const scheme = schemeNamed(options.scheme, recipes);
  if (!scheme.commitment.chained || scheme.usesClientSeed) throw new UsageError(USAGE_ERRORS.notChain(scheme.id));
  const { salt } = options;
  const published = PUBLISHED_CHAINS[scheme.id] ?? recipes.find(({ id }) => id === scheme.id)?.published;
  const end = options.end ?? published?.end;
  const outcome = scheme.dealer(seed).deal('', 0, salt === undefined ? {} : { params: { salt } });
  if (outcome === undefined) throw new UsageError(USAGE_ERRORS.needs('--salt'));

  const rounds = [{ back: 0, seed, outcome }, ...earlierRounds(scheme, seed, salt, options.rounds)];
  if (!options.json) await write(describeChainRounds(rounds));
  const result = options.walk ? walk(scheme, seed, end, options.links) : undefined;
  const status = result?.status === 'refused' ? 'no-end' : result?.status;
  const links = result && 'links' in result ? result.links : undefined;
  if (status && status !== 'reached') process.exitCode = STATUSES.incomplete;
  if (options.json) await write(jsonLine({ scheme: scheme.id, rounds, walk: status && { status, links, end } }));
  else if (status) await write(describeWalk(status, links ?? 0, end));
}
