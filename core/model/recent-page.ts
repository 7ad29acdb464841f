import * as z from 'zod/mini';
import { FieldValue } from './pointing';
import { Moment, Reading, Request, Statement } from './reading';

/** A message of a page, as its content script hands it to the popup. It is never stored. */
export const PageMessage = z.extend(Moment, {
  direction: Reading.shape.direction,
  transport: z.string(),
  url: z.string(),
  method: z.string(),
  status: z.optional(z.number()),
  body: z.optional(z.unknown()),
  /** The request that it is, or that its transport pairs it with. */
  request: z.optional(Request),
  statements: z.catch(z.array(Statement), []),
  fields: z.catch(z.array(z.extend(FieldValue, { guarded: z.optional(z.literal(true)) })), []),
  answers: z.array(z.string()),
});
export type PageMessage = z.infer<typeof PageMessage>;

export const RecentPage = z.object({ url: z.string(), messages: z.array(PageMessage) });
export type RecentPage = z.infer<typeof RecentPage>;
