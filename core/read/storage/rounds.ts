import type { StatedRound } from '../../model/reading';
import { compact } from '../general/statements';

const isDraw = ({ outcome }: StatedRound): boolean => outcome !== undefined && typeof outcome !== 'object';

const ownCards = ({ cards }: StatedRound): string[] =>
  cards?.zones.flatMap(({ role, piles }) => (role === 'own' ? piles.flat() : [])) ?? [];

/** So many cards in a row do not stay together through a shuffle. */
const SHORTEST_RUN = 5;

/** Whether cards have only gone from one end of the deck to the other, as in a burn or a turn of the stock. */
function isCycled(before: readonly unknown[], now: readonly unknown[]): boolean {
  const movesUp = (from: readonly unknown[], to: readonly unknown[]): boolean => {
    const rest = from.slice(from.indexOf(to[0]));
    const isRun = rest.length >= SHORTEST_RUN && rest.length < from.length;
    return isRun && rest.every((card, at) => card === to[at]);
  };
  return movesUp(before, now) || movesUp(now, before);
}

/**
 * Storage holds a state, which is written again and again and is changed a part at a time. This keeps the hash beside
 * which each deck, pile and result first lay, so that none is told twice, and no old hand is told of a new game.
 */
export class StoredRounds {
  private before = new Map<string, string>();
  private now = new Map<string, string>();
  private showsCards = false;
  /** The screen gave the first result, and so gives them all. */
  private showsDraws = false;
  private latest?: { hash: string; number?: number; cards: string[] };
  /** The whole deck that was last stored, and whether one under that hash has been cycled. */
  private deck?: { hash: string; cards: readonly unknown[]; hasCycled: boolean };

  /** Hears a round that the screen shows, which it may do before the page has stored it. */
  noteShown(round: StatedRound): void {
    if (!isDraw(round)) this.showsCards = true;
    else if (!this.latest) this.showsDraws = true;
  }

  /** Begins a look. What the last one did not see is forgotten. */
  turn(): void {
    this.before = this.now;
    this.now = new Map();
  }

  /** Whether any of it was not there at the last look, without taking note of it. */
  hasNews(rounds: readonly StatedRound[]): boolean {
    const trial = new StoredRounds();
    trial.before = this.before;
    return trial.news(rounds, '').length > 0;
  }

  /** The rounds that have changed, without what belongs to another game. */
  news(rounds: readonly StatedRound[], hash: string): StatedRound[] {
    return rounds.flatMap((round) => {
      const told = isDraw(round) ? this.newDraw(round, hash, rounds.length === 1) : this.newCards(round, hash);
      if (!told || (this.showsDraws && isDraw(told))) return [];
      // A stored nonce may already be the next one, so like a hand's number it may be one too high.
      const number = told.nonce ?? told.hand;
      const hand = rounds.length > 1 || this.isNumberOf(told, number, hash) ? number : undefined;
      return compact({ ...told, nonce: undefined, hand });
    });
  }

  /** The hash beside which it first lay, or nothing if it is new. */
  ownerOf(part: unknown, hash: string): string | undefined {
    const key = JSON.stringify(part);
    const owner = this.before.get(key);
    if (!this.now.has(key)) this.now.set(key, owner ?? hash);
    return owner;
  }

  /** The number may be stored a moment after the cards that it counts, or a moment before. */
  private isNumberOf(round: StatedRound, number: number | undefined, hash: string): boolean {
    const last = this.latest?.hash === hash ? this.latest : undefined;
    const cards = ownCards(round);
    const kept = cards.filter((card) => last?.cards.includes(card));
    const isOldHand = round.outcome === undefined && kept.length * 3 >= cards.length * 2 && last !== undefined;
    const isNew = number !== last?.number && !isOldHand;
    this.latest = {
      hash,
      number: isNew ? number : last?.number,
      cards: cards.length > 0 ? cards : (last?.cards ?? []),
    };
    // Under a number, a deal that the screen has shown already would be taken for another.
    return isNew && (isDraw(round) || !this.showsCards);
  }

  private newDraw(round: StatedRound, hash: string, isAlone: boolean): StatedRound | undefined {
    const { outcome, nonce, hand, id } = round;
    const sameResult = isAlone ? this.ownerOf([outcome], hash) : undefined;
    if (this.ownerOf([outcome, nonce, hand, id], hash) !== undefined) return undefined;
    if (sameResult === undefined) return round;
    // The same number may come twice, or the count may have moved on beside the last one.
    return sameResult === hash ? { ...round, doubt: 'reading' } : undefined;
  }

  private newCards(round: StatedRound, hash: string): StatedRound | undefined {
    const outcome =
      round.outcome !== undefined && this.ownerOf(round.outcome, hash) === undefined ? round.outcome : undefined;
    const all = round.cards?.zones ?? [];
    const owners = all.map((zone) => (zone.piles.flat().length > 0 ? this.ownerOf(zone, hash) : hash));
    if (outcome === undefined && !owners.includes(undefined)) return undefined;
    const zones = all.filter((_, at) => (owners[at] ?? hash) === hash);
    const cards = zones.length > 0 ? { ...round.cards, zones } : undefined;
    const doubt = Array.isArray(outcome) && this.mayBeCycled(round, outcome, hash) ? 'reading' : round.doubt;
    return { ...round, outcome, cards, doubt, params: outcome === undefined ? undefined : round.params };
  }

  /** A cycled deck may be a burn or a chosen cut, so it neither passes nor accuses. It also upsets the count of hands. */
  private mayBeCycled(round: StatedRound, cards: readonly unknown[], hash: string): boolean {
    const last = this.deck?.hash === hash ? this.deck : undefined;
    const cycled = last !== undefined && isCycled(last.cards, cards);
    const hasCycled = cycled || last?.hasCycled === true;
    this.deck = { hash, cards, hasCycled };
    return cycled || (hasCycled && (round.nonce ?? round.hand) === undefined);
  }
}
