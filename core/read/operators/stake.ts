import type { Intent, Request, Statement } from '../../model/reading';
import type { Observation, Profile } from '../profile';
import { Recent } from '../recent';
import { gameName, STAKE_GAMES, stakeCrash, stakeRound } from './stake-games';
import {
  at,
  chosenSeed,
  count,
  type Fields,
  fields,
  hash,
  id,
  mutationOf,
  operationOf,
  pathOf,
  reveal,
  text,
  unwrap,
} from './wire';

const API = /\/_api\/(?:graphql|casino\/)/;
const BET_FEED = /houseBet(?:s|List)$/i;
/** Names a move in a game that uses the seed pair: `diceRoll`, `minesCashout`, but not `sportBet`. */
const MOVE = /^(?!active|multiplayer|sport|crash|slide)(\w+?)(?:Bet|Roll|Spin|Autobet|Next|Cashout|Bonus)$/;

/** A GraphQL request holds its arguments in `variables`; the newer endpoints take them as they are. */
const argument = (body: unknown, name: string): unknown => at(at(body, 'variables') ?? body, name);

function intentOf(body: unknown, path: string): Intent {
  if (text(argument(body, 'seed')) !== undefined) return 'rotate';
  const name = mutationOf(body);
  const move = MOVE.test(name) ? name : path;
  if (/(?:bet|roll|spin|bonus)$/i.test(move) && !/active/i.test(move)) return 'bet';
  return /(?:next|cashout)$/i.test(move) ? 'play' : 'query';
}

function terms(observation: Observation): Request['terms'] {
  const { body } = observation;
  const game = gameName(MOVE.exec(mutationOf(body))?.[1] ?? pathOf(observation).split('/').at(-2));
  const settings = {
    mines: count(argument(body, 'minesCount')),
    rows: count(argument(body, 'rows')),
    segments: count(argument(body, 'segments')),
  };
  const params = Object.fromEntries(
    Object.entries(settings).filter((entry): entry is [string, number] => entry[1] !== undefined),
  );
  return Object.hasOwn(STAKE_GAMES, game) ? { scheme: `stake/${game}`, params } : undefined;
}

function seedPairs(user: Fields): Statement[] {
  const active = fields(user.activeServerSeed);
  const commitment = hash(active.seedHash);
  const previous = fields(user.previousServerSeed);
  const past = reveal(previous.seed, { gameId: id(previous.id), commitment: hash(previous.seedHash) });
  if (!commitment) return past;
  const clientSeed = text(at(user, 'activeClientSeed', 'seed'));
  const nextCommitment = hash(active.nextSeedHash);
  return [...past, { gameId: id(active.id), commitment, nextCommitment, counter: count(active.nonce), clientSeed }];
}

/** A bet's page can be anyone's. It is the user's when its hash was the user's own pair's. */
function betDetails(bet: Fields, ownHashes: ReadonlyMap<unknown, true>): Statement[] {
  const commitment = hash(at(bet, 'serverSeed', 'seedHash'));
  const seed = at(bet, 'serverSeed', 'seed');
  if (!commitment || !ownHashes.has(commitment)) return reveal(seed, { commitment, foreign: true });
  const round = { ...stakeRound(bet.game, bet), clientSeed: text(at(bet, 'clientSeed', 'seed')) };
  return [{ commitment, rounds: [round], recap: true }, ...reveal(seed, { commitment })];
}

export const stake: Profile = {
  operator: 'stake',
  filter: /\/_api\/(?:graphql|casino\/)|ouseBets"|"crashGame"/,
  open() {
    const ownHashes = new Recent<unknown, true>(1000);
    // Other sites have an /_api/graphql too, so requests to it are read only once something of Stake's has been seen.
    let recognised = false;

    function intent(observation: Observation): Intent | undefined {
      const path = pathOf(observation);
      if (!API.test(path)) return undefined;
      const asks = intentOf(observation.body, path);
      recognised ||= /rotateSeedPair|serverSeedByHash/i.test(operationOf(observation.body));
      return recognised || asks === 'bet' || asks === 'play' ? asks : undefined;
    }

    function readField(key: string, value: Fields, { request }: Observation): Statement[] | undefined {
      if (key === 'user' || key === 'rotateSeedPair') {
        const pairs = seedPairs(fields(at(value, 'clientSeed', 'user') ?? value.clientSeed ?? value));
        for (const { commitment } of pairs) ownHashes.set(commitment, true);
        return pairs.length > 0 || Object.keys(value).some((name) => BET_FEED.test(name)) ? pairs : undefined;
      }
      if (key === 'serverSeedByHash') {
        const commitment = hash(value.seedHash) ?? hash(argument(request?.body, 'hash'));
        return reveal(value.seed, { gameId: id(value.id), commitment });
      }
      if (key === 'bet' && at(value, 'bet', 'serverSeed')) return betDetails(fields(value.bet), ownHashes);
      if (key === 'crashGame') return [stakeCrash(value) ?? []].flat();
      if (BET_FEED.test(key) || key.startsWith('activeCasinoBet')) return [];
      const game = MOVE.exec(key)?.[1];
      if (!game || !id(value.id) || !(value.state || value.game)) return undefined;
      return [{ rounds: [stakeRound(game, value, argument(request?.body, 'held'))] }];
    }

    return {
      intent,
      terms,
      read(observation): Statement[] | undefined {
        const entries = Object.entries(unwrap(observation.body));
        // Whatever is pushed is a stranger's bet, a repeat of the user's, or a round of crash that the user only watches.
        if (observation.transport !== 'http')
          return entries.some(([key]) => BET_FEED.test(key) || key === 'crashGame') ? [] : undefined;
        if (!API.test(pathOf(observation))) return undefined;
        if (observation.direction === 'sent') {
          if (intent(observation) === 'rotate') return chosenSeed(argument(observation.body, 'seed'));
          // A hash in a request is one that the user looks up, never a promise by the site.
          return recognised ? [] : undefined;
        }
        const known = entries.map(([key, value]) => readField(key, fields(value), observation));
        if (!known.some(Boolean)) return undefined;
        recognised = true;
        return known.flatMap((statements) => statements ?? []);
      },
    };
  },
};
