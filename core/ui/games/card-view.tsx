import type { JSX } from 'preact';
import type { Outcome } from '../../model/values';
import { describeItem, describePlace, gotAndExpected, valueAt } from '../sentences/outcomes';
import { capitalise } from '../sentences/words';
import { PlayingCard } from './playing-card';
import { Swaps } from './swaps';

/** More cards than this are laid out small, as a deck. */
const LARGEST_HAND = 16;
const MOST_SWAPS = 6;

interface Deal {
  cards: Outcome;
  expected?: Outcome;
  differences: readonly string[];
}

interface Hand {
  path: string;
  cards: readonly Outcome[];
}

/** Every list of cards in an outcome, however it is nested. */
function handsOf(outcome: Outcome, path = ''): Hand[] {
  if (typeof outcome !== 'object') return [{ path, cards: [outcome] }];
  if (Array.isArray(outcome) && !outcome.some(Array.isArray)) return [{ path, cards: outcome }];
  return Object.entries(outcome).flatMap(([key, part]) => handsOf(part, path ? `${path}.${key}` : key));
}

export function isDeck(cards: unknown): boolean {
  return Array.isArray(cards) && cards.length > LARGEST_HAND;
}

export function CardRow<Card>({
  cards,
  children,
}: {
  cards: readonly Card[];
  children: (card: Card, index: number) => JSX.Element;
}): JSX.Element {
  return <div class={isDeck(cards) ? 'cards deck' : 'cards'}>{cards.map(children)}</div>;
}

function Hands({ cards, expected, differences }: Deal): JSX.Element {
  const differing = new Set(differences);
  const hands = handsOf(cards).map(({ path, cards: hand }) => (
    <div key={path} class="stack">
      {path && (
        <span class="eyebrow">
          {path.replace(/\.(\d+)$/, (_, n) =>
            valueAt(cards, path.replace(/\d+$/, '1')) ? ` hand ${Number(n) + 1}` : '',
          )}
        </span>
      )}
      <CardRow cards={hand}>
        {(card, index) => {
          const place = path ? `${path}.${index}` : String(index);
          const differs = differing.has(place);
          const label = `Card ${index + 1}: ${differs ? gotAndExpected(card, valueAt(expected, place)) : describeItem(card)}`;
          return <PlayingCard key={index} card={card} label={label} mark={differs ? 'differs' : undefined} />;
        }}
      </CardRow>
    </div>
  ));
  return <div class={Array.isArray(cards) && hands.length === 1 ? undefined : 'hands'}>{hands}</div>;
}

/** The differences that are one card for another. */
function singleCards({ cards, expected, differences }: Deal): string[] {
  return differences.filter((path) => [cards, expected].every((side) => typeof valueAt(side, path) !== 'object'));
}

export function DifferingCards(deal: Deal): JSX.Element {
  const swaps = singleCards(deal).map((path) => ({
    title: capitalise(describePlace(path, 'card')),
    got: valueAt(deal.cards, path),
    expected: valueAt(deal.expected, path),
  }));
  return <Swaps swaps={swaps} most={MOST_SWAPS} />;
}

export function MarkedCards(deal: Deal): JSX.Element {
  const { expected, differences } = deal;
  const whole = differences.length > MOST_SWAPS || singleCards(deal).length < differences.length;
  return (
    <>
      {whole && <span class="eyebrow">Got</span>}
      <Hands {...deal} />
      {whole && expected !== undefined && (
        <>
          <span class="eyebrow">Should have been</span>
          <Hands cards={expected} differences={[]} />
        </>
      )}
    </>
  );
}

/** A deck or some hands, with each differing card called out. */
export function CardView(deal: Deal): JSX.Element {
  return (
    <>
      <DifferingCards {...deal} />
      <MarkedCards {...deal} />
    </>
  );
}
