import { Croupier } from '../croupier';
import { Dealer } from '../dealer';
import { RummyDealer } from '../rummy-dealer';
import { RIGGED_DEALS } from './rigged-deals';
import { RIGGED_RUMMY } from './rigged-rummy';
import { RIGGED_SEEDS } from './rigged-seeds';
import { RIGGED_WHEELS } from './rigged-wheels';
import { TWIN_DEALERS, TWIN_WHEELS } from './twins';

const honest = (House) => ({
  honest: { title: 'Honest', story: 'The house commits first, uses your seed, and reveals its own afterwards.', House },
});

const listed = (game: string, kind: string, modes) =>
  Object.entries(modes).map(([id, mode]) => ({ id, game, kind, sendsSeed: 'after-hash', ...mode }));

/** Every way in which the house can behave. `sendsSeed` says when the page sends the player's client seed. */
export const MODES = [
  ...listed('rummy', 'honest', honest(RummyDealer)),
  ...listed('rummy', 'rigged', RIGGED_RUMMY),
  ...listed('cards', 'honest', honest(Dealer)),
  ...listed('cards', 'rigged', { ...RIGGED_SEEDS, ...RIGGED_DEALS }),
  ...listed('cards', 'twin', TWIN_DEALERS),
  ...listed('roulette', 'honest', honest(Croupier)),
  ...listed('roulette', 'rigged', RIGGED_WHEELS),
  ...listed('roulette', 'twin', TWIN_WHEELS),
];

export const findMode = (game: string, id: string) => MODES.find((mode) => mode.game === game && mode.id === id);
