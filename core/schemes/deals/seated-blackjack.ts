import { without } from '../../model/deal';
import { agrees } from '../parts/compare';
import type { Game, Item } from '../parts/game';
import type { Shoe } from '../parts/shoe';
import { listIn } from '../parts/values';
import type { Played } from '../scheme';
import { areAllBust, pips, blackjackTotal as total } from './pips';

/** The house rules that change a result. Each is learned, so that a site cannot pick among them hand by hand. */
interface House {
  inPairs: boolean;
  hitsSoft17: boolean;
  /** The dealer's second card is drawn after the player's last. */
  noHoleCard: boolean;
}

type Hands = { player: Item[][]; dealer: Item[] };
type CardAt = (place: number) => Item;

const HOLE = 3;

/** By the name of the variant, likeliest first. */
export const HOUSES: readonly [string, House][] = [false, true].flatMap((noHoleCard) =>
  [false, true].flatMap((hitsSoft17) =>
    [true, false].map((inPairs): [string, House] => [
      `${inPairs ? 'in-pairs' : 'in-turn'}${hitsSoft17 ? '-hits-soft-17' : ''}${noHoleCard ? '-no-hole-card' : ''}`,
      { inPairs, hitsSoft17, noHoleCard },
    ]),
  ),
);

const handsOf = ({ outcome }: Played): unknown[][] =>
  listIn(outcome, 'player').map((hand) => (Array.isArray(hand) ? hand : []));

const isSoft = (hand: readonly Item[]): boolean =>
  total(hand) > hand.reduce<number>((sum, card) => sum + pips(card), 0);

/**
 * The player takes as many cards as the round shows, so it is all one whether the dealer peeks or split aces may be hit.
 * `asShown`: so does the dealer, whatever the totals.
 */
function deal(round: Played, cardAt: CardAt, house: House, asShown = false): Hands {
  const [shown, dealerShows] = [handsOf(round), listIn(round.outcome, 'dealer').length];
  let place = HOLE;
  const next = (): Item => cardAt(place++);
  const pair = [cardAt(0), cardAt(house.inPairs ? 1 : 2)];
  const dealer = [cardAt(house.inPairs ? 2 : 1), ...(house.noHoleCard ? [] : [next()])];
  const player = shown.length > 1 ? shown.map((_, at) => [pair[at] ?? next(), next()]) : [pair];
  for (const [at, hand] of player.entries())
    while (hand.length < (shown[at]?.length ?? 0) && total(hand) <= 21) hand.push(next());
  if (house.noHoleCard) dealer.push(next());
  if (asShown) {
    while (dealer.length < dealerShows && total(dealer) <= 21) dealer.push(next());
    return { player, dealer: dealer.slice(0, dealerShows) };
  }
  // After a bust or a natural the dealer's draws decide nothing, so the round may show them or not.
  if (areAllBust(player) && dealerShows === 1) return { player, dealer: dealer.slice(0, 1) };
  const isDecided = areAllBust(player) || (player.length === 1 && pair.length === 2 && total(pair) === 21);
  if (isDecided && dealerShows <= 2) return { player, dealer };
  while (total(dealer) < (house.hitsSoft17 && isSoft(dealer) ? 18 : 17)) dealer.push(next());
  return { player, dealer };
}

/** Whether a split round shows just the first cards of the run, whichever hand got which. */
function isRearranged(round: Played, cardAt: CardAt, { dealer: [upCard] }: Hands): boolean {
  const dealer = listIn(round.outcome, 'dealer');
  const shown = [...handsOf(round).flat(), ...dealer];
  const runs = (dealer.length === 1 ? [0, 1] : [0]).map((unturned) =>
    shown.map((_, place) => cardAt(place < HOLE ? place : place + unturned)),
  );
  return dealer[0] === upCard && runs.some((run) => without(shown, run).length === 0);
}

/** Blackjack from a published run of cards, at a table whose rules of play are not published. */
export function seatedBlackjack(shoe: Shoe, house: House): Game {
  let drawn: Item[] = [];
  let last: Played = {};

  function cardAt(place: number): Item {
    while (drawn.length <= place) drawn.push(shoe.next());
    return drawn[place] as Item;
  }

  /** Every card came in its turn, so only a rule of play can differ: when the dealer stands, or takes a second card. */
  const isInTurn = (): boolean =>
    [false, true].some((noHoleCard) => agrees(deal(last, cardAt, { ...house, noHoleCard }, true), last));

  return {
    play(round) {
      if (!shoe.refill(round.params)) return undefined;
      [drawn, last] = [[], round];
      const dealt = deal(round, cardAt, house);
      // Rounds without a split teach nothing about its order, so another order has no known rule.
      const isUnknown = dealt.player.length > 1 && !isInTurn() && isRearranged(round, cardAt, dealt);
      return isUnknown || shoe.overdrawn ? undefined : dealt;
    },
    surprise: (agreed) => shoe.surprise(agreed),
    isNearMiss: isInTurn,
  };
}
