import * as z from 'zod/mini';
import { FieldValue } from './pointing';
import { Reading } from './reading';
import { OpenRequest } from './site-state';
import { Count } from './values';

/** Values of one message that wait apart from its reading, until it is known whether they are facts of a game. */
export const SeenFields = z.extend(
  z.pick(Reading, { tick: true, time: true, direction: true, request: true, game: true, picks: true }),
  {
    page: Count,
    tab: z.number(),
    /** Absent where the page has only now recalled the message. */
    seq: z.optional(Count),
    /** The request before it, which no stored reading may hold. */
    asked: z.optional(OpenRequest),
    fields: z.array(FieldValue),
  },
);
export type SeenFields = z.infer<typeof SeenFields>;
