import * as z from 'zod/mini';
import { DRAFT_VALUES, Draft } from '../../../model/draft';
import { Recipe } from '../../../model/recipe';
import { TextNote } from '../../../model/text-note';

/** What has been typed and pasted. `isEdited`: the form is checked, and not the paste, whose `notes` stay on show. */
export const Work = z.object({
  text: z.string(),
  scheme: z.optional(z.string()),
  typed: z.optional(Draft),
  isEdited: z.boolean(),
  confirmed: z.optional(Recipe),
  notes: z.array(TextNote),
});
export type Work = z.infer<typeof Work>;

export const NO_WORK: Work = { text: '', isEdited: false, notes: [] };

/** Choosing a game fills in its first nonce, so that alone is nothing typed. */
export const isEmpty = (draft: Draft): boolean => DRAFT_VALUES.every((key) => key === 'nonce' || !draft[key].trim());

export const lacksSeedAndHash = ({ serverSeed, commitment }: Draft): boolean =>
  serverSeed === '' && commitment.trim() === '';

/** The edit only names the game of pasted text. That text is then read again, as hashing can now tell its values apart. */
export const onlyNamesGame = (pasted: Draft, next: Draft): boolean =>
  !pasted.scheme && Object.keys(next.params).length === 0 && DRAFT_VALUES.every((key) => next[key] === pasted[key]);
