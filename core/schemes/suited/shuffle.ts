import type { Mixing } from '../../model/mixing';
import { SHA256_TEXT } from '../commitments';
import { CANDIDATE_DECKS } from '../decks';
import { GameDealer } from '../parts/dealer';
import { Draws } from '../parts/draws';
import type { Game, Item } from '../parts/game';
import { poolSurprise } from '../parts/odds';
import { copyItems, countFrom, shuffleDown } from '../parts/shuffles';
import type { Played, Scheme } from '../scheme';
import { chooseDeck } from './deck-choice';
import { PUBLISHED_DRAWS, STRING_HASHES, v1Drawing } from './string-hash';

type Version = 1 | 2;

export const SUITED_MIXING: Record<Version, Mixing> = {
  1: { hash: 'sha256', key: '{server}', message: '{client}:{nonce}', draw: 'mod' },
  2: { hash: 'sha256', key: '{server}', message: '{client}:{nonce}:{block}', draw: 'reject' },
};

const HASH_NAMES = [...STRING_HASHES.keys()];
const DECKS = new Map(Object.entries(CANDIDATE_DECKS));
const NO_NAMES: readonly string[] = [];

/** A variant names a deck, a string hash, or both with a plus between. */
function variantsOf(version: Version, round: Played): readonly string[] {
  const { deck, candidates } = chooseDeck(round);
  if (version === 2) return candidates;
  if (deck) return deck.length - 1 > PUBLISHED_DRAWS ? HASH_NAMES : NO_NAMES;
  return HASH_NAMES.flatMap((hash) => candidates.map((name) => `${name}+${hash}`));
}

function named<T>(choices: ReadonlyMap<string, T>, variant: string | undefined): T | undefined {
  return choices.get(variant?.split('+').find((name) => choices.has(name)) ?? '');
}

/** Eight cards in place are over 40 bits: no shuffle of another deck shares them with this one. */
const TELLING_CARDS = 8;

/** Whether the cards shown are this deal with some lost or added, to judge by how both begin or end. */
function isResized(order: readonly Item[], { outcome, open }: Played): boolean {
  if (open || !Array.isArray(outcome) || outcome.length === order.length) return false;
  const places = countFrom(0, TELLING_CARDS);
  return places.every((at) => outcome[at] === order[at]) || places.every((at) => outcome.at(~at) === order.at(~at));
}

function shuffleGame(version: Version, draws: Draws): Game {
  const order: Item[] = [];
  let pool: readonly Item[] = [];
  let certain = false;
  return {
    cards: true,
    play(round, variant) {
      const choice = chooseDeck(round);
      // A round that shows no cards and gives no deck may be dealt from any candidate.
      const free = !choice.deck || (round.outcome === undefined && round.params?.deck === undefined);
      const guess = free ? named(DECKS, variant ?? choice.candidates[0]) : undefined;
      const deck = guess ?? choice.deck ?? named(DECKS, choice.candidates[0]);
      if (!deck) return undefined;
      pool = deck;
      copyItems(deck, order);
      const hash = version === 1 && (named(STRING_HASHES, variant) ?? named(STRING_HASHES, HASH_NAMES[0]));
      shuffleDown(order, hash ? v1Drawing(draws, deck.length, hash) : draws);
      certain = choice.certain || isResized(order, round);
      return order;
    },
    surprise: (agreed) => poolSurprise(pool, agreed, false),
    settles: (path) =>
      certain && (version === 2 || pool.length - 1 <= PUBLISHED_DRAWS || Number(path) >= pool.length - PUBLISHED_DRAWS),
  };
}

function suited(version: Version): Scheme {
  return {
    id: `suited/shuffle-v${version}`,
    view: 'cards',
    commitment: SHA256_TEXT,
    usesClientSeed: true,
    usesNonce: true,
    firstNonce: 0,
    seedPerGame: true,
    biased: version === 1,
    versions: { 1: 'suited/shuffle-v1', 2: 'suited/shuffle-v2' },
    unconfirmed: version === 1,
    params: [
      { name: 'deckSize', kind: 'number', required: false },
      { name: 'deck', kind: 'list', required: false },
    ],
    mixing: SUITED_MIXING[version],
    variants: (round) => variantsOf(version, round),
    dealer(serverSeed, mixing = SUITED_MIXING[version]) {
      const draws = new Draws(mixing, serverSeed);
      return new GameDealer(serverSeed, SHA256_TEXT, draws, shuffleGame(version, draws));
    },
  };
}

export const SUITED_V1 = suited(1);
export const SUITED_V2 = suited(2);
