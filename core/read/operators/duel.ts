import type { Intent, StatedRound, Statement } from '../../model/reading';
import type { Observation, Profile } from '../profile';
import { Recent } from '../recent';
import { followMoves, type Move, moveIn } from './blackjack';
import { hundredths, videoPoker } from './outcomes';
import { at, chosenSeed, count, type Fields, fields, hash, id, items, pathOf, reveal, text, unwrap } from './wire';

const ROTATE = '/api/v2/client-seed/rotate';
const OPENS_GAME = /\/api\/v2\/(?:blackjack|video-?poker|[\w-]+\/(?:bet|start))$/;
const CONTINUES_GAME = /\/api\/v2\/(?:blackjack|video-?poker)\/./;

function blackjackMove(path: string): Move | undefined {
  if (!path.includes('/blackjack')) return undefined;
  return OPENS_GAME.test(path) ? 'deal' : moveIn(path);
}

export const duel: Profile = {
  operator: 'duel',
  filter: /\/api\/v2\//,
  open() {
    const moves = followMoves();
    /** The hash that each bet named, by its transaction, whose page later gives the seed and may name no hash. */
    const hashes = new Recent<unknown, string>(1000);
    // Many sites have an /api/v2, so what merely might be Duel's is silenced only once Duel's own field names have been seen.
    let recognised = false;

    function intent(observation: Observation): Intent | undefined {
      const path = pathOf(observation);
      if (path.endsWith(ROTATE)) return 'rotate';
      if (observation.method !== 'POST') return recognised ? 'query' : undefined;
      if (OPENS_GAME.test(path)) return 'bet';
      return CONTINUES_GAME.test(path) ? 'play' : undefined;
    }

    function readRound(path: string, bet: Fields, asked: unknown): StatedRound | undefined {
      const table = fields(bet.blackjack);
      const [betId, move] = [id(bet.id), blackjackMove(path)];
      if (betId && move && table.available_actions && table.player) {
        const hands = items(at(table, 'player', 'hands')).map((hand) => at(hand, 'cards'));
        const dealer = at(table, 'dealer', 'hands', '0', 'cards');
        const inPlay = items(table.available_actions).length > 0;
        return { scheme: 'duel/blackjack', ...moves.answered(`blackjack ${betId}`, move, { hands, dealer, inPlay }) };
      }
      if (id(bet.hand_id) && bet.initial_cards && (recognised || /video-?poker/.test(path))) {
        const hand = videoPoker(bet.initial_cards, bet.final_cards, at(asked, 'held_cards') ?? bet.held_cards);
        return { id: `videopoker ${bet.hand_id}`, scheme: 'duel/videopoker', ...hand };
      }
      if (!recognised || !betId || !bet.server_seed_hashed || count(bet.nonce) === undefined) return undefined;
      // Each game numbers its own rounds.
      const game = path.split('/api/v2/')[1]?.split('/')[0];
      const outcome = game === 'dice' ? hundredths((count(bet.result) ?? Number.NaN) / 100) : undefined;
      return { id: `${game} ${betId}`, ...(outcome && { scheme: 'duel/dice', outcome, doubt: 'reading' }) };
    }

    return {
      intent,
      read(observation): Statement[] | undefined {
        const path = pathOf(observation);
        if (!path.includes('/api/v2/')) return undefined;
        if (observation.direction === 'sent') {
          if (observation.method === 'POST' && blackjackMove(path)) moves.sent();
          const clientSeed = at(observation.body, 'client_seed');
          return clientSeed && path.endsWith(ROTATE) ? chosenSeed(clientSeed) : undefined;
        }
        const data = unwrap(observation.body);
        const bet = fields(data.blackjackNext ?? data.round ?? data);
        const commitment = hash(bet.server_seed_hashed);
        const clientSeed = text(bet.client_seed);
        recognised ||=
          commitment !== undefined && Boolean(bet.next_server_seed_hash ?? bet.blackjack ?? bet.effective_edge);
        if (path.includes('/user/transactions')) {
          const names = { commitment: commitment ?? hashes.get(path.split('/').pop()) };
          return recognised || hash(bet.server_seed) ? reveal(bet.server_seed, names) : undefined;
        }
        if (commitment && path.includes('/client-seed')) {
          const counter = count(bet.nonce) ?? (path.endsWith(ROTATE) ? 0 : undefined);
          return [{ commitment, nextCommitment: hash(bet.next_server_seed_hash), counter, clientSeed }];
        }
        // A hand fetched again after a reload: the reply to the next move repeats its cards.
        if (observation.method !== 'POST') return recognised && (bet.blackjack || bet.hand_id) ? [] : undefined;
        if (commitment) hashes.set(id(bet.transaction_id), commitment);
        const round = readRound(path, bet, observation.request?.body);
        return round && [{ commitment, clientSeed, rounds: [{ ...round, nonce: count(bet.nonce) }] }];
      },
    };
  },
};
