/** Characters in one JSON value, such as a proof. The longest string that a browser holds is a little more. */
export const MAX_DOCUMENT_LENGTH = 500_000_000;
/** Characters in one recording, images and scripts included. */
export const MAX_RECORDING_LENGTH = 500_000_000;
/** Characters in one row of CSV. */
export const MAX_ROW_LENGTH = 1_000_000;
/** Characters of pasted text that is neither JSON nor CSV. */
export const MAX_TEXT_LENGTH = 1_000_000;
