import type { Observed } from '../judge/card-table';
import { followDeal } from '../judge/follow-deal';
import { SMALL_GAP } from '../judge/weigh-draw';
import type { Deal } from '../model/deal';
import type { Layout, ZoneHabit } from '../model/knowledge';

/** A deal beside the deck that its seeds give. */
export interface Dealt {
  deal: Deal;
  deck: readonly string[];
  nonce: number;
}

const MOST_ZONES = 48;

/**
 * Once is enough for what is plain. A burn must be seen twice, since once may be the very card that was rigged, and a
 * wider gap nearly always, as a cut may be.
 */
function habitOf(all: readonly Observed[]): ZoneHabit {
  const times = (wanted: unknown, of: (each: Observed) => unknown): number =>
    all.filter((each) => String(of(each)) === String(wanted)).length;
  const isUsual = (count: number, among: number): boolean => count >= 2 && count >= 0.75 * among;
  if (all[0]?.places) {
    const usual = all.find(
      ({ places = [], plain }) =>
        !places.includes(-1) &&
        (isUsual(
          times(places, (each) => each.places),
          all.length,
        ) ||
          (plain && all.length === 1)),
    );
    return { draws: usual ? times(usual.places, (each) => each.places) : 0, gaps: [], dealt: 0, places: usual?.places };
  }
  const stock = all.filter(({ gap }) => gap !== undefined);
  const drawn = stock.filter(({ gap = -1, explained }) => {
    const count = times(gap, (each) => each.gap);
    return gap === 0 || (gap > 0 && (explained || (gap <= SMALL_GAP && count >= 2) || isUsual(count, stock.length)));
  });
  const isDrawing = stock[0]?.ours || drawn.length >= 0.75 * stock.length;
  // Where a zone always has a burn before it, a card with none is no habit either.
  const gaps = drawn
    .map(({ gap = 0 }) => gap)
    .filter(
      (gap, _, list) =>
        gap > 0 ||
        drawn.some(({ explained }) => explained) ||
        list.filter((other) => other === 0).length * 5 > list.length,
    );
  const dealt = all.reduce((sum, each) => sum + (each.dealt ?? 0), 0);
  return {
    draws: isDrawing ? gaps.length : 0,
    gaps: isDrawing ? [...new Set(gaps)].sort((a, b) => a - b) : [],
    dealt: stock.length > 0 && !isDrawing ? Math.min(dealt, 1) : dealt,
    misses: stock.length - gaps.length,
  };
}

/** The layout with the habits that these deals show, in each zone for which it has none of its own. */
export function withHabits(layout: Layout, deals: readonly Dealt[]): Layout {
  let learned = layout;
  // Where the stock has got to depends on which zones draw from it, so the second look starts from what the first found.
  for (let look = 0; look < 2; look++) {
    const followed = deals.map(({ deal, deck }) => followDeal(deal, deck, learned)).filter(({ fits }) => fits);
    const byZone = new Map<string, Observed[]>();
    for (const { observed } of followed)
      for (const each of observed) byZone.get(each.zone)?.push(each) ?? byZone.set(each.zone, [each]);
    const fresh = [...byZone].filter(([zone]) => !layout.zones[zone]).slice(0, MOST_ZONES);
    if (fresh.length === 0) break;
    const habits = fresh.map(([zone, all]): [string, ZoneHabit] => [zone, habitOf(all)]);
    learned = {
      ...layout,
      zones: { ...Object.fromEntries(habits.filter(([, { draws, dealt }]) => draws + dealt > 0)), ...layout.zones },
    };
  }
  return learned;
}

/** The player's seat at each nonce, unless two deals differ in it. */
export function seatsOf(layout: Layout, deals: readonly Dealt[]): number[] | undefined {
  const seats = layout.seats && [...layout.seats];
  for (const { deal, deck, nonce } of deals) {
    const { seat, fits } = followDeal({ ...deal, beside: [], later: [] }, deck, layout);
    if (!seats || !fits || seat === undefined || nonce >= 64) continue;
    while (seats.length <= nonce) seats.push(-1);
    if (seats[nonce] !== -1 && seats[nonce] !== seat) return undefined;
    seats[nonce] = seat;
  }
  return seats;
}
