import type { StatedRound } from '../../model/reading';

/** Follows one player's hand through a game, to tell each opening deal from the draws, plays and sorts that follow it. */
export class Deals {
  private latest: readonly unknown[] = [];
  private dealtSize = 0;
  private number?: number;

  /** `moved`: it follows a move, which may have exchanged several cards. */
  isOpening({ outcome, nonce, hand }: StatedRound, moved = false): boolean {
    const cards = Array.isArray(outcome) ? outcome : [];
    const number = nonce ?? hand;
    const numbered = number !== undefined && this.number !== undefined;
    const opening = numbered ? number > (this.number ?? 0) : this.looksDealt(cards, moved);
    const dealtUnseen = this.dealtSize === 0 && cards.length > 1;
    this.latest = cards;
    if (opening || dealtUnseen) [this.dealtSize, this.number] = [cards.length, number];
    return opening;
  }

  private looksDealt(cards: readonly unknown[], moved: boolean): boolean {
    const { latest, dealtSize } = this;
    const kept = cards.filter((card) => latest.includes(card)).length;
    if (cards.length - kept < 2 || (moved && dealtSize === 0)) return false;
    if (latest.length <= 2 && latest.length < dealtSize) return true;
    if (cards.length < dealtSize || (kept > 0 && (kept === latest.length || moved))) return false;
    return kept < cards.length * 0.6;
  }
}
