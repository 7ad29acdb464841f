import type { Recipe } from '../../model/recipe';
import { BCGAME } from './bcgame';
import { BUSTABIT } from './bustabit';
import { DUEL } from './duel';
import { GENERIC } from './generic';
import { HOUSEBETS } from './housebets';
import { LIQD } from './liqd';
import { STAKE } from './stake';

export const BUILT_IN_RECIPES: readonly Recipe[] = [GENERIC, STAKE, DUEL, LIQD, HOUSEBETS, BCGAME, BUSTABIT].flat();
