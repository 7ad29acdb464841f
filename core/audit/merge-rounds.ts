import type { RoundEvent } from '../model/events';

export interface Rounds {
  /** One for each round: its last step, with the order of its first. */
  rounds: RoundEvent[];
  /** By round, the other outcomes that were given for it. Each must hold too. */
  earlierSteps: Map<number, RoundEvent[]>;
  /** Hands seen of deals whose whole deck was seen as well. */
  glimpses: RoundEvent[];
}

export const sameOutcome = (a: RoundEvent, b: RoundEvent): boolean =>
  JSON.stringify(a.outcome) === JSON.stringify(b.outcome);
const agree = <T>(a: T | undefined, b: T | undefined): boolean => a === undefined || b === undefined || a === b;

/** Whether two events on one nonce or hand tell of one round. History may use other ids than play did. */
function isRetelling(held: RoundEvent, event: RoundEvent): boolean {
  if (event.repeated || held.partial !== event.partial) return false;
  if (!held.recap && !event.recap && !agree(held.id, event.id)) return false;
  return held.outcome === undefined || event.outcome === undefined || held.open === true || sameOutcome(held, event);
}

function merge(held: RoundEvent, event: RoundEvent): RoundEvent {
  const later = event.outcome !== undefined && (held.outcome === undefined || held.open === true);
  const [main, other] = later ? [event, held] : [held, event];
  const resumed = held.recap && (held.open || held.outcome === undefined);
  // An outcome that only history disclosed was not witnessed, even if the bet was.
  const onlyRetold = main.recap && (other.recap || !sameOutcome(main, other));
  return {
    ...main,
    seq: held.seq,
    time: held.time,
    began: Math.min(held.began, event.began),
    unanswered: held.unanswered,
    id: main.id ?? other.id,
    nonce: main.nonce ?? other.nonce,
    scheme: main.scheme ?? other.scheme,
    tie: event.tie && held.tie,
    recap: resumed || onlyRetold || undefined,
  };
}

/** Whether no two events can be one round, which spares an auto-bettor's million rounds the maps below. */
function areDistinct(events: RoundEvent[]): boolean {
  let last = -1;
  for (const { nonce, partial } of events) {
    if (nonce === undefined || nonce <= last || partial) return false;
    last = nonce;
  }
  return true;
}

/** Joins the steps and repeats of each round. */
export function mergeRounds(events: RoundEvent[]): Rounds {
  const earlierSteps = new Map<number, RoundEvent[]>();
  if (areDistinct(events)) return { rounds: events, earlierSteps, glimpses: [] };

  const rounds: RoundEvent[] = [];
  const glimpses: RoundEvent[] = [];
  const byId = new Map<string, number>();
  const byNumber = new Map<number | string, number>();
  const hasWholeDecks = events.some((event) => !event.partial && !event.recap && Array.isArray(event.outcome));
  const lastWhole = events.reduce((last, event) => Math.max(last, event.partial ? -1 : (event.nonce ?? -1)), -1);

  for (const event of events) {
    if (event.partial && hasWholeDecks && (lastWhole < 0 || (event.nonce ?? 0) <= lastWhole)) {
      glimpses.push(event);
      continue;
    }
    const plain = event.nonce ?? (event.hand === undefined ? undefined : `hand ${event.hand}`);
    const number = event.partial && plain !== undefined ? `partial ${plain}` : plain;
    let index = event.id === undefined ? undefined : byId.get(event.id);
    let held = index === undefined ? undefined : rounds[index];
    if (!held || !agree(held.nonce, event.nonce) || !agree(held.hand, event.hand) || held.partial !== event.partial) {
      index = number === undefined ? undefined : byNumber.get(number);
      held = index === undefined ? undefined : rounds[index];
      if (held && !isRetelling(held, event)) held = undefined;
    }
    if (held && index !== undefined) {
      const merged = merge(held, event);
      const step = merged.outcome === held.outcome ? event : held;
      if (step.outcome !== undefined && !sameOutcome(step, merged)) {
        earlierSteps.set(index, [...(earlierSteps.get(index) ?? []), step]);
      }
      rounds[index] = merged;
    } else index = rounds.push(event) - 1;
    if (event.id !== undefined) byId.set(event.id, index);
    if (number !== undefined && !byNumber.has(number)) byNumber.set(number, index);
  }
  return { rounds, earlierSteps, glimpses };
}
