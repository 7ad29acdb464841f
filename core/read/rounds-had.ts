import type { Reading, StatedRound } from '../model/reading';

const MOST_KEPT = 200;

export const numberOf = ({ nonce, hand }: StatedRound): number | undefined => nonce ?? hand;

export const cardsIn = ({ cards, outcome }: StatedRound): unknown[] => [
  ...(Array.isArray(outcome) ? outcome : []),
  ...(cards?.zones.flatMap(({ piles }) => piles.flat()) ?? []),
];

/** Whether `copy` tells no result or card that `round` does not. A roll may be `55.10` in one and 55.1 in the other. */
export function repeats(copy: StatedRound, round: StatedRound): boolean {
  const { outcome } = copy;
  if (typeof outcome === 'object') return JSON.stringify(outcome) === JSON.stringify(round.outcome);
  if (outcome !== undefined) return outcome === round.outcome || Number(outcome) === Number(round.outcome);
  const cards = cardsIn(round);
  return cardsIn(copy).every((card) => cards.includes(card));
}

/** The rounds that a document has lately been told, by which a copy is known from one more round. */
export class RoundsHad {
  count = 0;
  /** The hash in play, and the highest nonce or hand number that was played under it. */
  hash?: string;
  highest = -1;
  private readonly kept: StatedRound[] = [];

  note({ direction, statements }: Reading): void {
    if (direction !== 'received') return;
    for (const { commitment, rounds = [], recap, foreign } of statements) {
      const isLive = !recap && !foreign;
      if (isLive && commitment && commitment !== this.hash) [this.hash, this.highest] = [commitment, -1];
      for (const round of rounds) {
        this.count += 1;
        if (this.kept.push(round) > MOST_KEPT) this.kept.shift();
        if (isLive) this.highest = Math.max(this.highest, numberOf(round) ?? -1);
      }
    }
  }

  /** Those that came once `count` had been told. */
  since(count: number): StatedRound[] {
    return this.kept.slice(Math.max(0, this.kept.length - (this.count - count)));
  }
}
