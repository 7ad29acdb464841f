import * as z from 'zod/mini';
import { Audit } from './audit';
import { Dates, SiteBackup } from './backup';
import { ManyEvents } from './many-events';
import { type Pointed, Pointer } from './pointing';
import { type Places, Reading } from './reading';
import { Recipe } from './recipe';
import { SeriesHeader } from './series';
import { SharedProfile } from './site-profile';
import { Count, Name, Seed } from './values';

/** From a content script. Its origin and tab come from the browser, never from the message. */
export const CaptureMessage = z.object({
  type: z.literal('capture'),
  /** Random, one for each run of the content script. */
  document: Name,
  /** Rises by one from 0, which is sent at once and may be empty. A batch is resent unchanged until acknowledged. */
  batch: Count,
  /** Parsed one by one, so that a bad reading cannot take good ones with it. */
  readings: z.array(z.unknown()),
});
export type CaptureMessage = Omit<z.infer<typeof CaptureMessage>, 'readings'> & { readings: Reading[] };
export const parseReading = (value: unknown): Reading | undefined => Reading.safeParse(value).data;

/** Left in the extension's storage, which no page can reach, by a content script whose page is closing. */
export const Parcel = z.object({ origin: z.string(), time: z.optional(Count), batches: z.array(CaptureMessage) });
export type Parcel = z.infer<typeof Parcel>;

/** `stored` is sent once the batch is on disk. `recall` asks for the recent loose strings again. */
export type CaptureReply =
  { status: 'stored'; places: Places; pointed?: Pointed; recall?: true } | { status: 'retry' } | { status: 'disabled' };

/** From the extension's own pages to the background, which is the only writer. */
export const Command = z.discriminatedUnion('type', [
  /** The user has looked at this series' mismatch. */
  z.object({ type: z.literal('mark-seen'), id: Name }),
  z.object({ type: z.literal('offer-seed'), id: Name }),
  z.object({ type: z.literal('paste-seed'), seed: Seed }),
  z.object({ type: z.literal('remember-cards'), id: Name, nonce: Count, cards: z.array(Name) }),
  /** Imports or restores. A long series comes in parts, each `from` so many events on, and is stored with its last. */
  z.object({
    type: z.literal('save'),
    parts: z.array(
      z.object({ header: SeriesHeader, dates: z.optional(Dates), from: Count, events: ManyEvents, last: z.boolean() }),
    ),
  }),
  /** A page has audited these series, each as of `eventCount` events. */
  z.object({
    type: z.literal('store-audits'),
    audits: z.array(z.object({ id: Name, eventCount: Count, audit: Audit })),
  }),
  z.object({ type: z.literal('delete-series'), ids: z.array(Name) }),
  z.object({ type: z.literal('delete-site'), origin: z.string() }),
  /** Forgets one entry, or with no `key` all that was learned about the site. */
  z.object({ type: z.literal('forget'), origin: z.string(), key: z.optional(z.string()) }),
  z.object({ type: z.literal('stop-search'), origin: z.string() }),
  z.object({ type: z.literal('search-again'), origin: z.string() }),
  /** The user says what a field of the site holds. It takes the place of any other guess at that. */
  z.extend(z.pick(Pointer, { where: true, also: true, meaning: true }), {
    type: z.literal('point'),
    origin: z.string(),
  }),
  z.object({ type: z.literal('unpoint'), origin: z.string(), where: Name }),
  z.object({ type: z.literal('import-profile'), origin: z.string(), profile: SharedProfile }),
  /** A recipe that was written after the site's games so far, for those that have no verdict. */
  z.object({ type: z.literal('try-recipe'), origin: z.string(), recipe: Recipe }),
  z.object({ type: z.literal('restore-site'), site: SiteBackup }),
  z.object({ type: z.literal('retry-time-stamps') }),
  z.object({ type: z.literal('remove-profile'), origin: z.string() }),
]);
export type Command = z.infer<typeof Command>;

export interface CommandResults {
  'mark-seen': null;
  'offer-seed': { seed: string };
  /** The stored series whose commitment the seed opens. */
  'paste-seed': { ids: string[] };
  'remember-cards': null;
  save: { added: number; merged: number; unchanged: number };
  'store-audits': null;
  'delete-series': null;
  'delete-site': null;
  forget: null;
  'stop-search': null;
  'search-again': null;
  point: null;
  unpoint: null;
  'import-profile': null;
  'remove-profile': null;
  'try-recipe': null;
  'restore-site': null;
  'retry-time-stamps': null;
}

export type CommandReply<T extends Command['type'] = Command['type']> =
  { ok: true; result: CommandResults[T] } | { ok: false; error: string };

/** From the popup to a tab's content scripts. Only a frame that filled a field replies, with `true`. */
export const FillSeedMessage = z.object({ type: z.literal('fill-seed'), seed: Seed });
export type FillSeedMessage = z.infer<typeof FillSeedMessage>;
