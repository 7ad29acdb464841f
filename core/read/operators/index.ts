import bcgame from '../../model/profiles/bcgame.json' with { type: 'json' };
import duel from '../../model/profiles/duel.json' with { type: 'json' };
import housebets from '../../model/profiles/housebets.json' with { type: 'json' };
import liqd from '../../model/profiles/liqd.json' with { type: 'json' };
import shuffle from '../../model/profiles/shuffle.json' with { type: 'json' };
import stake from '../../model/profiles/stake.json' with { type: 'json' };
import type { Traffic } from '../../model/traffic-rules';
import type { Profile } from '../profile';
import { OperatorReader } from './reader';

export const BUILT_IN = [stake, shuffle, duel, housebets, liqd, bcgame];

/** Each is known by its paths and field names, never by its host, so that mirrors work. A test parses the files. */
export const OPERATOR_PROFILES: readonly Profile[] = BUILT_IN.map(({ name, traffic }) => ({
  operator: name,
  filter: new RegExp(traffic.words.join('|')),
  open: () => new OperatorReader(traffic as Traffic),
}));
