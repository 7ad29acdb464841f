const BOARD_SIZES = [25, 36, 49, 64];
/** With more of its rarer value, a list may be of tosses or of a ball's steps. */
const MOST_MINES = 1 / 4;

const isBoard = (value: unknown): value is (number | boolean)[] =>
  Array.isArray(value) &&
  BOARD_SIZES.includes(value.length) &&
  value.every((cell) => typeof cell === 'boolean' || cell === 0 || cell === 1);

const placesOf = (board: readonly (number | boolean)[], mine: boolean): number[] =>
  board.flatMap((cell, place) => (Boolean(cell) === mine ? [place] : []));

/** Which value of a board is the mine: the rarer one. */
export const mineIn = (value: unknown): boolean | undefined =>
  isBoard(value) ? [true, false].find((mine) => placesOf(value, mine).length <= value.length * MOST_MINES) : undefined;

export const asMines = <Value>(value: Value, mine: boolean | undefined): Value | number[] =>
  mine !== undefined && isBoard(value) ? placesOf(value, mine) : value;

/** Reads a board of 0 and 1, or of true and false, as the places of its mines. Any other value is left as it is. */
export function boardReader(): (value: unknown) => unknown {
  // The first board says which value is the mine, since a later one may have more mines than free cells.
  let first: { mine: boolean | undefined } | undefined;
  return (value) => {
    if (!isBoard(value)) return value;
    first ??= { mine: mineIn(value) };
    return asMines(value, first.mine);
  };
}
