import { backUp, restore } from './backup';
import { check, checkSeries, heldParts, showHeld } from './check';
import { dailyDeal, sample } from './deals';
import { exportHeld, exportShown, exportStored } from './exports';
import { openGame, tryRecipe } from './recipe';
import { findNonce, reports, round } from './shown';
import { listRows, recheck, showStored } from './stored';
import { roundsBefore, walk } from './walk';

export const tasks = {
  ...{ listRows, showStored, recheck, backUp, restore },
  ...{ check, checkSeries, showHeld, heldParts, dailyDeal, sample, walk, roundsBefore },
  ...{ round, reports, findNonce, exportShown, exportHeld, exportStored },
  ...{ openGame, tryRecipe },
};
export type Tasks = typeof tasks;
