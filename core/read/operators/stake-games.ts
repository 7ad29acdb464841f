import type { StatedRound, Statement } from '../../model/reading';
import type { Params } from '../../model/values';
import { blackjack } from './blackjack';
import { baccarat, cards, counts, hundredths, videoPoker } from './outcomes';
import { at, count, each, type Fields, fields, hash, id, items, text } from './wire';

type Game = (state: Fields, inPlay: boolean, held: unknown) => StatedRound;

/** A result means nothing without its setting, so both are stated or neither. */
function withSetting(name: string, setting: Params[string] | undefined, round: StatedRound): StatedRound {
  return setting === undefined ? {} : { ...round, params: { [name]: setting } };
}

const bucket = (path: unknown): number | undefined =>
  each(path, (turn) => (turn === 'L' ? 0 : turn === 'R' ? 1 : count(turn)))?.filter(Boolean).length;

/** By the name in a scheme's id. */
export const STAKE_GAMES: Readonly<Record<string, Game>> = {
  dice: ({ result }) => ({ outcome: hundredths(result) }),
  limbo: ({ result }) => ({ outcome: hundredths(result, 1) }),
  roulette: ({ result }) => ({ outcome: count(result) }),
  wheel: ({ result, segments }) => withSetting('segments', count(segments), { outcome: count(result) }),
  plinko: ({ rows, path }) => withSetting('rows', count(rows), { outcome: bucket(path) }),
  mines: ({ minesCount, mines }) => withSetting('mines', count(minesCount), { outcome: counts(mines) }),
  keno: ({ drawnNumbers }) => ({ outcome: counts(drawnNumbers)?.map((number) => number + 1) }),
  // The gem that the calculator draws in pink also goes by `orange`.
  diamonds: ({ hand }) => ({ outcome: each(hand, (gem) => text(gem)?.toLowerCase().replace('orange', 'pink')) }),
  videopoker: ({ initialHand, playerHand }, inPlay, held) =>
    inPlay ? videoPoker(cards(initialHand) ?? playerHand, []) : videoPoker(initialHand, playerHand, held),
  blackjack: ({ player, dealer }, inPlay) =>
    blackjack({ hands: items(player).map((hand) => at(hand, 'cards')), dealer: at(dealer, '0', 'cards'), inPlay }),
  baccarat: ({ playerCards, bankerCards }) => baccarat(playerCards, bankerCards),
  hilo: ({ rounds }) => ({ outcome: cards(items(rounds).map((round) => at(round, 'card'))), doubt: 'reading' }),
  dragontower: ({ difficulty, rounds }) =>
    withSetting('difficulty', text(difficulty), { outcome: each(rounds, counts), doubt: 'reading' }),
};

/** `videoPoker`, `video-poker` and `Video Poker` are one game. */
export const gameName = (name: unknown): string => (text(name) ?? '').toLowerCase().replace(/[^a-z]/g, '');

/** A game that we cannot read is still a round, for it uses up a nonce. */
export function stakeRound(name: unknown, bet: Fields, held?: unknown): StatedRound {
  const game = gameName(name);
  const inPlay = bet.active === true;
  const round: StatedRound = { id: id(bet.id), nonce: count(bet.nonce), open: inPlay || undefined };
  if (!Object.hasOwn(STAKE_GAMES, game)) return round;
  return { ...round, scheme: `stake/${game}`, ...STAKE_GAMES[game]?.(fields(bet.state), inPlay, held) };
}

/** A past round of crash. It names no commitment: the round's hash leads to the chain's published end. */
export function stakeCrash(game: unknown): Statement | undefined {
  const serverSeed = hash(at(game, 'hash', 'hash'));
  const salt = text(at(game, 'seed', 'seed'));
  const outcome = hundredths(at(game, 'crashpoint'), 1);
  if (!serverSeed || !salt || !outcome) return undefined;
  const scheme = 'stake/crash';
  return { game: 'crash', scheme, serverSeed, rounds: [{ scheme, params: { salt }, outcome }], recap: true };
}
