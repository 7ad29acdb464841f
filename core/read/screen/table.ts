import type { Zone, ZoneRole } from '../../model/cards-seen';
import type { StatedRound } from '../../model/reading';
import { isShuffledDeck } from '../decks';
import { compact } from '../general/statements';
import { type FaceUp, faceUpAmong } from './cards';
import { type Holder, Holders } from './holders';
import type { Part } from './parts';
import { Placed } from './placed';

const MAX_ZONES = 64;
const ROLES: Partial<Record<Part, ZoneRole>> = {
  tableau: 'own',
  waste: 'drawn',
  board: 'drawn',
  drawn: 'drawn',
  discard: 'theirs',
  foundation: 'theirs',
  cell: 'theirs',
  trick: 'theirs',
  meld: 'theirs',
  crib: 'theirs',
};

interface Group {
  readonly holder: Holder;
  readonly cards: readonly FaceUp[];
  /** Where columns or positions divide them. */
  readonly zones?: Zone[];
}

const namesOf = (cards: readonly FaceUp[]): string[] => cards.map(({ card }) => card);
const tableauOf = (piles: string[][]): Zone => ({ name: 'screen/tableau', role: 'own', piles });
const isHand = ({ part, owner }: Holder): boolean => part === 'hand' || (!part && owner !== undefined);
const mayBeOwn = (holder: Holder): boolean => isHand(holder) && /^(?:own|seat)$/.test(holder.owner ?? 'seat');

/** The whole decks in some cards: all of them together, or each of their rows. */
function decksIn(cards: readonly FaceUp[], labelled: boolean): StatedRound[] {
  const rows = [...Map.groupBy(cards, ({ lineage }) => lineage[0]).values()];
  if (rows.length > 1 && rows.some((row) => isShuffledDeck(namesOf(row))))
    return rows.flatMap((row) => decksIn(row, labelled));
  const outcome = namesOf(cards);
  if (!isShuffledDeck(outcome)) return [];
  if (labelled) return [{ outcome, labelled }];
  // Cards that are spread over several rows, or placed by their style, may not be in the order dealt.
  const inOrder =
    (rows.length === 1 || rows.length === cards.length) &&
    !/left|top|transl/.test(cards[0]?.element.getAttribute('style') ?? '');
  return [inOrder ? { outcome } : { outcome, doubt: 'reading' }];
}

/** FreeCell shows a whole deck too, but as a tableau. */
function takeDecks(groups: readonly Group[]): { decks: StatedRound[]; rest: Group[] } {
  const loose = groups.filter(({ holder: { part }, zones }) => zones?.[0]?.role !== 'own' && !(part && ROLES[part]));
  const taken: Group[] = [];
  const decks = [...Map.groupBy(loose, ({ holder }) => holder.parent ?? holder.element).values()].flatMap((rows) => {
    const found = decksIn(
      rows.flatMap(({ cards }) => cards),
      rows[0]?.holder.part === 'deck',
    );
    if (found.length > 0) taken.push(...rows);
    return found;
  });
  return { decks, rest: groups.filter((group) => !taken.includes(group)) };
}

function zoneOf({ holder, cards }: Group): Zone {
  const { part, owner, position } = holder;
  const piles = [namesOf(cards)];
  const role = owner && !/own|seat/.test(owner) ? 'theirs' : undefined;
  // Any seat may be the dealer's for a while, so a hand is named by its place alone.
  if (isHand(holder)) return { name: `screen/hand-${position}`, role: owner === 'own' ? owner : role, piles };
  const name = part && !owner ? part : `${part ?? 'cards'}-${position}`;
  return { name: `screen/${part === 'trick' ? part : name}`, role: role ?? (part && ROLES[part]), piles };
}

/** Reads the face-up cards as zones. */
export class Table {
  readonly placed = new Placed();
  /** The hand that was first seen face up alone, where no name says which is the player's. */
  private ownHand?: string;

  /** Each whole deck, each numbered hand where there are several, and all other cards as one round. */
  read(elements: ReadonlySet<Element>, left: number | undefined): StatedRound[] {
    const { decks, rest } = takeDecks(this.groupsOf(faceUpAmong(elements)));
    const titled = rest.filter(({ holder, zones }) => holder.number !== undefined && !zones && mayBeOwn(holder));
    // Several hands are the players' of one deal, unless each has a deal's number of its own.
    const numbered = new Set(titled.map(({ holder }) => holder.number)).size === titled.length ? titled : [];
    const handOf = ({ cards }: Group): Zone => ({ name: 'screen/hand', role: 'own', piles: [namesOf(cards)] });
    const apart = numbered.length > 1 ? numbered : [];
    const rounds = [
      ...decks,
      ...apart.map((group) => ({ cards: { zones: [handOf(group)] }, hand: group.holder.number })),
    ];

    const hands: Zone[] = [];
    const zones = rest.flatMap((group) => {
      if (group.zones || apart.includes(group)) return group.zones ?? [];
      const zone = numbered.includes(group) ? handOf(group) : zoneOf(group);
      if (mayBeOwn(group.holder)) hands.push(zone);
      return zone;
    });
    this.findOwn(hands);
    const joined = [...Map.groupBy(zones, ({ name }) => name)]
      .slice(0, MAX_ZONES)
      .map(([name, same]) =>
        compact({ name, role: same[0]?.role, piles: same.flatMap(({ piles }) => piles).slice(0, MAX_ZONES) }),
      );
    const hand = numbered.length === 1 ? numbered[0]?.holder.number : undefined;
    return joined.length > 0 ? [...rounds, compact({ cards: compact({ zones: joined, left }), hand })] : rounds;
  }

  private groupsOf(faceUp: readonly FaceUp[]): Group[] {
    const holders = new Holders(faceUp);
    return [...Map.groupBy(faceUp, (card) => holders.of(card)?.element).values()].flatMap((cards) => {
      const holder = cards[0] && holders.of(cards[0]);
      // The cards of a stock are face down, whether or not each is marked so.
      if (!holder || holder.part === 'stock') return [];
      const piles = holder.columns?.map((pile) => namesOf(cards.filter(({ lineage }) => lineage.includes(pile))));
      return { holder, cards, zones: piles ? [tableauOf(piles)] : this.placed.zonesOf(holder, cards) };
    });
  }

  /** A player sees their own cards before anyone else's. */
  private findOwn(hands: readonly Zone[]): void {
    const named = hands.find(({ role }) => role);
    this.ownHand = named?.name ?? this.ownHand ?? (hands.length === 1 ? hands[0]?.name : undefined);
    const own = hands.find(({ name }) => name === this.ownHand);
    if (own) for (const hand of hands) hand.role ??= hand === own ? 'own' : 'theirs';
  }
}
