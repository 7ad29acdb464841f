import type { Intent, StatedRound, Statement } from '../../model/reading';
import type { Observation, Profile } from '../profile';
import { baccarat, counts, hundredths } from './outcomes';
import {
  at,
  chosenSeed,
  count,
  type Fields,
  fields,
  followPairs,
  hash,
  id,
  pathOf,
  reveal,
  text,
  unwrap,
} from './wire';

const HISTORY_DEPTH = 4;

const GAMES: Readonly<Record<string, (game: Fields) => StatedRound>> = {
  baccarat: ({ player, banker, fairness }) => ({
    scheme: 'housebets/baccarat',
    ...baccarat(at(player, 'cards'), at(banker, 'cards')),
    // Only this version's rule is known.
    doubt: at(fairness, 'version') === 'shoe8' ? undefined : 'reading',
  }),
  keno2: ({ balls }) => ({ scheme: 'housebets/keno', outcome: counts(balls), doubt: 'reading' }),
  limbo: ({ outcome }) => ({ scheme: 'housebets/limbo', outcome: hundredths(outcome, 1), doubt: 'reading' }),
};

const gameType = (value: unknown): string | undefined => text(value)?.toLowerCase() || undefined;

/** Some games keep a round's seeds under `fairness`, and others under a second `game`. */
function readRound(bet: Fields, game = ''): Statement | undefined {
  const seeds = fields(bet.fairness ?? bet.game);
  const commitment = hash(seeds.hashedServerSeed ?? seeds.hashedSeed);
  const roundId = id(bet.roundId ?? seeds.roundId);
  if (!commitment || !roundId) return undefined;
  const result = Object.hasOwn(GAMES, game) ? GAMES[game]?.(bet) : undefined;
  const round: StatedRound = {
    id: roundId,
    nonce: count(seeds.nonce),
    open: bet.active === true || undefined,
    ...result,
  };
  return { game: game || undefined, commitment, clientSeed: text(seeds.clientSeed), rounds: [round] };
}

/** Past rounds, wherever the reply keeps them. A seed goes apart, so a stranger's round never starts a series. */
function readHistory(value: unknown, game: string | undefined, depth = HISTORY_DEPTH): Statement[] {
  const bet = fields(value);
  const past = readRound(bet, gameType(bet.gameType) ?? game ?? (bet.banker ? 'baccarat' : undefined));
  if (!past) return depth > 0 ? Object.values(bet).flatMap((inner) => readHistory(inner, game, depth - 1)) : [];
  const seed = reveal(at(bet, 'fairness', 'serverSeed'), { commitment: past.commitment });
  // A summary without the result would only blank the round that it repeats.
  const rounds = past.rounds?.filter(({ outcome }) => outcome !== undefined);
  return [{ ...past, rounds, recap: true }, ...seed];
}

function intent(observation: Observation): Intent | undefined {
  const path = pathOf(observation);
  if (!path.includes('/housegames/')) return undefined;
  if (path.endsWith('/change_seed')) return 'rotate';
  if (observation.method !== 'POST') return 'query';
  return /\/(?:bet|start)$/.test(path) ? 'bet' : 'play';
}

export const housebets: Profile = {
  operator: 'housebets',
  filter: /\/housegames\//,
  open() {
    const statePair = followPairs();
    return {
      intent,
      read(observation): Statement[] | undefined {
        const asks = intent(observation);
        if (!asks) return undefined;
        const { body, url, request } = observation;
        const named = gameType(at(request?.body ?? body, 'gameType') ?? /[?&]gameType=(\w+)/.exec(url)?.[1]);
        if (observation.direction === 'sent') {
          return asks === 'rotate' ? chosenSeed(at(body, 'clientSeed'), named) : undefined;
        }
        const data = unwrap(body);
        const seed = fields(data.seed);
        const commitment = hash(seed.hashedServerSeed);
        if (commitment) {
          const nextCommitment = hash(seed.hashedNextServerSeed);
          const pair = { commitment, nextCommitment, counter: count(seed.nonce), clientSeed: text(seed.clientSeed) };
          return statePair({ game: named, ...pair }, data.oldServerSeed);
        }
        const game = named ?? /\/housegames\/(\w+)\//.exec(url)?.[1];
        const played = asks !== 'query' && !/history/i.test(url) && readRound(fields(data.game), game);
        if (played) return [played];
        const history = readHistory(data, game);
        return history.length > 0 ? history : undefined;
      },
    };
  },
};
