import type { JSX } from 'preact';
import type { DealReport, RoundReport, SeenCard } from '../../model/audit';
import { isCard } from '../../model/cards';
import { Glyph } from '../components/glyph';
import { describeItem } from '../sentences/outcomes';
import { CardRow, DifferingCards, MarkedCards } from './card-view';
import { PlayingCard } from './playing-card';
import { Swaps } from './swaps';

const GROUPS = {
  own: { heading: 'Your cards', stray: 'Dealt to you' },
  drawn: { heading: 'Drawn or turned up', stray: 'Drawn' },
  others: { heading: 'Other cards', stray: 'Among the other cards' },
} as const;
type Group = keyof typeof GROUPS;

/** One row of the popup, so that the player's cards stay in sight under it. */
const MOST_CALLED_OUT = 2;

export const cardsOf = ({ own, drawn, others }: DealReport): SeenCard[] => [...own, ...drawn, ...others];
export const isStray = ({ status }: SeenCard): boolean => status === 'stray';

function labelOf({ card, status, place, expected }: SeenCard, compared: boolean): string {
  const name = describeItem(card);
  if (status === 'stray')
    return `${name}: should have been ${isCard(expected) ? describeItem(expected) : 'another card'}`;
  if (status === 'held') return `${name}: ${place === undefined ? 'in its place in' : `card ${place + 1} of`} the deck`;
  return compared ? `${name}: not checked` : name;
}

interface GroupProps {
  group: Group;
  cards: readonly SeenCard[];
  /** The cards were held to a deck. Until then there is nothing to tell apart. */
  compared: boolean;
  /** The round was judged, so a card in its place has earned a tick. */
  judged: boolean;
}

function SeenCards({ group, cards, compared, judged }: GroupProps): JSX.Element {
  const marks = { stray: 'differs', held: undefined, unchecked: compared ? 'uncovered' : undefined } as const;
  return (
    <div class="stack seen-cards" data-cards={group}>
      <span class="eyebrow">{GROUPS[group].heading}</span>
      <CardRow cards={cards}>
        {(seen, index) => (
          <span key={index} class={`seen ${seen.status}`}>
            <PlayingCard card={seen.card} label={labelOf(seen, compared)} mark={marks[seen.status]} />
            {seen.status === 'held' && judged && <Glyph name="check" />}
            {isStray(seen) && <Glyph name={judged ? 'cross' : 'query'} />}
          </span>
        )}
      </CardRow>
    </div>
  );
}

const PLACES = {
  held: { mark: 'picked', note: ', seen' },
  stray: { mark: 'due', note: ', where another card came' },
  unchecked: { mark: undefined, note: '' },
} as const;

function Deck({ deck, seen }: { deck: readonly string[]; seen: readonly SeenCard[] }): JSX.Element {
  const statuses = new Map(seen.map(({ place, status }) => [place, status]));
  return (
    <details class="disclosure">
      <summary>The deck that the seeds give</summary>
      <CardRow cards={deck}>
        {(card, index) => {
          const { mark, note } = PLACES[statuses.get(index) ?? 'unchecked'];
          return (
            <PlayingCard
              key={index}
              card={card}
              label={`Card ${index + 1}: ${describeItem(card)}${note}`}
              mark={mark}
            />
          );
        }}
      </CardRow>
    </details>
  );
}

interface Props {
  deal: DealReport;
  report: RoundReport;
  /** Cards that may be face down are left out. */
  inPlay: boolean;
}

/** A deal that was seen in part. Its disclosures hold their content while closed, for a report without script. */
export function DealView({ deal, report: { status, got, expected, differences }, inPlay }: Props): JSX.Element {
  const groups = (Object.keys(GROUPS) as Group[]).filter(
    (group) => deal[group].length > 0 && !(inPlay && (group === 'others' || deal.mayBeFaceDown)),
  );
  const shown = groups.flatMap((group) => deal[group]);
  const judged = status !== 'unchecked';
  const compared = deal.deck !== undefined || shown.some((seen) => seen.status !== 'unchecked');
  const swaps = groups.flatMap((group) =>
    deal[group].filter(isStray).map(({ card, expected }) => ({
      title: GROUPS[group].stray,
      got: card,
      expected,
      unknown: !isCard(expected),
    })),
  );
  const sent = got !== undefined && !inPlay && { cards: got, expected, differences };
  return (
    <>
      <Swaps swaps={swaps} most={MOST_CALLED_OUT} due={judged ? undefined : 'expected'} />
      {sent && swaps.length === 0 && <DifferingCards {...sent} />}
      {groups.map((group) => (
        <SeenCards key={group} group={group} cards={deal[group]} compared={compared} judged={judged} />
      ))}
      {compared && shown.some((seen) => seen.status === 'unchecked') && (
        <p class="muted small">The verdict does not cover the grey cards with a dashed edge.</p>
      )}
      {inPlay && (shown.length < cardsOf(deal).length || got !== undefined) && (
        <p class="muted small">
          The {shown.length > 0 && 'other '}cards are hidden while the game is in play, since some may be face down.
        </p>
      )}
      {deal.deck && !inPlay && <Deck deck={deal.deck} seen={cardsOf(deal)} />}
      {sent && (
        <details class="disclosure" open={differences.length > 0}>
          <summary>The deck that the site sent</summary>
          <div class="stack">
            <MarkedCards {...sent} />
          </div>
        </details>
      )}
    </>
  );
}
