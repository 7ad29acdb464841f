import { findBet } from '../../../core/store/find-bet';
import { backUp, restore } from './backup';
import { check, checkSeries, heldParts, showHeld } from './check';
import { dailyDeal, sample } from './deals';
import { exportHeld, exportStored } from './exports';
import { openGame, tryRecipe } from './recipe';
import { findNonce, reports, round } from './shown';
import { listRows, recheck, showStored } from './stored';
import { chainsGiving, roundsBefore, walk } from './walk';

export const tasks = {
  ...{ listRows, findBet, showStored, recheck, backUp, restore },
  ...{ check, checkSeries, showHeld, heldParts, dailyDeal, sample, walk, roundsBefore, chainsGiving },
  ...{ round, reports, findNonce, exportHeld, exportStored },
  ...{ openGame, tryRecipe },
};
export type Tasks = typeof tasks;
