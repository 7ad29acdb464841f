import { createHash, createHmac } from 'node:crypto';
import { ACCOUNT } from './casino';
import { drawPoker, RANKS, rankOf, sha256 } from './rules';

const UNSORTED = `AS 4H 7C 10D 2S KC 5H 8C JD 3S 6H QD 9C AH 4C 7D 10S 2H KD 5C 8D JS 3H 6C QS 9D
AC 4D 7S 10H 2C KS 5D 8S JH 3C 6D QH 9S AD 4S 7H 10C 2D KH 5S 8H JC 3D 6S QC 9H`.split(/\s/);

const codes = (cards) => cards.map((card) => 16 * (10 + 'SHCD'.indexOf(card.at(-1))) + RANKS.indexOf(rankOf(card)) + 1);

/** BC.Game's record of a hand of video poker in which the second and fifth cards were held. */
export function bcGameRecord(serverSeed, nonce, { rigged = false, clientSeed = 'my seed' } = {}) {
  const mixed = createHmac('sha256', serverSeed).update(`${clientSeed}:${nonce}`).digest('hex');
  const key = createHash('sha512').update(mixed).digest('hex');
  const labelled = UNSORTED.map((card, place) => [key.slice(place) + key.slice(0, place), card]);
  const deck = labelled.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, card]) => card);
  if (rigged) deck[5] = deck[20];
  const held = [deck[1], deck[4]];
  const gv = { initialHard: codes(deck.slice(0, 10)), playerHard: codes(drawPoker(deck, held)), holdHard: codes(held) };
  const seedHistory = { serverSeed, serverSeedHash: sha256(serverSeed), clientSeed };
  return { data: { gameUnique: 'video-poker', betLog: { nonce, gv, user: ACCOUNT }, seedHistory } };
}

export function stakeCrashRecord(hash, salt) {
  const word = createHmac('sha256', hash).update(salt).digest().readUInt32BE(0);
  const crashpoint = Math.max(1, (0.99 * 2 ** 32) / (word + 1));
  return { data: { crashGame: { crashpoint, seed: { seed: salt }, hash: { hash, number: 5000 } } } };
}

/** Stake's archive of the bets that a `Stake` has taken. */
export function stakeArchive({ bets }) {
  const capital = (name) => name[0].toUpperCase() + name.slice(1);
  return bets.map(({ game, clientSeed, hash, nonce, state }) => {
    const { mines, rounds, ...open } = state;
    const kept = game === 'hilo' ? state : { ...open, _mines: mines, _rounds: rounds };
    const gameType = capital(game).replace(/(?<=.)[A-Z]/g, ' $&');
    return {
      data: { gameType, clientSeed, serverSeedHash: hash, nonce, [`state${capital(game)}`]: kept, user: ACCOUNT },
    };
  });
}
