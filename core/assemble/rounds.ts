import type { Deal } from '../model/deal';
import type { RoundEvent, StatusEvent } from '../model/events';
import { agree } from './agree';
import { DealSeen } from './deals';

// Every answer to "is this the same round again?" is here.

export interface Rounds {
  /** One for each round: its last step, with the order of its first. */
  rounds: RoundEvent[];
  /** By round, the other outcomes that were given for it. Each must hold too. */
  tellings: Map<number, RoundEvent[]>;
  /** By round, the result that the screen last showed, where the network gave one too. */
  onScreen: Map<number, RoundEvent>;
  deals: Map<number, Deal>;
}

/** How far the screen may lag behind an auto-bettor. */
export const SCREEN_LAG = 16;

export const sameOutcome = (a: RoundEvent, b: RoundEvent): boolean =>
  typeof a.outcome === 'object'
    ? JSON.stringify(a.outcome) === JSON.stringify(b.outcome)
    : a.outcome === b.outcome || Number(a.outcome) === Number(b.outcome);
const numberOf = ({ nonce, hand }: RoundEvent): number | string | undefined =>
  nonce ?? (hand === undefined ? undefined : `hand ${hand}`);

/** Two bets are two rounds, whatever ids come back. Two chips that were both placed before the spin are one. */
function isNewBet(held: RoundEvent, event: RoundEvent): boolean {
  if (!event.bet || event.began < held.seq || held.open || held.outcome === undefined || held.vague !== event.vague)
    return false;
  // After a reload, a page may ask for its hand again.
  return event.page === held.page || !Array.isArray(event.outcome);
}

function merge(held: RoundEvent, event: RoundEvent): RoundEvent {
  // `{number: 17}` acknowledged the bet, if `{pocket: 4}` follows on the same nonce.
  const later =
    event.outcome !== undefined && (held.outcome === undefined || held.open || (held.vague && !event.vague));
  const [main, other] = later ? [event, held] : [held, event];
  const resumed = held.recap && (held.open || held.outcome === undefined);
  // An outcome that only history disclosed was not witnessed, even if the bet was.
  const onlyRetold = main.recap && (other.recap || !(sameOutcome(main, other) || other.cards));
  const changed =
    !other.recap &&
    !main.recap &&
    Object.entries(other.params ?? {}).some(
      ([name, value]) => typeof value !== 'object' && !agree(value, main.params?.[name]),
    );
  return {
    ...{
      ...main,
      seq: held.seq,
      time: held.time,
      began: Math.min(held.began, event.began),
      asked: held.asked,
      maybeBegan: held.maybeBegan,
    },
    ...{
      id: main.id ?? other.id,
      nonce: main.nonce ?? other.nonce,
      hand: main.hand ?? other.hand,
      scheme: main.scheme ?? other.scheme,
    },
    ...{
      form: held.form,
      family: held.family,
      settings: held.settings,
      cards: held.cards,
      picks: held.picks ?? event.picks,
      otherDraw: held.otherDraw ?? event.otherDraw,
      also:
        other.also && other.also !== 'same' && main.also !== 'differs' && main.also !== 'parted'
          ? other.also
          : main.also,
    },
    otherTerms: held.otherTerms ?? event.otherTerms ?? (changed || !agree(held.scheme, event.scheme) || undefined),
    ...{ ranOn: held.ranOn, nonceFixed: held.nonceFixed },
    tie: event.tie && held.tie,
    recap: resumed || onlyRetold || undefined,
  };
}

/** Whether no two events can be one round, which spares an auto-bettor's million rounds the maps below. */
function areDistinct(events: readonly RoundEvent[], sample: boolean): boolean {
  let last = -1;
  for (const { nonce = -1, partial, cards, shown } of events) {
    if (partial || cards || (!sample && (nonce <= last || shown))) return false;
    last = nonce;
  }
  return true;
}

const withHandAsCards = (event: RoundEvent): RoundEvent =>
  event.partial && Array.isArray(event.outcome)
    ? {
        ...event,
        outcome: undefined,
        cards: { zones: [{ name: 'hand', role: 'own', piles: [event.outcome.map(String)] }] },
      }
    : event;

