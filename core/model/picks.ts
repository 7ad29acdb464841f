import * as z from 'zod/mini';
import { MOST_PICKS } from './message-limits';
import { Count } from './values';

/** A tile as the page asked for it: its number, or its row and column. */
const Tile = z.array(Count).check(z.minLength(1), z.maxLength(2));
export type Tile = z.infer<typeof Tile>;
const Tiles = z.array(Tile).check(z.maxLength(MOST_PICKS));

/** The tiles that the player opened in a game of mines, and what the site said of them. */
export const Picks = z.object({
  safe: Tiles,
  /** Those that were not called safe. Picks may overlap, so any of them may be the one that lost the game. */
  others: Tiles,
  /** `unsaid`: a pick was answered with the board, and no word says whether it won or lost. */
  end: z.optional(z.enum(['lost', 'unsaid'])),
});
export type Picks = z.infer<typeof Picks>;
