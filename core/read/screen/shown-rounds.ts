import type { StatedRound } from '../../model/reading';
import { compact } from '../general/statements';
import { Recent } from '../recent';
import { Deals } from '../traffic/deals';
import type { Journal } from '../traffic/journal';
import type { Asked } from '../traffic/requests';

const cardsOf = (round: StatedRound | undefined): readonly unknown[] =>
  Array.isArray(round?.outcome) ? round.outcome : [];
const holdsAll = (cards: readonly unknown[], some: readonly unknown[]): boolean =>
  some.every((card) => cards.includes(card));

/** Follows the cards or the result on the screen, and reports each deal once, when it has settled. */
export class ShownRounds {
  private showing = '';
  private pending?: { round: StatedRound; asked: Asked; step: number };
  private deals = new Deals();
  private commitments = 0;
  private last?: StatedRound;
  private readonly decks = new Recent<string, true>(100);

  constructor(
    private readonly journal: Journal,
    private readonly mentions: () => string[],
  ) {}

  /** Notes what the screen shows now. Returns whether that changed. */
  see(round: StatedRound | undefined): boolean {
    const text = JSON.stringify(round ?? null);
    if (text === this.showing) return false;
    this.showing = text;
    const { pending, journal } = this;
    const [before, now] = [cardsOf(pending?.round), cardsOf(round)];
    const added = now.length - before.length;
    const same = String(pending?.round.outcome) === String(round?.outcome);
    // Cards are dealt in even packets, so one card after a whole hand is a draw.
    const dealing = before.length > 0 && added > 0 && holdsAll(now, before) && (added > 1 || (pending?.step ?? 0) < 4);
    const renumbered = pending && (pending.round.hand ?? pending.round.nonce) !== (this.last?.hand ?? this.last?.nonce);
    const catchingUp = renumbered && String(pending.round.outcome) === String(this.last?.outcome);
    if (pending && round && (dealing || catchingUp || (same && !renumbered)))
      this.pending = { ...pending, round, step: added };
    else {
      this.settle();
      const asked = journal.requests.playing ?? { ...journal.moment(), mentions: [], cues: {} };
      this.pending = round && { round, asked, step: now.length };
    }
    return true;
  }

  settle(): void {
    const { pending, journal } = this;
    this.pending = undefined;
    const round = pending && !journal.profiled && this.sift(pending.round);
    if (!pending || !round) return;
    this.last = pending.round;
    journal.write({
      direction: 'shown',
      statements: [{ rounds: [round] }],
      asked: pending.asked,
      mentions: this.mentions(),
    });
  }

  /** A new hand may share most of its cards with the last by chance. Then only its number shows that it is new. */
  private isDeal(round: StatedRound): boolean {
    const looksDealt = this.deals.isOpening({ ...round, nonce: undefined, hand: undefined });
    const [before, now] = [cardsOf(this.last), cardsOf(round)];
    const numberRose = (round.hand ?? 0) > (this.last?.hand ?? this.last?.nonce ?? Number.POSITIVE_INFINITY);
    const fresh = now.filter((card) => !before.includes(card)).length;
    return looksDealt || (numberRose && now.length === before.length && fresh >= 2);
  }

  private sift(shown: StatedRound): StatedRound | undefined {
    const { memory, operator } = this.journal;
    const number = shown.hand ?? shown.nonce;
    const stale = String(shown.outcome) === String(this.last?.outcome);
    if (this.commitments !== memory.commitments && !stale) {
      [this.commitments, this.deals, this.last] = [memory.commitments, new Deals(), undefined];
      this.decks.clear();
    }
    // The nonce on show may be the next one, so like a hand's number it may be one too high. An old one is no number.
    const hand = number === (this.last?.hand ?? this.last?.nonce) ? undefined : number;
    const round = compact({ ...shown, nonce: hand === 0 ? 0 : undefined, hand: hand || undefined });
    const cards = cardsOf(round);
    if (cards.length === 0) {
      if (memory.hasRounds || memory.hasCards || operator === 'suited' || (stale && hand === undefined))
        return undefined;
      return stale ? { ...round, doubt: 'reading' } : round;
    }
    if (!round.partial) {
      if (memory.decks.has(String(cards)) || this.decks.has(String(cards))) return undefined;
      this.decks.set(String(cards), true);
      // After the reveal, a deck without a number may be that of any hand.
      if (memory.revealed && (this.last || memory.round) && number === undefined) return undefined;
    } else if (cards.length < 2 || !this.isDeal(round)) return undefined;
    if (!memory.hasRounds) return round;
    // The network has carried this deal, so the screen can only confirm it or differ from it.
    const { nonce, hand: sentHand, partial } = memory.round ?? {};
    if (round.partial && (partial || !memory.round)) return undefined;
    return round.partial ? compact({ ...round, nonce, hand: sentHand }) : { ...round, doubt: 'reading' };
  }
}
