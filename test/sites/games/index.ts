import { blackjack } from './blackjack';
import { canasta } from './canasta';
import { crazyEights } from './crazy-eights';
import { cribbage } from './cribbage';
import { euchre } from './euchre';
import { freecell } from './freecell';
import { hearts } from './hearts';
import { holdem } from './holdem';
import { klondike } from './klondike';
import { dice, wheel } from './numbers';
import { rummy } from './rummy';
import { spades } from './spades';
import { spider } from './spider';
import { videoPoker } from './video-poker';
import { wholeDeck } from './whole-deck';

export const GAMES = {
  wheel,
  dice,
  'whole-deck': wholeDeck,
  klondike,
  freecell,
  spider,
  rummy,
  'crazy-eights': crazyEights,
  hearts,
  spades,
  euchre,
  cribbage,
  canasta,
  holdem,
  blackjack,
  'video-poker': videoPoker,
};

export const ALL_GAMES = Object.keys(GAMES);
export const CARD_GAMES = ALL_GAMES.filter((name) => GAMES[name].play);
export const DRAWING_GAMES = ALL_GAMES.filter((name) => GAMES[name].draws);
