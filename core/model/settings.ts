import * as z from 'zod/mini';
import { Recipe } from './recipe';
import { SharedProfile } from './site-profile';

export const Settings = z.object({
  /** The RFC 3161 authority's address. Time-stamps are off without one. */
  timeStampUrl: z.optional(z.string()),
  /** Root certificates that the user trusts, in PEM. */
  timeStampRoots: z._default(z.array(z.string()), []),
  rpcUrl: z.optional(z.string()),
  /** Match patterns granted only for time-stamps or chain look-ups. Nothing is captured there. */
  serviceHosts: z._default(z.array(z.string()), []),
  /** The user's own schemes, by the origin that they are for. */
  recipes: z._default(z.record(z.string(), z.array(Recipe)), {}),
  /** The profile imported for each origin. Its recipes are among those above. */
  profiles: z._default(z.record(z.string(), SharedProfile), {}),
});
export type Settings = z.infer<typeof Settings>;
