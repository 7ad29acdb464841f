import type { RoundEvent } from '../../model/events';
import { CANDIDATE_DECKS } from '../../schemes/decks';
import { findScheme } from '../../schemes/registry';
import type { Scheme } from '../../schemes/scheme';
import { declaredShuffle, isShuffle, SHUFFLE_V1, SHUFFLE_V2 } from '../declared';
import { otherSeeds } from './client-seeds';
import { type Group, subjectOf } from './groups';
import { isOwnWay, layoutBits, locate, ownWay, seatPlaces, usualWays } from './layouts';
import { MATCHED, type Placing, type Table } from './table';

/** Hands that may have gone by unseen between two that were read. */
const MAX_HANDS_MISSED = 8;
const ENDS = ['front', 'back'];

/** Written `scheme|deck|way|end` in a pin. */
interface Layout {
  scheme: Scheme;
  deck: string;
  way: string;
  end: string;
}

interface Dealt {
  layout: Layout;
  clientSeed: string;
  hands: (Placing & { nonce: number; holds: boolean })[];
  held: number;
}

const nameOf = ({ scheme, deck, way, end }: Layout): string => [scheme.id, deck, way, end].join('|');
const cardsOf = ({ outcome }: RoundEvent): unknown[] => (Array.isArray(outcome) ? outcome : []);

function pinnedLayout(table: Table, round: RoundEvent): Layout | undefined {
  const [id = '', deck = '', way = '', end = ''] =
    table.lessons.pinned('layout', subjectOf(table.facts, round))?.split('|') ?? [];
  const scheme = findScheme(id);
  return scheme && Object.hasOwn(CANDIDATE_DECKS, deck) ? { scheme, deck, way, end } : undefined;
}

function deckMaker(table: Table): (layout: Layout, clientSeed: string, nonce: number) => string[] {
  const decks = new Map<string, string[]>();
  return ({ scheme, deck }, clientSeed, nonce) => {
    const key = [scheme.id, deck, nonce, clientSeed].join();
    const round = { params: { deck: [...(CANDIDATE_DECKS[deck] ?? [])] } };
    const made = decks.get(key) ?? table.dealerFor(scheme).deal(clientSeed, nonce, round, scheme.variants(round)[0]);
    decks.set(key, Array.isArray(made) ? made.map(String) : []);
    return decks.get(key) ?? [];
  };
}

type DeckMaker = ReturnType<typeof deckMaker>;

function dealHands(deckOf: DeckMaker, rounds: RoundEvent[], layout: Layout, clientSeed: string): Dealt {
  // A screen's 0 is read as a nonce and its later numbers as hands, so a hand 1 beside a nonce 0 is the second.
  const has = (nonce?: number, hand?: number): boolean =>
    rounds.some((round) => round.nonce === nonce && round.hand === hand);
  const fromZero = rounds.some((round) => round.hand === 0) || (has(0) && has(undefined, 1));
  const usual = !isOwnWay(layout.way);
  let cursor = 0;
  const hands = rounds.map((round): Dealt['hands'][number] => {
    const stated = round.nonce ?? (round.hand === undefined ? undefined : round.hand - (fromZero ? 0 : 1));
    const first = stated ?? cursor;
    for (let nonce = first; nonce <= first + (stated === undefined ? MAX_HANDS_MISSED : 0); nonce++) {
      const deck = deckOf(layout, clientSeed, nonce);
      const places = seatPlaces(cardsOf(round), deck, layout.way, layout.end);
      if (!places) continue;
      cursor = nonce + 1;
      return { scheme: layout.scheme, deck, places, nonce, holds: true, usual };
    }
    cursor = first + 1;
    const deck = deckOf(layout, clientSeed, first);
    return {
      scheme: layout.scheme,
      deck,
      places: locate(cardsOf(round), deck),
      nonce: first,
      holds: false,
      usual: false,
    };
  });
  return { layout, clientSeed, hands, held: hands.filter((hand) => hand.holds).length };
}

