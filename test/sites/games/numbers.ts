import { draw, roll } from '../arithmetic';

/** A game of one draw below `range`. `tell` gives the reply's fields for a draw. */
export const wheel = {
  range: 37,
  scheme: 'generic/draw',
  verb: 'spin',
  draw: (seeds, nonce) => draw(seeds, nonce, 37),
  wager: (random) => ({ amount: random.pick([1, 2.5, 10]), choice: random.pick(['red', 'black', 'odd']) }),
  tell: (value, style) => ({ ...(style.statesRange && { outcomes: 37 }), pocket: value }),
};

export const dice = {
  range: 10001,
  scheme: 'stake/dice',
  verb: 'rollDice',
  draw: roll,
  wager: (random) => ({ amount: random.pick([1, 2.5, 10]), target: 50.5, condition: random.pick(['over', 'under']) }),
  tell: (value) => ({ roll: value / 100 }),
};
