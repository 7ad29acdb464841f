import type { Profile } from '../profile';
import { bcgame } from './bcgame';
import { duel } from './duel';
import { housebets } from './housebets';
import { liqd } from './liqd';
import { shuffle } from './shuffle';
import { stake } from './stake';

/** Each is known by its paths and field names, never by its host, so that mirrors work. */
export const OPERATOR_PROFILES: readonly Profile[] = [stake, shuffle, duel, housebets, liqd, bcgame];
