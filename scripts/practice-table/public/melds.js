// Rummy's arithmetic, which the page and the house both use.
const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];

const rankOf = (card) => RANKS.indexOf(card.slice(0, -1));
const suitOf = (card) => 'CDSH'.indexOf(card.at(-1));

export const sorted = (cards) => cards.toSorted((a, b) => suitOf(a) - suitOf(b) || rankOf(a) - rankOf(b));

/** Every set and run that has `first`, where no card of `rest` is sorted before it. */
function meldsWith(first, rest) {
  const equals = rest.filter((card) => rankOf(card) === rankOf(first));
  const sets = [equals, ...equals.map((left) => equals.filter((card) => card !== left))];
  const run = rest.filter((card, at) => suitOf(card) === suitOf(first) && rankOf(card) === rankOf(first) + at + 1);
  const runs = run.map((_, at) => run.slice(0, at + 1));
  return [...sets, ...runs].filter((others) => others.length >= 2).map((others) => [first, ...others]);
}

/** The melds that leave the fewest points unmatched. An ace is one point, and a court card ten. */
export function bestMelds(cards) {
  if (cards.length === 0) return { melds: [], points: 0 };
  const [first, ...rest] = sorted(cards);
  const alone = bestMelds(rest);
  let best = { melds: alone.melds, points: alone.points + Math.min(rankOf(first) + 1, 10) };
  for (const meld of meldsWith(first, rest)) {
    const { melds, points } = bestMelds(rest.filter((card) => !meld.includes(card)));
    if (points < best.points) best = { melds: [meld, ...melds], points };
  }
  return best;
}