/** Joins the steps, repeats and cards of each round. In a `sample`, each outcome is a round of its own. */
export function gatherRounds(events: RoundEvent[], statuses: readonly StatusEvent[], sample: boolean): Rounds {
  const all: Rounds = { rounds: events, tellings: new Map(), onScreen: new Map(), deals: new Map() };
  if (areDistinct(events, sample)) return all;
  const rounds: RoundEvent[] = [];
  const seen = new Map<number, DealSeen>();
  const byName = new Map<number | string | undefined, number>();
  const reshuffles = statuses.filter(({ reshuffled }) => reshuffled);
  /** The latest round that was seen as it was played, and the one before. */
  let [latest, previous] = [-1, -1];

  function named(event: RoundEvent): number | undefined {
    const index = event.id === undefined ? undefined : byName.get(`id ${event.id}`);
    const held = rounds[index ?? -1];
    if (held && agree(held.nonce, event.nonce) && agree(held.hand, event.hand)) return index;
    return (
      byName.get(numberOf(event)) ??
      (event.hand === undefined || event.nonce !== undefined ? undefined : byName.get(`hand ${event.hand}`))
    );
  }

  function roundOfOutcome(event: RoundEvent): number | undefined {
    const last = rounds[latest];
    // A deck that follows its hand is the same deal.
    const awaited =
      last &&
      last.outcome === undefined &&
      seen.has(latest) &&
      !event.bet &&
      !event.recap &&
      Array.isArray(event.outcome);
    const unnumbered = numberOf(event) === undefined && event.id === undefined;
    const copy =
      Array.isArray(event.outcome) &&
      event.outcome.length > 20 &&
      !event.bet &&
      (numberOf(event) === undefined || event.shown)
        ? rounds.findLastIndex((round) => sameOutcome(round, event))
        : -1;
    // History tells of a seed's only bet again, without the id or the nonce that it came with.
    const isRetold = event.recap && last && rounds.length === 1 && !last.recap && sameOutcome(last, event);
    const follows = (awaited && unnumbered) || (isRetold && agree(last.nonce, event.nonce));
    const index = sample ? undefined : copy >= 0 ? copy : (named(event) ?? (follows ? latest : undefined));
    const held = rounds[index ?? -1];
    if (!held || isNewBet(held, event)) return undefined;
    const isStep = held.outcome === undefined || event.outcome === undefined || held.open || held.vague || event.vague;
    return isStep || sameOutcome(held, event) || (event.id !== undefined && event.id === held.id) ? index : undefined;
  }

  function roundOfCards(event: RoundEvent): number | undefined {
    const [last, deal, before] = [rounds[latest], seen.get(latest), seen.get(previous)];
    const index = event.shown ? undefined : named(event);
    const held = rounds[index ?? -1];
    if (held) {
      const asksAgain =
        event.bet === true && event.form === held.form && event.began >= held.seq && event.page === held.page;
      return asksAgain && (!agree(event.id, held.id) || seen.get(index ?? -1)?.isOver(event, false))
        ? undefined
        : index;
    }
    if (!last || event.remembered || (event.recap && numberOf(event) !== undefined)) return undefined;
    // A history without numbers tells of the deals that were seen.
    if (event.recap && deal?.hasHand && !last.recap) return latest;
    // The screen may still be showing the deal before, or changing from it card by card.
    const strangers = (event.shown && deal?.strangers(event)) || [];
    if (
      before &&
      strangers.length > 1 &&
      !before.strangers(event).some((card) => strangers.includes(card)) &&
      !last.shown &&
      !deal?.isOver(event, false)
    )
      return previous;
    const differs = (key: 'nonce' | 'hand' | 'id'): boolean =>
      event.shown === last.shown && !agree(event[key], last[key]);
    // A `round` in mid-hand may count tricks, so it begins a deal only together with a hand.
    const hasHand = (deal ?? new DealSeen(before)).ownZone(event) !== undefined;
    const renumbered = hasHand && (differs('hand') || differs('id'));
    if (differs('nonce') || (renumbered && event.bet)) return undefined;
    const asksAgain =
      event.bet === true && event.verb === last.verb && event.seq > last.seq && event.form === last.form;
    if (!deal?.hasHand) return renumbered || asksAgain ? undefined : latest;
    return deal.isOver(event, renumbered) || (!hasHand && asksAgain && deal.strangers(event).length > 20)
      ? undefined
      : latest;
  }

  for (const event of events.map(withHandAsCards)) {
    if (
      event.shown &&
      event.outcome !== undefined &&
      typeof event.outcome !== 'object' &&
      latest >= 0 &&
      !rounds[latest]?.shown
    ) {
      const lagging = rounds
        .slice(-SCREEN_LAG)
        .findLastIndex(
          (round, at, recent) =>
            sameOutcome(round, event) &&
            (at === recent.length - 1 || !all.onScreen.has(rounds.length - recent.length + at)),
        );
      all.onScreen.set(lagging < 0 ? latest : Math.max(0, rounds.length - SCREEN_LAG) + lagging, event);
      continue;
    }
    let index = event.outcome === undefined && event.cards ? roundOfCards(event) : roundOfOutcome(event);
    const held = rounds[index ?? -1];
    if (index === undefined || !held) {
      if (event.cards?.zones.length === 0) continue;
      index = rounds.push(event) - 1;
      // A game that is taken up again may have moved on unseen, and the screen then shows that later round.
      if (!event.recap || latest < 0 || (event.nonce ?? -1) > (rounds[latest]?.nonce ?? Number.POSITIVE_INFINITY))
        [latest, previous] = [index, latest];
    } else if (event.outcome !== undefined || !event.cards) {
      const merged = merge(held, event);
      const step = merged.outcome === held.outcome ? event : held;
      const counts = step.outcome !== undefined && !sameOutcome(step, merged) && !(step.vague && !merged.vague);
      if (counts && !all.tellings.get(index)?.some((other) => sameOutcome(other, step)))
        all.tellings.set(index, (all.tellings.get(index) ?? []).slice(-63).concat(step));
      rounds[index] = merged;
    }
    const isNamed = !held || event.outcome !== undefined;
    for (const name of [
      event.id && `id ${event.id}`,
      numberOf(event),
      event.hand === undefined ? undefined : `hand ${event.hand}`,
    ]) {
      if (name !== undefined && isNamed && !(event.shown && event.cards) && (!held || !byName.has(name)))
        byName.set(name, index);
    }
    if (!event.cards) continue;
    const deal = seen.get(index) ?? new DealSeen(seen.get(index === latest ? previous : latest));
    seen.set(index, deal);
    deal.add(
      event,
      reshuffles.some(({ seq }) => seq > (rounds[index]?.seq ?? 0) && seq <= event.seq),
    );
  }
  // Without a hand there is no layout to hold other cards to, and the deck itself has been told.
  for (const [index, each] of seen) {
    const hasDeck = rounds[index]?.outcome !== undefined;
    if (each.hasHand || each.deal.unread || !hasDeck) all.deals.set(index, each.finished());
  }
  return { ...all, rounds };
}
