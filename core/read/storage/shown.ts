import type { StatedRound, Statement } from '../../model/reading';
import { compact } from '../general/statements';

const cardsOf = ({ rounds = [] }: Statement): string[] =>
  rounds.flatMap(
    ({ cards }) => cards?.zones.flatMap(({ role, piles }) => (role === 'stock' ? [] : piles.flat())) ?? [],
  );

const unnumbered = (round: StatedRound): StatedRound => (round.cards ? compact({ ...round, hand: undefined }) : round);

/** A page may show a deal before it stores it, which no network game does. This fits such cards to the stored game. */
export class ShownCards {
  private lastShown: string[] = [];
  private lastStored: string[] = [];
  /** The hash that the screen last gave. */
  private hash?: string;

  noteStored(statement: Statement): void {
    if (statement.rounds) this.lastStored = cardsOf(statement);
    this.hash = undefined;
  }

  fit(statement: Statement, game?: { hash: string; isDealt: boolean; isOver: boolean }): Statement {
    if (statement.recap) return statement;
    this.hash = statement.commitment ?? this.hash;
    const cards = cardsOf(statement);
    const isMostlyNew = (before: string[]): boolean =>
      cards.filter((card) => !before.includes(card)).length * 2 > cards.length;
    const isNewDeal = isMostlyNew(this.lastShown) && isMostlyNew(this.lastStored);
    if (cards.length > 0) this.lastShown = cards;
    if (cards.length === 0 || !game || (this.hash ?? game.hash) !== game.hash) return statement;
    // The screen may count from 1 where storage counts from 0, and the two would seem to skip a hand.
    const fitted = { ...statement, rounds: statement.rounds?.map(unnumbered) };
    // Cards that nothing asked for would be taken for the last game's, which the screen can be slow to clear.
    if (isNewDeal && game.isOver) return { ...fitted, fresh: true };
    return isNewDeal && !game.isDealt ? { commitment: game.hash, ...fitted } : fitted;
  }
}
