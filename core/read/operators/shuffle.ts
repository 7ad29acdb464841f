import type { Intent, StatedRound, Statement } from '../../model/reading';
import type { Profile } from '../profile';
import { hundredths } from './outcomes';
import {
  at,
  chosenSeed,
  count,
  type Fields,
  fields,
  hash,
  id,
  items,
  mutationOf,
  operationOf,
  reveal,
  text,
  unwrap,
} from './wire';

const OWN_WORDS = /currentGameSeeds|gameSeedChangeAndReveal|ChangeGameSeed|shuffleOriginalActions/;
const BET = /(?:Play|Start|Bet|Auto)$/;
const MOVE = /^(?!my|get|\w*active)\w+(?:Play|Start|Bet|Auto|Next|Cashout)$/i;

function seedPairs(seeds: readonly Fields[]): Statement[] {
  const withStatus = (status: string): Fields => fields(seeds.find((seed) => seed.status === status && !seed.seed));
  const active = withStatus('ACTIVE');
  const commitment = hash(active.hashedSeed);
  const past = seeds.flatMap(({ seed, hashedSeed }) => reveal(seed, { commitment: hash(hashedSeed) }));
  if (!commitment) return past;
  const nextCommitment = hash(withStatus('NEXT').hashedSeed);
  return [
    ...past,
    { commitment, nextCommitment, counter: count(active.currentNonce), clientSeed: text(active.clientSeed) },
  ];
}

/** Only the dice mapping has been seen, and it is believed to be Stake's. Other games just use up a nonce. */
function round(bet: Fields): StatedRound {
  const outcome = hundredths(at(bet, 'shuffleOriginalActions', '0', 'action', 'dice', 'resultValue'));
  const named = { id: id(bet.id), nonce: count(bet.gameSeedNonce) };
  return outcome ? { ...named, scheme: 'stake/dice', outcome, doubt: 'scheme' } : named;
}

/** A bet's page can be anyone's, and marks that player's seed as active. */
function seedsOfBet(bet: unknown): Statement[] {
  return Object.values(fields(bet)).flatMap((part) =>
    reveal(at(part, 'seed'), { commitment: hash(at(part, 'hashedSeed')), foreign: true }),
  );
}

export const shuffle: Profile = {
  operator: 'shuffle',
  filter: /graphql|GameSeed|shuffleOriginalActions/,
  open() {
    // Its requests look like any GraphQL site's, so they are read only once a word of Shuffle's own has been seen.
    let recognised = false;

    function intent({ body }: { body: unknown }): Intent | undefined {
      const operation = operationOf(body);
      recognised ||= OWN_WORDS.test(operation);
      if (!recognised) return undefined;
      if (/gameSeedChange|ChangeGameSeed/i.test(operation) || at(body, 'variables', 'clientSeed')) return 'rotate';
      const name = mutationOf(body);
      if (!MOVE.test(name)) return 'query';
      return BET.test(name) ? 'bet' : 'play';
    }

    return {
      intent,
      read(observation): Statement[] | undefined {
        if (observation.direction === 'sent') {
          const variables = fields(at(observation.body, 'variables'));
          const rotates = intent(observation) === 'rotate';
          return rotates ? chosenSeed(variables.clientSeed ?? variables.newClientSeed) : undefined;
        }
        const data = unwrap(observation.body);
        const seeds = items(data.currentGameSeeds ?? data.gameSeedChangeAndReveal).map(fields);
        const pairs = seedPairs(seeds);
        const [key = '', bet] = Object.entries(data).find(([, value]) => at(value, 'shuffleOriginalActions')) ?? [];
        recognised ||= pairs.length > 0 || bet !== undefined;
        if (pairs.length > 0) return pairs;
        if (observation.request && MOVE.test(key) && id(at(bet, 'id'))) return [{ rounds: [round(fields(bet))] }];
        const isBetPage = Object.values(fields(data.bet)).some((part) => at(part, 'hashedSeed') && at(part, 'status'));
        return bet || isBetPage || (recognised && data.bet) ? seedsOfBet(data.bet) : undefined;
      },
    };
  },
};
