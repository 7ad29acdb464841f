import * as z from 'zod/mini';

/** What there is to say of how copied text was read. */
export const TextNote = z.object({
  file: z.optional(z.string()),
  /** Which value is which, or where one ends, is a guess that hashing did not confirm. */
  isUnsure: z.boolean(),
  /** The values that were taken for nothing, each with the words before it. */
  unused: z.array(z.object({ label: z.string(), value: z.string() })),
});
export type TextNote = z.infer<typeof TextNote>;
