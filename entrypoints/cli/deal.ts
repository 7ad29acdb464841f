import { Params } from '../../core/model/values';
import { parameterFromText } from '../../core/read/files/text-values';
import { dailySeeds, parseDaily } from '../../core/schemes/daily';
import { describeDeal, describeGuess, describeSeeds } from '../../core/ui/cli/deals';
import { USAGE_ERRORS } from '../../core/ui/cli/help';
import { loadRecipes } from './input';
import { jsonLine, UsageError, write } from './output';
import { schemeNamed } from './schemes';

interface DealOptions {
  scheme?: string;
  serverSeed?: string;
  clientSeed?: string;
  nonce?: number;
  count: number;
  param?: string[];
  daily?: string;
  game?: string;
  recipe?: string[];
  working?: boolean;
  json?: boolean;
}

function paramsOf(pairs: readonly string[] | undefined): Params | undefined {
  if (!pairs) return undefined;
  const entries = pairs.map((pair) => {
    const [, name, value] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
    if (!name || value === undefined) throw new UsageError(`--param: ${USAGE_ERRORS.param}`);
    return [name, parameterFromText(name, value)];
  });
  const { data } = Params.safeParse(Object.fromEntries(entries));
  if (!data) throw new UsageError(`--param: ${USAGE_ERRORS.param}`);
  return data;
}

function seedsOf(options: DealOptions): { serverSeed: string; clientSeed?: string; scheme?: string } {
  const { daily, game, serverSeed, clientSeed, scheme } = options;
  if (daily !== undefined) {
    if (!game) throw new UsageError(USAGE_ERRORS.needs('--game'));
    const seeds = dailySeeds(daily, game.toLowerCase());
    if (parseDaily(seeds.serverSeed)?.date !== daily) throw new UsageError(USAGE_ERRORS.date);
    return seeds;
  }
  if (serverSeed === undefined) throw new UsageError(USAGE_ERRORS.needs('--server-seed, or --daily and --game'));
  return { serverSeed, clientSeed, scheme: scheme ?? parseDaily(serverSeed)?.scheme };
}

export async function deal(options: DealOptions): Promise<void> {
  const recipes = await loadRecipes(options.recipe);
  const { serverSeed, clientSeed, scheme: id } = seedsOf(options);
  const scheme = schemeNamed(id ?? recipes[0]?.id ?? 'suited/shuffle-v2', recipes);
  if (scheme.usesClientSeed && clientSeed === undefined) throw new UsageError(USAGE_ERRORS.needs('--client-seed'));

  const round = { params: paramsOf(options.param) };
  const [variant] = scheme.variants(round);
  const dealer = scheme.dealer(serverSeed);
  const commitment = scheme.commitment.chained ? undefined : scheme.commitment.commit(serverSeed);
  const first = options.nonce ?? scheme.firstNonce ?? 0;

  for (let nonce = first; nonce < first + (scheme.usesNonce ? options.count : 1); nonce++) {
    const outcome = dealer.deal(clientSeed ?? '', nonce, round, variant);
    if (outcome === undefined)
      throw new UsageError(
        USAGE_ERRORS.noResult(
          scheme.id,
          scheme.params.map(({ name }) => name),
        ),
      );
    const shown = scheme.usesNonce ? nonce : undefined;
    if (options.json) {
      await write(
        jsonLine({ scheme: scheme.id, serverSeed, commitment, clientSeed, nonce: shown, ...round, outcome, variant }),
      );
      continue;
    }
    if (nonce === first) {
      await write(
        describeSeeds({
          Scheme: scheme.id,
          Commitment: commitment,
          'Server seed': serverSeed,
          'Client seed': clientSeed,
        }),
      );
    }
    await write(
      describeDeal(shown, outcome, options.working ? dealer.working(clientSeed ?? '', nonce, round, variant) : []),
    );
  }
  if (variant !== undefined) process.stderr.write(`${describeGuess(scheme.id, variant)}\n`);
}
