import profile from '../../model/profiles/bcgame.json' with { type: 'json' };
import type { Statement } from '../../model/reading';
import type { Traffic } from '../../model/traffic-rules';
import { OperatorReader } from './reader';
import { unwrap } from './wire';

/** One bet's record, as the site sends it when the bet is opened. */
export const readBetRecord = (body: unknown): Statement | undefined =>
  new OperatorReader(profile.traffic as Traffic).readReply(unwrap(body))?.[0];
