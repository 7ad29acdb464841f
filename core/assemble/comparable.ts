/** A single result in a form to compare and store: `55.10` is 55.1, and `heads` stays a word, since NaN equals nothing. */
export const comparable = (outcome: number | string): number | string =>
  Number.isFinite(Number(outcome)) ? Number(outcome) : outcome;
