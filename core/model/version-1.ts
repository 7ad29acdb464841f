import * as z from 'zod/mini';
import { RoundEvent, SeriesEvent } from './events';
import type { Known, Layout, Subject } from './knowledge';
import { SeriesHeader } from './series';
import { Count } from './values';

// What version 1 of the store, the backup and the proof held, where it differs. Parsing drops `url` and `unlabelled`.

/** How well one candidate had agreed with a site's rounds. `subject` is such as `euchre 24`. */
export const Fit = z.object({
  topic: z.enum(['commitment', 'scheme', 'variant', 'first-nonce', 'layout']),
  subject: z.string(),
  choice: z.string(),
  bits: z.number(),
  pinned: z.boolean(),
});
export type Fit = z.infer<typeof Fit>;

export const HeaderV1 = z.extend(SeriesHeader, { known: z.optional(z.array(Fit)) });

export const EventV1 = z.union([
  z.extend(RoundEvent, { repeated: z.optional(z.literal(true)), unanswered: z.optional(Count) }),
  SeriesEvent,
]);
export type EventV1 = z.infer<typeof EventV1>;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

function wayOf(name: string, cards: number): Pick<Layout, 'way' | 'piles'> | undefined {
  const piles = (place: (pile: number, row: number) => number): number[][] =>
    range(7).map((pile) => range(pile + 1).map((row) => place(pile, row)));
  if (name === 'klondike-rows') return { way: 'rows', piles: piles((pile, row) => (row * (13 - row)) / 2 + pile) };
  if (name === 'klondike-columns')
    return { way: 'columns', piles: piles((pile, row) => (pile * (pile + 1)) / 2 + row) };
  // A block did not say how many seats there are, and a way of the site's own did not say where it starts.
  const seats = name === 'block' ? 1 : Number(/^round-([2-8])$/.exec(name)?.[1] ?? 0);
  const dealt = range(seats).map((seat) => range(cards).map((card) => seat + card * seats));
  return seats > 0 && cards > 0 && seats * cards <= 512
    ? { way: seats > 1 ? 'round' : 'block', piles: dealt }
    : undefined;
}

/** What the pins among `fits` have settled. `version` is the shuffle's, which is now part of a subject's name. */
export function knownFrom(fits: readonly Fit[], version: number | undefined, sinceOf = (_: Fit): number => 0): Known[] {
  const pins = fits.filter(({ pinned }) => pinned);
  const variantOf = ({ subject, choice }: Fit): Fit | undefined =>
    pins.find((pin) => pin.topic === 'variant' && [subject, `${choice} ${subject}`].includes(pin.subject));
  const paired = pins.filter(({ topic }) => topic === 'scheme').map(variantOf);

  return pins.flatMap((fit): Known[] => {
    const { topic, choice, bits } = fit;
    const evidence = { bits, since: sinceOf(fit) };
    if (topic === 'commitment')
      return [{ topic, hashing: choice === 'bytes' ? 'sha256 hex' : 'sha256 text', ...evidence }];
    if (topic === 'first-nonce') {
      const nonces = fits.flatMap((other) =>
        other.topic === topic ? (Count.safeParse(Number(other.choice)).data ?? []) : [],
      );
      return [{ topic, nonces, ...evidence }];
    }
    // The subject is the game, the scheme that its rounds name, and a size. A variant's starts with any other scheme.
    const [, lead, game, named, size] =
      /^(?:(\S+\/\S+) )??([^/]*?) ?(\S+\/\S+)? ?(\d+)?$/.exec(fit.subject.slice(0, 300)) ?? [];
    const label = [named, version && `v${version}`].filter(Boolean).join(' ') || undefined;
    const subject = (form: string): Subject => ({
      game: game || undefined,
      label,
      shape: `${form} ${size ?? ''}`.trim(),
    });
    if (topic === 'layout') {
      const [scheme, deck, name = '', end] = choice.split('|');
      const way = wayOf(name, Number(size));
      if (!scheme || !way) return [];
      const layout: Layout = { deck, fromBack: end === 'back', ...way, stock: 'onward', zones: {}, seats: [] };
      return [{ topic, subject: subject('hand'), rule: { scheme }, layout, ...evidence }];
    }
    const [scheme, variant] = topic === 'scheme' ? [choice, variantOf(fit)?.choice] : [lead ?? named, choice];
    if (!scheme || paired.includes(fit)) return [];
    const form = size === undefined || /^generic\/|roulette$/.test(scheme) ? 'number' : 'list';
    return [{ topic: 'rule', subject: subject(form), rules: [{ scheme, variant }], tellings: [], ...evidence }];
  });
}

/** A status counted the bets that were open so far, and any later round or status counted them again. */
export const lastCountIn = (events: readonly EventV1[]): EventV1 | undefined =>
  events.findLast((event) => event.kind === 'round' || (event.kind === 'status' && event.unanswered));

/** A bet with no answer is now an event of its own, and a repeated answer is told by its having been a new bet. */
export function eventsFrom(event: EventV1, isLastCount: boolean): SeriesEvent | SeriesEvent[] {
  if (event.kind === 'status' && event.unanswered) {
    return isLastCount ? { ...event, request: event.seq } : { ...event, unanswered: undefined };
  }
  if (event.kind !== 'round' || !('repeated' in event || 'unanswered' in event)) return event;
  const { repeated, unanswered, ...round } = event;
  const { seq, time, began: request } = round;
  const lost: SeriesEvent[] = unanswered ? [{ kind: 'status', seq, time, unanswered, request }] : [];
  return [...lost, repeated ? { ...round, bet: true } : round];
}

export function fromVersion1<Old extends { known?: Fit[]; events: EventV1[] }>({
  known = [],
  events,
  ...rest
}: Old): Omit<Old, 'known' | 'events'> & { known?: Known[]; events: SeriesEvent[] } {
  const version = events.flatMap((event) => (event.kind === 'status' && event.version) || []).at(-1);
  const [settled, last] = [knownFrom(known, version), lastCountIn(events)];
  const converted = events.flatMap((event) => eventsFrom(event, event === last));
  return { ...rest, ...(settled.length > 0 && { known: settled }), events: converted };
}
