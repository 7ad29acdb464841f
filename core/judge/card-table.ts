import type { SeenCard } from '../model/audit';
import { joined } from '../model/deal';
import type { Layout } from '../model/knowledge';

export const isTableau = ({ way }: Pick<Layout, 'way'>): boolean => way === 'rows' || way === 'columns';

export interface Mark extends SeenCard {
  group: 'own' | 'drawn' | 'others';
  /** For a stray. `alert`: an honest cause is left. `quiet`: an honest cause is likely, so it only costs the pass. */
  certainty?: 'sure' | 'alert' | 'quiet';
  /** It came after the opening deal. */
  later?: boolean;
}

/** Where one zone's cards lay this time, for `learn` to find the site's habits in. */
export interface Observed {
  zone: string;
  /** For the opening: their places, and whether those are the obvious ones. */
  places?: number[];
  plain?: boolean;
  /** For later cards: how many had been dealt out of sight, and how many of the stock were passed over for the rest. */
  dealt?: number;
  gap?: number;
  /** The gap is one that other seats' draws explain. `ours`: the zone's name says that it is drawn to. */
  explained?: boolean;
  ours?: boolean;
}

export interface Followed {
  marks: Mark[];
  observed: Observed[];
  /** How unlikely its agreement is by chance. */
  bits: number;
  seat: number | undefined;
  /** The player's opening cards are all where the layout puts them. */
  fits: boolean;
}

/** The hand fits, and no card of the deal is out of place. */
export const isWhole = ({ fits, marks }: Followed): boolean => fits && marks.every(({ status }) => status !== 'stray');

/** A deck as it is dealt: which places have been seen, and where the stock has got to. */
export class Table {
  /** For each place in the order of dealing, its place in the shuffled deck, and its card. */
  private readonly order: number[];
  readonly deck: string[];
  /** How many different cards it has. */
  readonly kinds: number;
  /** The first place of the stock, and the next to be drawn. */
  readonly start: number;
  cursor: number;
  readonly taken = new Set<number>();
  /** The places that the opening deal takes. */
  readonly dealt: number[];
  readonly marks: Mark[] = [];
  readonly observed: Observed[] = [];
  bits = 0;

  constructor(
    shuffled: readonly string[],
    readonly layout: Layout,
  ) {
    this.order = shuffled.map((_, at) => (layout.fromBack ? shuffled.length - 1 - at : at));
    this.deck = this.order.map((place) => shuffled[place] ?? '');
    this.kinds = new Set(shuffled).size;
    this.dealt = joined(layout.piles);
    this.start = Math.max(...this.dealt) + 1;
    this.cursor = this.start;
  }

  /** From now on the stock is drawn from its other end. */
  turnStock(): void {
    for (const list of [this.order, this.deck] as unknown[][]) list.push(...list.splice(this.cursor).reverse());
  }

  /** A card that was held to one place turns out to stand for another. */
  displace(mark: Mark, place: number): void {
    this.mark({ ...mark, place, status: 'stray', certainty: 'alert' });
    this.marks.splice(this.marks.indexOf(mark), 1);
  }

  /** `takes`: the place can give no other card. A stock that is only listed has still to be drawn. */
  mark(mark: Mark, takes = true): void {
    const { place, status } = mark;
    if (place !== undefined && takes) this.taken.add(place);
    const expected = status === 'stray' && place !== undefined ? this.deck[place] : undefined;
    this.marks.push({
      card: mark.card,
      group: mark.group,
      status,
      certainty: mark.certainty,
      later: mark.later,
      expected,
      place: place === undefined ? undefined : this.order[place],
    });
  }
}
