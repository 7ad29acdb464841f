import { type Known, type Rule, SETTLING_BITS } from '../../model/knowledge';
import type { Places } from '../../model/reading';
import type { GameRule, SharedProfile } from '../../model/site-profile';
import { describeHashing } from './hashing';
import { showInvisible } from './invisible';
import { describeWay, ruleName } from './known';
import { quote } from './words';

const VALUE_NAMES: Readonly<Record<Places[string], string>> = {
  commitment: 'The commitment',
  serverSeed: 'The server seed',
  clientSeed: 'The client seed',
  nextCommitment: 'The next commitment',
  nonce: 'The nonce',
  draw: 'The result',
  outcome: 'The result',
  cards: 'Your hand',
};

export const describePlace = (where: string, meaning: Places[string]): string =>
  `${VALUE_NAMES[meaning]} is kept at ${quote(where)}.`;

/** One thing that a profile says, and whether the user's own games have shown it too. */
export interface Claim {
  text: string;
  confirmed: boolean;
}

const inGame = ({ game }: GameRule): string => `In ${game === undefined ? 'games' : showInvisible(game)}`;
const isSame = (a: Rule, b: Rule): boolean => a.scheme === b.scheme && a.variant === b.variant;

export function claimsOf(profile: SharedProfile, all: readonly Known[], learned: Places): Claim[] {
  const { places = {}, recipes = [], rules = [], layouts = [], hashing, firstNonce } = profile;
  const claims = Object.entries(places).map(([where, meaning]) => ({
    text: describePlace(where, meaning),
    confirmed: learned[where] === meaning,
  }));
  const add = (text: string, shows: (known: Known) => boolean): unknown =>
    claims.push({ text, confirmed: all.some((known) => known.bits >= SETTLING_BITS && shows(known)) });

  const unnamed = recipes.filter(({ id }) => ![...rules, ...layouts].some(({ scheme }) => scheme === id));
  for (const rule of [...rules, ...unnamed.map(({ id }) => ({ scheme: id }))])
    add(`${inGame(rule)}, results follow ${ruleName(rule)}.`, (known) =>
      known.topic === 'rule'
        ? known.rules.some((each) => isSame(each, rule))
        : known.topic === 'layout' && isSame(known.rule, rule),
    );
  for (const layout of layouts)
    add(
      `${inGame(layout)}, ${describeWay(layout)}.`,
      (known) =>
        known.topic === 'layout' &&
        isSame(known.rule, layout) &&
        known.layout.fromBack === layout.fromBack &&
        JSON.stringify(known.layout.piles) === JSON.stringify(layout.piles),
    );
  if (hashing !== undefined)
    add(
      `Seeds open their commitments by ${describeHashing(hashing)}.`,
      (known) => known.topic === 'commitment' && known.hashing === hashing,
    );
  if (firstNonce !== undefined)
    add(
      `The first round has nonce ${firstNonce}.`,
      (known) => known.topic === 'first-nonce' && `${known.nonces}` === `${firstNonce}`,
    );
  return claims;
}
