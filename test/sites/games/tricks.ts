import { upTo } from '../random';
import { remove } from '../table';

const height = ({ rank }) => (rank === 1 ? 14 : rank);

/** Plays some tricks, following suit. `trick` is the list that the game's view shows. */
export function* playTricks(table, hands, trick, { leader = table.first, trump = undefined, count = 2 } = {}) {
  for (const _ of upTo(count)) {
    trick.length = 0;
    for (const turn of upTo(hands.length)) {
      const seat = (leader + turn) % hands.length;
      const following = hands[seat].filter(({ suit }) => suit === trick[0]?.card.suit);
      const card = remove(hands[seat], table.random.pick(following.length > 0 ? following : hands[seat]));
      trick.push({ seat, card });
      yield { ...(seat === 0 && { verb: 'playCard', sent: { card } }), event: { seat, played: card } };
    }
    const power = ({ card }) => height(card) + (card.suit === trump ? 40 : card.suit === trick[0].card.suit ? 20 : 0);
    leader = trick.toSorted((a, b) => power(b) - power(a))[0].seat;
  }
}
