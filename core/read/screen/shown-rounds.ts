import type { Moment, StatedRound } from '../../model/reading';
import { compact } from '../general/statements';
import type { Journal } from '../traffic/journal';

type Kind = 'cards' | 'deck' | 'result';

interface Shown {
  readonly round: StatedRound;
  /** The hand's number or the nonce that stood beside it. */
  readonly number?: number;
}

interface Pending extends Shown {
  /** When it, or the first step towards it, appeared. */
  readonly seen: Moment;
}

interface Reported extends Shown {
  /** It went out with that number. */
  readonly numbered: boolean;
}

const kindOf = ({ cards, outcome }: StatedRound): Kind =>
  cards ? 'cards' : Array.isArray(outcome) ? 'deck' : 'result';
const contentOf = (round: StatedRound | undefined): string => JSON.stringify(round?.cards ?? round?.outcome ?? null);

function cardsOf(round: StatedRound | undefined): readonly unknown[] {
  return Array.isArray(round?.outcome)
    ? round.outcome
    : (round?.cards?.zones.flatMap(({ piles }) => piles.flat()) ?? []);
}

/** Whether cards were only added, or nearly all lie where they did. */
function followsOn(before: StatedRound, after: StatedRound): boolean {
  const [was, now] = [before, after].map(({ cards }) =>
    (cards?.zones ?? []).flatMap(({ name, piles }) =>
      piles.flatMap((pile, at) => pile.map((card) => name + at + card)),
    ),
  ) as [string[], string[]];
  return was.every((card) => now.includes(card)) || now.filter((card) => !was.includes(card)).length * 3 < now.length;
}

/** Reports the cards, the decks and the result on the screen, each time that they have changed and are still. */
export class ShownRounds {
  private showing = new Map<string, Shown>();
  /** What was on show when the page was last still. */
  private settled = new Set<string>();
  private readonly pending = new Map<string, Pending>();
  private readonly last: Partial<Record<Kind, Reported>> = {};
  private commitments = 0;

  constructor(
    private readonly journal: Journal,
    private readonly mentions: () => string[],
  ) {}

  /** Notes what the screen shows now, and the number beside it. Returns whether that changed. */
  see(rounds: readonly StatedRound[], pageNumber?: number): boolean {
    const { journal, pending, showing: before } = this;
    const newDecks = rounds.filter((round) => kindOf(round) === 'deck' && !this.settled.has(contentOf(round)));
    this.showing = new Map(
      rounds.map((round) => {
        const kind = kindOf(round);
        const number = round.hand ?? round.nonce ?? (kind === 'deck' && newDecks.length > 1 ? undefined : pageNumber);
        // The same pocket may come twice, and then only its number changes.
        return [contentOf(round) + (kind === 'result' ? number : ''), { round, number }];
      }),
    );
    const began = this.release(rounds);
    let changed = before.size !== this.showing.size;
    for (const [key, { round, number }] of this.showing) {
      const [waiting, kind] = [pending.get(key), kindOf(round)];
      changed ||= !before.has(key);
      // The number may change a moment after the cards, or a moment before the next.
      if (waiting && (waiting.number ?? this.last[kind]?.number) === this.last[kind]?.number)
        pending.set(key, { ...waiting, number });
      if (before.has(key) || this.settled.has(key)) continue;
      pending.set(key, { round, number, seen: (kind !== 'result' && began) || journal.moment() });
    }
    return changed;
  }

  /** `still`: the page has been left alone for long enough that nothing on it is in motion. */
  settle(still: boolean): void {
    for (const [key, waiting] of this.pending) {
      // A wheel shows many numbers before it stops. Where the network has told the round, its result can wait.
      if (!still && kindOf(waiting.round) === 'result' && this.journal.memory.hasRounds) continue;
      this.pending.delete(key);
      this.report(waiting);
    }
    this.settled = new Set([...this.showing.keys()].filter((key) => !this.pending.has(key)));
  }

  /**
   * Deals with what has gone before it was reported. A step on the way to what is there now is dropped, and its moment
   * returned. Anything else would be lost, so it is reported.
   */
  private release(rounds: readonly StatedRound[]): Moment | undefined {
    let began: Moment | undefined;
    for (const [key, gone] of this.pending) {
      if (this.showing.has(key)) continue;
      this.pending.delete(key);
      const kind = kindOf(gone.round);
      const told = this.last[kind]?.round;
      if (kind === 'cards') {
        const known = new Set([told, ...rounds].flatMap(cardsOf));
        if (rounds.length > 0 && cardsOf(gone.round).every((card) => known.has(card))) began = gone.seen;
        else if (cardsOf(gone.round).some((card) => !known.has(card))) this.report(gone);
      } else if (kind === 'deck' || !this.isPassing(gone, rounds, told)) this.report(gone);
    }
    return began;
  }

  /** A result is on its way if the network has the round, or if it or its number has yet to catch up with the other. */
  private isPassing({ round, number }: Shown, [next]: readonly StatedRound[], told: StatedRound | undefined): boolean {
    if (this.journal.memory.hasRounds) return true;
    if (!next) return false;
    const oldNumber = number === this.last.result?.number;
    return contentOf(round) === contentOf(oldNumber ? next : told);
  }

  private report({ round: shown, number, seen }: Pending): void {
    const { journal } = this;
    const { commitments, hasRounds } = journal.memory;
    const kind = kindOf(shown);
    const last = this.last[kind];
    const same = contentOf(shown) === contentOf(last?.round);
    // Each game may begin with the number that the last one ended on.
    const restarted = commitments !== this.commitments && !same && (number ?? 0) <= 1;
    const isNew = restarted || number !== last?.number;
    const stays = last !== undefined && (kind === 'cards' ? followsOn(last.round, shown) : same && kind === 'deck');
    if (journal.profiled || (kind === 'result' && same && (hasRounds || !isNew))) return;

    // An old number beside other cards is stale, and a new one beside the same cards is early.
    const early = stays && isNew && last.numbered;
    const numbered = number !== undefined && (stays && !isNew ? last.numbered : isNew && !early);
    this.last[kind] = early ? { ...last, round: shown } : { round: shown, number, numbered };
    this.commitments = commitments;
    for (const key of this.settled) if (!this.showing.has(key)) this.settled.delete(key);
    const hand = numbered ? number : undefined;
    // The nonce on show may be the next one, so like a hand's number it may be one too high.
    const round: StatedRound = shown.cards
      ? { cards: shown.cards, hand }
      : { ...shown, nonce: hand === 0 ? 0 : undefined, hand: hand || undefined };
    if (kind === 'result' && same) round.doubt = 'reading';
    journal.write({ direction: 'shown', statements: [{ rounds: [compact(round)] }], seen, mentions: this.mentions() });
  }
}
