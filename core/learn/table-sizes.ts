import { isWhole } from '../judge/card-table';
import type { Proposal } from '../judge/proposal';
import type { Layout } from '../model/knowledge';
import { usualWays } from './ways-of-dealing';

/** Well beyond what trying ten sizes and each of their seats finds by chance, and beyond what one rigged card moves. */
const TELLING_BITS = 16;
const SOLO_DRAWS = 3;

/** Its draws have come from just behind the only hand, as in video poker. Nobody joins such a game. */
export const isSolo = ({ piles, zones }: Layout): boolean =>
  piles.length === 1 && Object.values(zones).some(({ draws, gaps }) => draws >= SOLO_DRAWS && gaps[0] === 0);

/** Players come and go between hands. A deal that fits the same way of dealing with other seats is held to that. */
export function resizeTables(proposal: Proposal): void {
  for (const [{ indices }, method] of proposal.methods) {
    const { layout, grade } = method;
    const size = layout?.piles[0]?.length ?? 0;
    if (!layout || grade === 'guessed' || isSolo(layout) || (layout.way !== 'round' && layout.way !== 'block'))
      continue;
    for (const index of indices) {
      const usual = proposal.follow(index);
      if (!usual || isWhole(usual)) continue;
      const resized = method.resized ?? new Map();
      method.resized = resized;
      const found = usualWays(size, size, usual.deck.length).find(({ way, piles }) => {
        const other = way === layout.way && resized.set(index, { ...layout, piles }) && proposal.follow(index);
        return (
          other &&
          isWhole(other) &&
          other.bits - (usual.fits && layout.way === 'round' ? usual.bits : 0) >= TELLING_BITS &&
          other.bits - usual.bits >= TELLING_BITS / 2
        );
      });
      if (found) method.detail = 'after';
      else resized.delete(index);
    }
  }
}
