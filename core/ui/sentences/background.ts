export const NO_SUCH_GAME = 'That game is no longer in the history.';
export const NO_COMMITMENT_YET =
  'No commitment has been saved for this game yet, so a new client seed would not protect it.';
export const SAVE_INTERRUPTED = 'Saving was interrupted, and the unfinished game was left out. Try again.';
export const NOT_A_HASH = 'Fair Witness saved nothing: select one whole hash, which has 64 letters and digits.';

export function whyNotStamped(error: unknown): string {
  if (error instanceof Error && error.name === 'TimeoutError')
    return 'The time-stamp authority did not answer in time.';
  if (error instanceof Error && error.message.startsWith('The time-stamp')) return `${error.message}.`;
  return error instanceof TypeError
    ? 'The time-stamp authority could not be reached.'
    : 'The time-stamp authority’s answer could not be read.';
}
