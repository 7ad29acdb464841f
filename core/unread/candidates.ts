import { type Meaning, MOST_ALSO } from '../model/pointing';
import type { PageMessage } from '../model/recent-page';
import type { Candidate } from '../model/survey';
import { toHash } from '../model/values';
import { readCards } from '../read/cards';
import { cuesOf, wordsOf } from '../read/general/cues';
import { labelOf } from '../read/general/labels';
import { looksRandom, toCount, toDraw, toSeed } from '../read/general/scalars';
import { isCompanion, isMoney, keyOf, LARGEST_SMALL } from '../read/traffic/fields';
import { PRIVATE_TEXT, tiedByHashing, wasInPlay } from './tied';

const MOST_CANDIDATES = 12;
const MOST_GROUPED = 100;
/** A key that is a party's may be its seed, where an `apiKey` is not. */
const GAME_KEY = /^(?:server|house|client|player|game|round|fair|revealed|lucky) key$/;

/** The values that one place has had, in order. */
interface Place {
  where: string;
  values: unknown[];
  texts: string[];
  /** Each different text, with the tick at which it first came. */
  firsts: Map<string, number>;
  sent: boolean;
  /** Each of its values came in answer to a move. */
  answers: boolean;
  isPrivate: boolean;
}

function placesIn(messages: readonly PageMessage[]): Place[] {
  const places = new Map<string, Place>();
  for (const { fields, direction, answers, tick } of messages) {
    for (const { where, value, guarded } of fields) {
      const key = keyOf(where);
      const place: Place = places.get(where) ?? {
        where,
        values: [],
        texts: [],
        firsts: new Map(),
        sent: direction === 'sent',
        answers: false,
        isPrivate: false,
      };
      places.set(where, place);
      place.values.push(value);
      place.texts.push(String(value));
      if (!place.firsts.has(String(value))) place.firsts.set(String(value), tick);
      place.answers ||= answers.includes(where);
      const hasPrivateName = (cuesOf(key).private && !GAME_KEY.test(wordsOf(key))) || labelOf(key).field === 'person';
      place.isPrivate ||= Boolean(guarded || hasPrivateName || isMoney(where) || PRIVATE_TEXT.test(String(value)));
    }
  }
  return [...places.values()];
}

const distinct = ({ firsts }: Place): number => firsts.size;
const named = ({ where }: Place, pattern: RegExp): number => (pattern.test(where.toLowerCase()) ? 2 : 0);
const rises = ({ values }: Place): number =>
  values.filter((value, at) => Number(value) === Number(values[at - 1]) + 1).length / Math.max(1, values.length - 1);
const isHand = (value: unknown): boolean =>
  Array.isArray(value) && (value.every((item) => typeof item === 'number') || readCards(value) !== undefined);

/** For each meaning, how likely a place is to have it. Undefined: its values could not be that. */
const LIKELIHOODS: Record<Meaning, (place: Place) => number | undefined> = {
  commitment: (place) =>
    !place.sent && place.texts.every(toHash)
      ? named(place, /hash|commit|fair|proof|digest/) + Math.min(2, distinct(place))
      : undefined,
  serverSeed: (place) =>
    !place.sent && place.values.every((value) => typeof value === 'string' && looksRandom(value) && value.length >= 16)
      ? named(place, /seed|secret|reveal|finish|end|over/) + Math.min(2, distinct(place))
      : undefined,
  clientSeed(place) {
    const isSeed = (value: unknown): boolean =>
      toSeed(value) !== undefined && (typeof value === 'string' || Number(value) > 999);
    if (!place.values.every(isSeed) || /\bid$/.test(wordsOf(keyOf(place.where)))) return undefined;
    const isRandom = place.texts.some(looksRandom);
    return place.sent || isRandom
      ? named(place, /seed|client|luck|entropy|rand|salt/) + 2 * Number(place.sent) + Number(isRandom)
      : undefined;
  },
  nonce: (place) =>
    place.answers &&
    place.values.every((value) => toCount(value) !== undefined) &&
    (place.values.length < 2 || distinct(place) > 1)
      ? 4 * rises(place) + named(place, /nonce|count|seq|num|index/)
      : undefined,
  draw: (place) =>
    place.answers &&
    place.values.every((value) => toDraw(value) !== undefined) &&
    place.values.some((value) => Number.parseFloat(String(toDraw(value))) <= LARGEST_SMALL) &&
    (place.values.length < 4 || distinct(place) > 1)
      ? named(place, /[^/]*(?:result|outcome|land|roll|draw|pocket|slot|value)[^/]*$/) +
        (2 * distinct(place)) / place.values.length -
        4 * rises(place) +
        Math.log2(place.values.length)
      : undefined,
  cards: (place) =>
    place.answers && place.values.every(isHand)
      ? 3 + named(place, /hand|card|deal/) + Math.log2(distinct(place))
      : undefined,
};

