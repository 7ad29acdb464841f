import { isWhole } from '../judge/card-table';
import type { Proposal } from '../judge/proposal';
import { usualWays } from './ways-of-dealing';

/** Well beyond what trying ten sizes and each of their seats finds by chance, and beyond what one rigged card moves. */
const TELLING_BITS = 16;

/** Players come and go between hands. A deal that fits the same way of dealing with other seats is held to that. */
export function resizeTables(proposal: Proposal): void {
  for (const [{ indices }, method] of proposal.methods) {
    const { layout, grade } = method;
    const size = layout?.piles[0]?.length ?? 0;
    if (!layout || grade === 'guessed' || (layout.way !== 'round' && layout.way !== 'block')) continue;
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
