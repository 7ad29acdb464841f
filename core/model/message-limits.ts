/** Characters in one message. A longer one is not parsed. */
export const MAX_MESSAGE_LENGTH = 2_000_000;
/** Levels of nesting, counting JSON inside strings. */
export const MAX_DEPTH = 64;
/** Values read in one message. */
export const MAX_VALUES = 200_000;
/** Statements kept from one message or one look at the page. */
export const MAX_STATEMENTS = 500;
/** Unlabelled strings kept from one message. */
export const MAX_LOOSE_STRINGS = 32;

/** Text that goes unread counts as an overflow only when this matches it. */
export const FAIRNESS_WORDS =
  /(?:server|client|revealed)[\W_]?seed|seed[\W_]?hash|commitment|deck(?:[\W_]?order)?\\?"|nonce\\?":\s*\d/i;
/** The tiles of one game of mines. */
export const MOST_PICKS = 64;
