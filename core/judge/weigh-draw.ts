import type { Packet } from '../model/deal';
import type { Mark } from './card-table';
import { isOurs, type Play } from './play';

/** As many cards as a burn, or Klondike's turn of three, passes over. */
export const SMALL_GAP = 2;
/** A wider gap is a cut of the stock, and not the other seats' draws. */
export const WIDEST_TURN = 12;
const DRAW_POKER = 5;
export const CRIBBAGE_HAND = 6;
/** From ten cards up, a seat draws once a turn. With fewer, it may draw until it can play. */
const ONE_DRAW_HAND = 10;
/** A zone accuses once its cards have been in place three times: three more after one miss, and eight for each other. */
const [HABIT, MISS_COST] = [3, 8];

type Certainty = Mark['certainty'];

function mayAccuse(play: Play, packet: Packet): boolean {
  const { draws, dealt, misses = 0 } = play.habitOf(packet);
  const inPlace = draws + (isOurs(packet) && !play.tableau ? 0 : dealt);
  return (
    inPlace >= (isOurs(packet) ? HABIT : 2 * HABIT) + (misses && HABIT + MISS_COST * (misses - 1)) &&
    !packet.resumed &&
    !play.mayBeOver
  );
}

const widestGap = (play: Play, packet: Packet): number =>
  Math.max(0, ...play.habitOf(packet).gaps.filter((gap) => gap <= WIDEST_TURN));

/** How many cards the other seats may have drawn since we last did. */
function reachOf(play: Play, packet: Packet, size: number): number {
  const { table, deal, others } = play;
  // Where their discards are shown, they have not drawn before the first of those.
  const showsDiscards = Object.values(table.layout.zones).some(({ dealt, draws }) => dealt > HABIT + draws);
  if (packet === deal.later[0] && play.handSize >= ONE_DRAW_HAND && play.habitOf(packet).gaps[0] === 0 && showsDiscards)
    return 0;
  const widest = widestGap(play, packet);
  return Math.max(play.turns * size, others * size, widest > 0 ? widest + others : 0);
}

/** Cribbage's starter may be cut from anywhere in the stock, unless the site has been seen to take it from the top. */
function mayBeCut(play: Play, packet: Packet): boolean {
  const { draws, misses = 0 } = play.habitOf(packet);
  const isOnlyDraw = play.deal.later.every(
    (other) => other === packet || !isOurs(other) || play.newCards(other).length === 0,
  );
  return play.handSize === CRIBBAGE_HAND && packet.role === 'drawn' && isOnlyDraw && misses >= 6 * draws;
}

/** Cards that lie in no run of what is left of the stock. */
function weighAbsent(play: Play, packet: Packet, size: number): Certainty {
  const { table, unseenDraws, hasDrawn } = play;
  const slack = unseenDraws ? (play.counted ? 1 : 3) * reachOf(play, packet, size) : 0;
  // A rule may give only so many cards, where no deal has shown how the site goes on after its first digest.
  const runsOut =
    !unseenDraws && play.handSize <= DRAW_POKER && table.cursor + size + play.repeats.length > table.deck.length;
  const nearEnd = hasDrawn && table.cursor + slack >= table.deck.length;
  play.emptied = (runsOut && !play.tableau) || (unseenDraws && (nearEnd || packet.reshuffled === true));
  // Picking up a whole pile brings cards that were never on top.
  const isPile = unseenDraws && packet.role === 'own' && size < packet.arrivals.length;
  if (nearEnd || play.emptied || isPile) return undefined;
  play.mayBeOver ||= unseenDraws && size > SMALL_GAP;
  // If we missed a move of another seat's, it may have been picked up from their discards.
  return mayAccuse(play, packet) && !(unseenDraws && play.turns <= play.others && hasDrawn) ? 'sure' : 'alert';
}

/** Cards that lie `gap` places down the stock. Whether our next draw goes on from there, or goes back, tells much. */
function weighDeep(play: Play, packet: Packet, size: number, gap: number): Certainty {
  const { table, unseenDraws } = play;
  if (unseenDraws && size === 1 && mayBeCut(play, packet)) return undefined;
  const [reach, next] = [reachOf(play, packet, size), play.gapOfNextDraw(packet)];
  const goesOn = next > gap && next - gap <= size + 2 * Math.max(reach, SMALL_GAP);
  const drawsMany = play.handSize < ONE_DRAW_HAND;
  if (unseenDraws && !(next >= 0 && next < gap)) {
    if (play.counted && packet.left !== undefined) {
      if (table.cursor + gap < table.deck.length - packet.left)
        return play.habitOf(packet).draws > 1 ? 'quiet' : undefined;
    } else if (gap <= reach || (drawsMany && goesOn)) return undefined;
    else if (goesOn || gap <= 2 * reach + 1 || (drawsMany && play.turns + widestGap(play, packet) > 0)) return 'alert';
  }
  // A dealer whose cards follow at more than one gap draws after hits that we cannot read.
  if (!isOurs(packet) && play.habitOf(packet).gaps.length > 1 && gap <= WIDEST_TURN / 2) return 'alert';
  // Klondike may be set to turn three, and a look at the screen may have been missed.
  if (play.tableau && packet.role !== 'own' && (goesOn || gap === SMALL_GAP)) return 'alert';
  return mayAccuse(play, packet) ? 'sure' : 'alert';
}

/** How sure it is that cards which are at no usual gap were not drawn. Undefined: honest play explains them. */
export function weighDraw(play: Play, packet: Packet, cards: readonly string[], gap: number | undefined): Certainty {
  if (play.emptied) return undefined;
  const certainty =
    gap === undefined ? weighAbsent(play, packet, cards.length) : weighDeep(play, packet, cards.length, gap);
  if (certainty !== 'sure' || play.table.layout.piles.length > 1) return certainty;
  // Video poker's two ways of drawing agree for as long as the first cards are the ones thrown.
  return play.isAt(cards, play.placesBehind(packet, cards)) || play.run(cards, play.table.start) ? 'alert' : 'sure';
}
