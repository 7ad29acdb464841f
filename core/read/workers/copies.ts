import type { StatedRound } from '../../model/reading';
import { cardsIn, numberOf, type RoundsHad, repeats } from '../rounds-had';

function isSameRound(copy: StatedRound, round: StatedRound): boolean {
  const number = numberOf(copy);
  return (number === undefined || number === (numberOf(round) ?? number)) && repeats(copy, round);
}

/** Tells one worker's own rounds from its copies of the page's. Posts are known by their place among the worker's. */
export class Copies {
  /** Results of the page's that it has been given to work on, as for a chart. */
  private given?: { post: number; rounds: readonly StatedRound[] };
  /** How many rounds the page had had when it last asked this worker to bet. */
  private hadAtBet = 0;

  constructor(private readonly had: RoundsHad) {}

  get isWorkingOut(): boolean {
    return this.given !== undefined;
  }

  noteGiven(post: number, rounds: readonly StatedRound[]): void {
    const had = this.had.since(0);
    if (rounds.some((round) => had.some((other) => isSameRound(round, other)))) this.given = { post, rounds };
  }

  /** The answer to a bet may equal an earlier result, as a coin's often does. */
  noteBet(post: number): void {
    if (this.given?.post === post) return;
    this.given = undefined;
    this.hadAtBet = this.had.count;
  }

  isNews(round: StatedRound): boolean {
    // One card may be a bot's move.
    if (round.outcome === undefined && cardsIn(round).length < 2) return false;
    const { had, given } = this;
    if (had.since(given ? 0 : this.hadAtBet).some((other) => isSameRound(round, other))) return false;
    if (!given) return true;
    // What it works out may be rounded, averaged or counted from 1.
    return (numberOf(round) ?? -1) > had.highest && !given.rounds.some((other) => repeats(round, other));
  }
}