/** Its type, its status, or what the site plainly calls an id, a hash, a nonce or a range. */
function isExplained({ where, values: [value] }: Place, meaning: Meaning): boolean {
  const { field = '' } = labelOf(keyOf(where));
  if (/^(?:type|status|game|scheme|version|bareVersion)$/.test(field)) return true;
  return !/Seed|commitment/.test(meaning) && (/^id$|Id$/.test(field) || isCompanion({ where, value: value as number }));
}

interface Scored extends Omit<Candidate, 'where' | 'also'> {
  place: Place;
  score: number;
}

/** Whether two places hold one hash or seed: under one name, or as the page sends it and the site repeats it. */
function isSameField(a: Scored, b: Scored): boolean {
  const isNamedAlike = keyOf(a.place.where) === keyOf(b.place.where);
  if (a.meaning !== 'clientSeed') return isNamedAlike && a.proven && b.proven;
  const shares = a.place.texts.some((text) => b.place.texts.includes(text));
  return shares && (isNamedAlike || (b.place.sent && !a.place.sent));
}

function grouped(all: readonly Scored[]): Candidate[] {
  const taken = new Set<Scored>();
  return all.flatMap((first) => {
    if (taken.has(first) || taken.size > MOST_GROUPED) return [];
    const group = new Set([first]);
    for (const member of group)
      for (const other of all) if (!taken.has(other) && isSameField(member, other)) group.add(other);
    for (const member of group) taken.add(member);
    const { place, meaning, example, proven } = first;
    const also = [...group].slice(1, MOST_ALSO + 1).map((member) => member.place.where);
    return [{ where: place.where, also, meaning, example, proven }];
  });
}

const exampleOf = (value: unknown): string => (Array.isArray(value) ? value.join(' ') : String(value));

/** The fields that could have these meanings, likeliest first. A private one is there only if hashing shows that it is not. */
export function candidatesFor(
  messages: readonly PageMessage[],
  known: readonly string[],
): (meanings: readonly Meaning[]) => Candidate[] {
  const places = placesIn(messages);
  const stated = messages.flatMap(({ statements }) => statements);
  const read = new Set([
    ...known,
    ...stated.flatMap(({ commitment, nextCommitment, clientSeed, serverSeed, vagueSeed }) => [
      commitment,
      nextCommitment,
      clientSeed,
      vagueSeed ? undefined : serverSeed,
    ]),
  ]);
  const { hashes, seeds } = tiedByHashing(messages, known);
  const textsAt = (isMeant: (place: Place) => boolean): Set<string> =>
    new Set(places.filter(isMeant).flatMap(({ texts }) => texts.filter(looksRandom)));
  // A token is one under any name, and what the page sends is no secret of the site's.
  const [secrets, sentTexts] = [textsAt(({ isPrivate }) => isPrivate), textsAt(({ sent }) => sent)];
  const isProven = ({ firsts, texts, sent }: Place, meaning: Meaning): boolean =>
    meaning === 'commitment'
      ? !sent && wasInPlay([...firsts], hashes, [...hashes.values()])
      : meaning === 'serverSeed' && texts.some((text) => seeds.has(text));
  const isTied = (text: string): boolean => seeds.has(text) || hashes.has(toHash(text));

  function scored(place: Place, meaning: Meaning): Scored[] {
    const proven = isProven(place, meaning);
    const isOther = (text: string): boolean =>
      isTied(text) ||
      read.has(toHash(text) ?? text) ||
      secrets.has(text) ||
      (meaning !== 'clientSeed' && sentTexts.has(text));
    if (!proven && (place.isPrivate || isExplained(place, meaning) || place.texts.some(isOther))) return [];
    const score = LIKELIHOODS[meaning](place) ?? (proven ? 0 : undefined);
    const example = (proven && place.texts.findLast(isTied)) || exampleOf(place.values.at(-1));
    return score === undefined ? [] : [{ place, meaning, example, proven, score }];
  }

  return (meanings) => {
    const all = meanings.flatMap((meaning) => places.flatMap((place) => scored(place, meaning)));
    all.sort((a, b) => Number(b.proven) - Number(a.proven) || b.score - a.score);
    return grouped(all).slice(0, MOST_CANDIDATES);
  };
}
