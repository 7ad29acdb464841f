import type { Recipe } from '../../model/recipe';
import { BCGAME } from './bcgame';
import { BUSTABIT } from './bustabit';
import { DICE_SITES } from './dice-sites';
import { DUEL } from './duel';
import { FORTUNEJACK } from './fortunejack';
import { GENERIC } from './generic';
import { HOUSEBETS } from './housebets';
import { LIQD } from './liqd';
import { SKINCLUB } from './skinclub';
import { STAKE } from './stake';

export const BUILT_IN_RECIPES: readonly Recipe[] = [
  GENERIC,
  STAKE,
  DUEL,
  LIQD,
  HOUSEBETS,
  BCGAME,
  BUSTABIT,
  DICE_SITES,
  SKINCLUB,
  FORTUNEJACK,
].flat();
