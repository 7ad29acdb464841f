import { RANKS } from '../../model/cards';
import type { StatedRound, Statement } from '../../model/reading';
import type { Profile } from '../profile';
import { baccarat, videoPoker } from './outcomes';
import { at, count, type Fields, fields, hash, items, revealed, text, unwrap } from './wire';

/** A code is 16 × suit + rank, with suits from 10 and ranks from 1. */
function decode(codes: unknown): (string | undefined)[] {
  return items(codes).map((item) => {
    const code = count(item) ?? 0;
    const [rank, suit] = [RANKS[(code % 16) - 1], 'SHCD'[(code >> 4) - 10]];
    return rank && suit && rank + suit;
  });
}

function readGame(game: string, values: Fields): StatedRound {
  if (game === 'video-poker') {
    // The initial list goes on to the five cards that could be drawn.
    const initial = decode(values.initialHard);
    const held = values.holdHard ? decode(values.holdHard) : undefined;
    return {
      scheme: 'bcgame/videopoker',
      ...videoPoker(initial.slice(0, 5), decode(values.playerHard), held, initial.slice(5)),
    };
  }
  if (!values.bankers) return {};
  return { scheme: 'bcgame/baccarat', ...baccarat(decode(values.players), decode(values.bankers)) };
}

/** One bet's record, as the site sends it when the bet is opened. */
export function readBetRecord(body: unknown): Statement | undefined {
  const data = unwrap(body);
  const { gameUnique, betLog, seedHistory } = { ...data, ...fields(data.gameData) };
  const seeds = fields(seedHistory);
  const commitment = hash(seeds.serverSeedHash);
  if (typeof gameUnique !== 'string' || !betLog || !commitment) return undefined;
  const round = { nonce: count(at(betLog, 'nonce')), ...readGame(gameUnique, fields(at(betLog, 'gv'))) };
  const serverSeed = revealed(seeds.serverSeed);
  return { commitment, clientSeed: text(seeds.clientSeed), serverSeed, rounds: [round], recap: true };
}

/** Play itself runs over binary frames, so a bet is known only from its record. */
export const bcgame: Profile = {
  operator: 'bcgame',
  filter: /"gameUnique"/,
  open: () => ({
    read({ direction, body }): Statement[] | undefined {
      const record = direction === 'received' ? readBetRecord(body) : undefined;
      return record && [record];
    },
  }),
};
