import type { Intent, StatedRound, Statement } from '../../model/reading';
import type { Observation, Profile } from '../profile';
import { followMoves, type Move, moveIn } from './blackjack';
import { hundredths } from './outcomes';
import { at, chosenSeed, count, type Fields, fields, followPairs, hash, id, pathOf, text, unwrap } from './wire';

const API = /\/api\/v1\/(?:fast-games|originals)\//;

function blackjackMove(path: string): Move | undefined {
  if (!path.includes('/blackjack-game/')) return undefined;
  return path.endsWith('/place-bet') ? 'deal' : moveIn(path);
}

function intent(observation: Observation): Intent | undefined {
  const path = pathOf(observation);
  if (!API.test(path)) return undefined;
  if (path.endsWith('/provably-fair/rotate')) return 'rotate';
  if (path.endsWith('/place-bet')) return 'bet';
  return observation.method === 'POST' ? 'play' : 'query';
}

/** Any game but blackjack. All of them share the pair, so each uses up a nonce. */
function otherRound(path: string, round: Fields): StatedRound {
  const outcome = path.includes('/dice/') ? hundredths(at(round, 'wagers', '0', 'outcome', 'roll')) : undefined;
  return outcome ? { scheme: 'liqd/dice', outcome, doubt: 'reading' } : {};
}

export const liqd: Profile = {
  operator: 'liqd',
  filter: API,
  open() {
    const statePair = followPairs();
    const moves = followMoves();

    function blackjackRound(roundId: string, move: Move, round: Fields): StatedRound {
      const bets = [round.mainBet, round.splitBet].filter(Boolean);
      const hands = bets.map((bet) => at(bet, 'playerHand'));
      const inPlay = bets.some((bet) => at(bet, 'result') === 'pending');
      return {
        scheme: 'liqd/blackjack',
        ...moves.answered(roundId, move, { hands, dealer: round.dealerHand, inPlay }),
      };
    }

    return {
      intent,
      read(observation): Statement[] | undefined {
        const asks = intent(observation);
        if (!asks) return undefined;
        const path = pathOf(observation);
        const move = blackjackMove(path);
        if (observation.direction === 'sent') {
          if (move) moves.sent();
          if (asks === 'rotate') return chosenSeed(at(observation.body, 'clientSeed'));
          // A bet repeats the pair's client seed, which is no new choice by the player.
          return move ? [] : undefined;
        }
        const data = unwrap(observation.body);
        const commitment = hash(data.activeServerSeedHash);
        if (commitment) {
          const nextCommitment = hash(data.nextServerSeedHash);
          const pair = { commitment, nextCommitment, counter: count(data.nonce), clientSeed: text(data.clientSeed) };
          return statePair(pair, data.revealedServerSeed);
        }
        const round = fields(data.round ?? data);
        const [roundId, nonce] = [id(round.id ?? round.roundId), count(round.nonce)];
        if (!roundId) return undefined;
        // Without a move it is a hand fetched again, whose cards the reply to the next move repeats.
        if (round.mainBet) return move ? [{ rounds: [{ nonce, ...blackjackRound(roundId, move, round) }] }] : [];
        if (asks === 'query' || nonce === undefined || !data.provablyFair) return undefined;
        const rounds = [{ id: roundId, nonce, ...otherRound(path, round) }];
        return [{ commitment: hash(at(data, 'provablyFair', 'serverSeedHash')), rounds }];
      },
    };
  },
};
