import type { Arrangement } from '../../model/recipe';
import type { Outcome } from '../../model/values';
import { agrees } from '../parts/compare';
import type { Game, Item } from '../parts/game';
import type { Shoe } from '../parts/shoe';
import { listIn } from '../parts/values';
import type { Played } from '../scheme';
import { dealOpening } from './opening';
import { areAllBust, pips, blackjackTotal as total } from './pips';

type Rules = Pick<Arrangement<'blackjack'>, 'secondHandFirst' | 'decidesOnSplit21' | 'dealerDrawsAfterBust'>;
type Cards = Pick<Shoe, 'next'>;
type Action = 'hit' | 'stand' | 'double' | 'split';
const ACTIONS: readonly unknown[] = ['hit', 'stand', 'double', 'split'];

/** Gives the player's next decision on a hand, or undefined while it has not been taken. */
type Decide = (hands: readonly Item[][], index: number) => Action | undefined;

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
function playHands(hands: Item[][], shoe: Cards, decide: Decide, rules: Rules): 'done' | 'waiting' | 'unknown' {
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

function playRound(round: Played, shoe: Cards, rules: Rules): Outcome | undefined {
  const decide = decisionsOf(round);
  if (!decide) return undefined;
  const [first, dealer] = dealOpening(shoe, false);
  const player = [first];
  if (total(first) === 21 || total(dealer) === 21) return { player, dealer };
  const state = playHands(player, shoe, decide, rules);
  if (state === 'unknown') return undefined;
  const isLost = areAllBust(player);
  // The hole card then decides nothing, and need not be turned.
  if (isLost && listIn(round.outcome, 'dealer').length === 1) return { player, dealer: dealer.slice(0, 1) };
  if (state === 'done' && (rules.dealerDrawsAfterBust || !isLost)) {
    while (total(dealer) < 17) dealer.push(shoe.next());
  }
  return { player, dealer };
}

/** No real round has confirmed these two rules for any operator. */
const UNCONFIRMED: readonly Rules[] = [true, false].flatMap((decidesOnSplit21) =>
  [true, false].map((dealerDrawsAfterBust) => ({ decidesOnSplit21, dealerDrawsAfterBust })),
);

export function blackjackGame(rules: Rules, shoe: Shoe): Game {
  let drawn: Item[] = [];
  let last: Played = {};
  let explained: boolean | undefined;

  function playUnder(variation: Rules): Outcome | undefined {
    let place = 0;
    const next = (): Item => {
      drawn[place] ??= shoe.next();
      return drawn[place++] as Item;
    };
    const outcome = playRound(last, { next }, variation);
    return shoe.overdrawn ? undefined : outcome;
  }

  return {
    cards: true,
    play(round) {
      if (!shoe.refill(round.params)) return undefined;
      [drawn, last, explained] = [[], round, undefined];
      return playUnder(rules);
    },
    surprise: (agreed) => shoe.surprise(agreed),
    settles() {
      const fits = (other: Rules): boolean => agrees(playUnder({ ...rules, ...other }), last);
      // A difference is in doubt only where the other reading of an unconfirmed rule gives just these hands.
      explained ??= !fits(rules) && UNCONFIRMED.some(fits);
      return !explained;
    },
  };
}
