import * as z from 'zod/mini';
import { AskedSettings, Count, MAX_OUTCOME_ITEMS, Name } from './values';

/** The agreement that a candidate needs, beyond what the search for it spent, before it is settled. */
export const SETTLING_BITS = 40;
export const MOST_HELD_SETTINGS = 128;

/** A kind of game on one site. */
export const Subject = z.object({
  /** Its name, where that was known before play. */
  game: z.optional(Name),
  /** What else the site called it or its rule: an algorithm, a version, a name that came with the result. */
  label: z.optional(z.string()),
  /** The form and size of its outcome: `number 37`, `list 52`, `hand 10`. */
  shape: z.string(),
  /** A digest of the form of the request that asks for a round. */
  form: z.optional(Name),
  /** A digest of that request's verb and of the game that it names. Subjects are not told apart by it. */
  family: z.optional(Name),
  /** The settings that set it apart from a game that is asked for in the same form. */
  settings: z.optional(AskedSettings),
});
export type Subject = z.infer<typeof Subject>;

/** A scheme, with what it leaves unpublished filled in. */
export const Rule = z.object({ scheme: Name, variant: z.optional(Name) });
export type Rule = z.infer<typeof Rule>;

const Places = z.array(z.int().check(z.minimum(0), z.maximum(MAX_OUTCOME_ITEMS))).check(z.maxLength(512));

/** Where the cards that turn up in one zone have come from. */
export const ZoneHabit = z.object({
  /** How many times they came from the stock, and how many cards were passed over first: a burn, another's draw. */
  draws: Count,
  gaps: Places,
  /** How many had been dealt out of sight, and how many times they fitted neither way. */
  dealt: Count,
  misses: z.optional(Count),
  /** For a zone of the opening deal, such as a turned card: its places, each time. */
  places: z.optional(Places),
});
export type ZoneHabit = z.infer<typeof ZoneHabit>;

/** Which place of the deck goes where. Places count from the end that is dealt first. */
export const Layout = z.object({
  /** The unshuffled deck, by its name among the candidates. Absent where the scheme has its own. */
  deck: z.optional(Name),
  fromBack: z.boolean(),
  /** `rows` and `columns` lay out a tableau; the others deal to seats. `own` is a way that was only observed. */
  way: z.enum(['round', 'block', 'packets', 'rows', 'columns', 'own']),
  /** The places of each seat, or of each pile from the bottom up. */
  piles: z.array(Places).check(z.minLength(1), z.maxLength(64)),
  /** How the rest is drawn. `by-place`: each card of a hand is replaced by the one as many places into the stock. */
  stock: z.enum(['onward', 'far-end', 'by-place']),
  zones: z.record(z.string(), ZoneHabit),
  /** The player's seat at each nonce so far, or -1. Absent once games have been seen to differ in that. */
  seats: z.optional(z.array(z.int()).check(z.maxLength(64))),
});
export type Layout = z.infer<typeof Layout>;

/** Ways of telling a result that count only once they have agreed with the seeds. */
export const Telling = z.enum(['vague-field', 'second-field', 'screen']);
export type Telling = z.infer<typeof Telling>;

/** `since`: the `seq` at which it was settled. It is `before` only for play that began later. */
const evidence = { bits: z.number(), since: Count };

/** One thing that is settled about a site. */
export const Known = z.discriminatedUnion('topic', [
  /** `hashing` names the rule by which its seeds have opened their commitments. */
  z.object({ topic: z.literal('commitment'), hashing: Name, ...evidence }),
  /** Each first nonce that its series have had. It is settled only with one, and with enough bits. */
  z.object({ topic: z.literal('first-nonce'), nonces: z.array(Count), ...evidence }),
  /** `rules`: every candidate that still fits, likeliest first. `contested`: some series followed another rule. */
  z.object({
    topic: z.literal('rule'),
    subject: Subject,
    rules: z.array(Rule).check(z.minLength(1), z.maxLength(64)),
    tellings: z.array(Telling),
    contested: z.optional(z.literal(true)),
    /** It has held again after a series that did not follow it. */
    resumed: z.optional(z.literal(true)),
    /** The settings of the requests under which it has held. It is settled for no others. */
    settings: z.optional(z.array(Name).check(z.maxLength(MOST_HELD_SETTINGS))),
    /** The `seq` of the first round that it was settled on. Before that the site may have had another rule. */
    from: z.optional(Count),
    /** Its way of drawing again, after a number that is too high, has been seen to hold. */
    redraws: z.optional(z.literal(true)),
    ...evidence,
  }),
  /** `rivals`: the other shuffles that give every card seen so far. */
  z.object({
    topic: z.literal('layout'),
    subject: Subject,
    rule: Rule,
    rivals: z.optional(z.array(Rule).check(z.maxLength(64))),
    layout: Layout,
    ...evidence,
  }),
]);
export type Known<Topic = string> = Extract<z.infer<typeof Known>, { topic: Topic }>;

/** The rules that an entry rests on, likeliest first. */
export const rulesOf = (known: Known): Rule[] =>
  known.topic === 'rule' ? known.rules : known.topic === 'layout' ? [known.rule, ...(known.rivals ?? [])] : [];

/** Names an entry among a site's, so that it can be replaced or forgotten. */
export function keyOf(known: Known): string {
  if (!('subject' in known)) return known.topic;
  const { game, label, shape, form, settings = [] } = known.subject;
  return JSON.stringify([known.topic, game, label, shape, form, ...settings]);
}
