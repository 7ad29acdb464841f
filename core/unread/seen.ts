import type { Reading } from '../model/reading';
import type { SeenFields } from '../model/seen-fields';
import type { SiteState, Visit } from '../model/site-state';

/** The values that came with a reading, once that has been filed. */
export function seenIn({ requests }: SiteState, { page, tab, marks }: Visit, reading: Reading): SeenFields {
  const { tick, time, direction, request, game, picks, fields = [] } = reading;
  const seq = marks.find(([other]) => other === tick)?.[1];
  const asked = requests.findLast((each) => each.page === page && each.tick <= (request?.tick ?? tick));
  return { page, tab, seq, tick, time, direction, request, game, picks, asked, fields };
}
