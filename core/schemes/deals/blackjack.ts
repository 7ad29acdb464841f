import type { Arrangement } from '../../model/recipe';
import type { Game, Item } from '../parts/game';
import type { Shoe } from '../parts/shoe';
import { listIn } from '../parts/values';
import type { Played } from '../scheme';
import { dealOpening } from './opening';
import { pips } from './pips';

type Rules = Pick<Arrangement<'blackjack'>, 'secondHandFirst' | 'decidesOnSplit21' | 'dealerDrawsAfterBust'>;
type Action = 'hit' | 'stand' | 'double' | 'split';
const ACTIONS: readonly unknown[] = ['hit', 'stand', 'double', 'split'];

/** Gives the player's next decision on a hand, or undefined while it has not been taken. */
type Decide = (hands: readonly Item[][], index: number) => Action | undefined;

function total(hand: readonly Item[]): number {
  const hard = hand.reduce<number>((sum, card) => sum + pips(card), 0);
  return hard <= 11 && hand.some((card) => pips(card) === 1) ? hard + 10 : hard;
}

/** The recorded actions, and after them the ones that the sizes of the round's hands imply. */
function decisionsOf({ params, outcome, open }: Played): Decide | undefined {
  const recorded = params?.actions ?? [];
  if (!Array.isArray(recorded)) return undefined;
  const actions = recorded.filter((action) => action !== 'insurance-answer');
  const shown = listIn(outcome, 'player');
  if (!actions.every((action) => ACTIONS.includes(action))) return undefined;
  let taken = 0;
  return (hands, index) => {
    if (taken < actions.length) return actions[taken++] as Action;
    if (shown.length > hands.length) return 'split';
    const hand = shown[index];
    if (Array.isArray(hand) && hand.length > (hands[index] as Item[]).length) return 'hit';
    return outcome === undefined || (open && params?.actions) ? undefined : 'stand';
  };
}

/** Plays out the player's hands. `unknown` is a second split or one after a hit, for which no rule is known. */
function playHands(hands: Item[][], shoe: Shoe, decide: Decide, rules: Rules): 'done' | 'waiting' | 'unknown' {
  let queue = [0];
  for (let index = queue.shift(); index !== undefined; index = queue.shift()) {
    const hand = hands[index] as Item[];
    while (total(hand) < 21 || (rules.decidesOnSplit21 && hand.length === 2)) {
      const action = decide(hands, index);
      if (!action) return 'waiting';
      if (action === 'split') {
        if (hands.length > 1 || hand.length > 2) return 'unknown';
        const second = hand.splice(1, 1, shoe.next());
        hands.push([...second, shoe.next()]);
        if (pips(hand[0] as Item) !== 1) queue = rules.secondHandFirst ? [1, 0] : [0, 1];
      } else if (action !== 'stand') hand.push(shoe.next());
      if (action !== 'hit') break;
    }
  }
  return 'done';
}

export function blackjackGame(rules: Rules, shoe: Shoe, inPairs = false): Game {
  /** The places that rest on a rule which no real round has confirmed. */
  let unconfirmed: RegExp | undefined;
  return {
    cards: true,
    play(round) {
      const decide = decisionsOf(round);
      if (!decide || !shoe.refill(round.params)) return undefined;
      const [first, dealer] = dealOpening(shoe, inPairs);
      const player = [first];
      unconfirmed = undefined;
      if (total(first) !== 21 && total(dealer) !== 21) {
        const state = playHands(player, shoe, decide, rules);
        if (state === 'unknown') return undefined;
        const allBust = player.every((hand) => total(hand) > 21);
        if (state === 'done' && (!allBust || rules.dealerDrawsAfterBust)) {
          while (total(dealer) < 17) dealer.push(shoe.next());
        }
        if (allBust) unconfirmed = /^dealer\.([2-9]|\d\d+)$/;
        const splitTo21 = player.length > 1 && player.some((hand) => total(hand.slice(0, 2)) === 21);
        if (splitTo21 && pips(first[0] as Item) !== 1) unconfirmed = /^(dealer|player\.[01])\.([2-9]|\d\d+)$/;
      }
      return shoe.overdrawn ? undefined : { player, dealer };
    },
    surprise: (agreed) => shoe.surprise(agreed),
    settles: (path) => !unconfirmed?.test(path),
  };
}
