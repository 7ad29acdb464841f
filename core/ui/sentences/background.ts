export const NO_SUCH_GAME = 'That game is no longer in the history.';
export const NO_COMMITMENT_YET =
  'No commitment has been saved for this game yet, so a new client seed would not protect it.';
export const SAVE_INTERRUPTED = 'Saving was interrupted, and the unfinished game was left out. Try again.';
export const NOT_A_HASH = 'Fair Witness saved nothing: select one whole hash, which has 64 letters and digits.';
