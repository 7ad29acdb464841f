import { finding, type Reason } from '../../model/findings';
import { parseDaily } from '../../schemes/daily';
import type { Table } from '../replay/table';
import type { Check } from './check';

/** Why the seed was rightly known before play, if it was. */
export function whyPublic({ facts, opening: { reveal } }: Table): Reason | undefined {
  if (!reveal) return undefined;
  if (parseDaily(reveal.seed)) return 'daily';
  if (facts.sample || facts.commitments[0]?.links !== undefined || reveal.seq > facts.playBegan) return undefined;
  if (facts.statuses.some((status) => status.challenge)) return 'challenge';
  const over = facts.statuses.some((status) => (status.ended || status.recap) && status.seq <= reveal.seq);
  // A seed that comes only once the player has acted on the commitment is the reveal of a game that was not seen.
  const committed = facts.commitments[0]?.seq ?? reveal.seq;
  const acted = facts.clientSeeds.some(({ by, seq }) => by === 'player' && seq > committed && seq < reveal.seq);
  return over || acted ? undefined : 'single-player';
}

export const seedSecret: Check = (table) => {
  const reason = whyPublic(table);
  const shared = reason === 'daily' || table.facts.statuses.some((status) => status.challenge);
  if (table.facts.commitments[0]?.spent && !shared) return [finding('seed-reused')];
  return reason ? [finding('seed-not-secret', { reason })] : [];
};
