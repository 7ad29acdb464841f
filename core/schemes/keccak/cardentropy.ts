import { isCard, STANDARD_DECK } from '../../model/cards';
import { KECCAK_CHAIN } from '../commitments';
import { GameDealer } from '../parts/dealer';
import type { Game, Item } from '../parts/game';
import { poolSurprise } from '../parts/odds';
import { countFrom, type Drawing, settleUp, shuffleDown } from '../parts/shuffles';
import { wholeOf } from '../parts/values';
import type { Scheme } from '../scheme';
import { keccak, packed, Reveal } from './source';

interface Form {
  readonly up?: true;
  /** The number for a place, from the state. */
  readonly number: (state: Uint8Array, place: number) => Uint8Array;
  /** The state after that number; unchanged unless given. */
  readonly after?: (number: Uint8Array) => Uint8Array;
}

const withPlace =
  (width: number): Form['number'] =>
  (state, place) =>
    keccak(state, packed(place, width));
const itself = (bytes: Uint8Array): Uint8Array => bytes;

/** The ways that Solidity contracts write Fisher-Yates, commonest first. CardEntropy does not say which is its own. */
const FORMS: Record<string, Form> = {
  down: { number: withPlace(32) },
  up: { up: true, number: withPlace(32) },
  'down-byte': { number: withPlace(1) },
  running: { number: withPlace(32), after: itself },
  'running-byte': { number: withPlace(1), after: itself },
  'rehash-before': { number: (state) => keccak(state), after: itself },
  'rehash-after': { number: itself, after: keccak },
};

const CANDIDATES = new Map(
  Object.entries(FORMS).flatMap(([name, form]) =>
    [8, 32].map((width): [string, { form: Form; width: number }] => [`${name}-uint${8 * width}`, { form, width }]),
  ),
);
const VARIANTS = [...CANDIDATES.keys()];
const IDS = countFrom(0, STANDARD_DECK.length);

function drawing(seed: Uint8Array, form: Form): Drawing {
  let state = seed;
  return {
    below(range, place) {
      const number = form.number(state, place);
      state = form.after?.(number) ?? state;
      return number.reduce((rest, byte) => (rest * 256 + byte) % range, 0);
    },
  };
}

function deckGame(reveal: Reveal): Game {
  let pool: readonly Item[] = IDS;
  return {
    cards: true,
    play({ params, outcome }, variant = VARIANTS[0]) {
      const candidate = CANDIDATES.get(variant ?? '');
      // A game may log only the hand that it took from the top.
      const count = wholeOf(params?.cards ?? IDS.length, 1, IDS.length);
      if (!candidate || !count || !Number.isSafeInteger(reveal.sequence) || reveal.sequence < 0) return undefined;
      // Names for the ids are an assumption, made only for a round that gives names.
      pool = Array.isArray(outcome) && isCard(outcome[0]) ? STANDARD_DECK : IDS;
      const deck = [...pool];
      const draws = drawing(reveal.combine(packed(reveal.sequence, candidate.width)), candidate.form);
      if (candidate.form.up) for (const place of IDS) settleUp(deck, place, draws);
      else shuffleDown(deck, draws);
      return deck.slice(0, count);
    },
    surprise: (agreed) => poolSurprise(pool, agreed, false),
    settles: () => false,
  };
}

export const CARDENTROPY: Scheme = {
  id: 'cardentropy/deck',
  view: 'cards',
  commitment: KECCAK_CHAIN,
  usesClientSeed: true,
  usesNonce: true,
  firstNonce: undefined,
  seedPerGame: true,
  biased: false,
  params: [
    { name: 'cards', kind: 'number', required: false },
    { name: 'links', kind: 'number', required: false },
  ],
  variants: () => VARIANTS,
  dealer(serverSeed) {
    const reveal = new Reveal(serverSeed);
    return new GameDealer(serverSeed, KECCAK_CHAIN, reveal, deckGame(reveal));
  },
};