/** The usual ways over every deck that has these cards, then the first hand's own places. */
function candidates(table: Table, deckOf: DeckMaker, scheme: Scheme, first: RoundEvent, clientSeed: string): Layout[] {
  const cards = cardsOf(first);
  const decks = Object.entries(CANDIDATE_DECKS).flatMap(([name, deck]) =>
    locate(cards, deck).includes(-1) ? [] : [name],
  );
  const usual = decks.flatMap((deck) =>
    usualWays(cards.length).flatMap((way) => ENDS.map((end) => ({ scheme, deck, way, end }))),
  );
  const own = decks.map((deck): Layout => {
    const block = { scheme, deck, way: 'block', end: 'front' };
    const [hand] = dealHands(deckOf, [first], block, clientSeed).hands;
    return { ...block, way: ownWay(hand?.places ?? []) };
  });
  const credit = (layout: Layout): number =>
    table.lessons.credit('layout', subjectOf(table.facts, first), nameOf(layout)).bits;
  return [...usual, ...own].sort((a, b) => Number(isOwnWay(a.way)) - Number(isOwnWay(b.way)) || credit(b) - credit(a));
}

function judgeGroup(table: Table, group: Group, deckOf: DeckMaker): void {
  const { indices, first, declared } = group;
  const rounds = indices.map((index) => table.round(index));
  const inForce = table.clientSeeds[indices[0] ?? 0];
  const pin = pinnedLayout(table, first);
  const scheme = findScheme(declared?.id ?? declaredShuffle(table.facts, pin?.scheme.id ?? SHUFFLE_V2).id);
  const pinned = pin && pin.scheme === scheme && scheme.id !== SHUFFLE_V1 ? pin : undefined;

  let best: Dealt | undefined;
  if (inForce !== undefined && scheme && isShuffle(scheme.id)) {
    const rank = ({ held, layout }: Dealt): number => held - (isOwnWay(layout.way) && !pinned ? 0.5 : 0);
    for (const clientSeed of [inForce, ...otherSeeds(table.facts, inForce)]) {
      for (const layout of pinned ? [pinned] : candidates(table, deckOf, scheme, first, clientSeed)) {
        if (best && rank(best) === rounds.length) break;
        const dealt = dealHands(deckOf, rounds, layout, clientSeed);
        if (!best || rank(dealt) > rank(best)) best = dealt;
      }
    }
  }
  if (!best) {
    for (const index of indices) table.doubts.set(index, inForce === undefined ? 'no-client-seed' : 'no-fit');
    return;
  }

  const { layout, hands, held, clientSeed } = best;
  const complete = held === rounds.length;
  let counts = pinned !== undefined;
  if (!pinned && complete && table.opening.state === 'opens') {
    const own = isOwnWay(layout.way);
    const bits = held * layoutBits(cardsOf(first).length, hands[0]?.deck ?? [], layout.way);
    // What the player typed in after seeing the deck teaches nothing about the site.
    const teaches = !rounds.some((round) => round.remembered);
    const fits =
      teaches && table.lessons.learn('layout', group.subject, nameOf(layout), bits, own ? 2 : 1) === 'inferred';
    counts = fits || (!own && (!teaches || table.statuses.includes(MATCHED)));
    table.inferred ||= counts;
  }
  for (const [position, index] of indices.entries()) {
    const hand = hands[position];
    if (!hand) continue;
    table.nonces[index] = hand.nonce;
    table.clientSeeds[index] = clientSeed;
    table.placings.set(index, hand);
    if (hand.holds && counts) table.statuses[index] = MATCHED;
    else
      table.doubts.set(
        index,
        pinned ? 'layout-differs' : complete && !isOwnWay(layout.way) ? 'too-few-bits' : 'no-fit',
      );
  }
}

/** Finds the cards that were seen in the recomputed decks. Where they lie is a fit, so they are never a mismatch. */
export function judgeHands(table: Table): void {
  const deckOf = deckMaker(table);
  for (const group of table.groups) if (group.first.partial) judgeGroup(table, group, deckOf);
}

/** Hands on screen that no deck of the game deals as the site is known to, though the decks themselves were seen. */
export function strayGlimpses(table: Table): RoundEvent[] {
  const deckOf = deckMaker(table);
  return table.facts.glimpses.filter((glimpse) => {
    const layout = pinnedLayout(table, glimpse);
    const deals = (pin: Layout, index: number): boolean =>
      seatPlaces(
        cardsOf(glimpse),
        deckOf(pin, table.clientSeeds[index] ?? '', Math.max(0, table.nonce(index))),
        pin.way,
        pin.end,
      ) !== undefined;
    return layout !== undefined && !table.rounds.some((_, index) => deals(layout, index));
  });
}
