import { type Pointer, pointersOf } from '../../model/pointing';
import type { Places, Statement } from '../../model/reading';
import type { PageMessage } from '../../model/recent-page';
import { isSmall, keyOf } from '../../read/traffic/fields';
import { gameMessages } from '../play';
import { mayBeStrangers, tiedByHashing } from '../tied';

/** What the extension holds about a site, beside the page's messages. */
export interface SiteFacts {
  /** The hashes and seeds of its latest stored games. */
  known: string[];
  places: Places;
  pointed?: Pointer[];
}

/** The fairness facts of one message. Nothing else in it may be kept. */
export interface Facts {
  /** Hashes, seeds and names of rules, from the whole page. */
  texts: ReadonlySet<string>;
  /** The results, cards, nonces and terms that were read from it, with numbers in one spelling. */
  stated: ReadonlySet<string>;
  /** `key value` for each field whose place says what it is. */
  placed: ReadonlySet<string>;
  /** A profile read it, so its keys need not be labels. */
  profiled: boolean;
  /** It is a message of the player's own game. */
  isOwn: boolean;
  /** It is a request or a pushed message, which goes by its type. A reply's `type` may be an account's. */
  isTyped: boolean;
}

export const spelling = (value: unknown): string =>
  typeof value === 'string' && !/^\d+(?:\.\d+)?$/.test(value) ? value : String(Number(value));

const leavesOf = (value: unknown): unknown[] =>
  typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(leavesOf)
    : value === undefined
      ? []
      : [value];

/** Tells the player's own statements. An account of the past may be anyone's, unless it names a hash of the player's. */
function ownership(messages: readonly PageMessage[], known: readonly string[]): (statement: Statement) => boolean {
  const live = messages.flatMap(({ statements }) => statements).filter(({ foreign, recap }) => !foreign && !recap);
  const hashes = new Set([...known, ...live.flatMap(({ commitment, nextCommitment }) => [commitment, nextCommitment])]);
  return ({ foreign, commitment }) => !foreign && (commitment === undefined || hashes.has(commitment));
}

function textsIn(messages: readonly PageMessage[], known: readonly string[], own: readonly Statement[]): Set<string> {
  const { hashes, seeds } = tiedByHashing(messages, known);
  const stated = own.flatMap((each) => [
    ...[each.commitment, each.nextCommitment, each.clientSeed, each.salt, each.scheme, each.algorithm],
    // What is called only `seed` or `secret` may be a wallet's.
    each.vagueSeed === undefined ? each.serverSeed : undefined,
    ...(each.rounds ?? []).flatMap(({ clientSeed, combinedHash }) => [clientSeed, combinedHash]),
  ]);
  return new Set([...known, ...hashes.keys(), ...seeds, ...stated].filter((text) => text !== undefined));
}

export function factsOf(messages: readonly PageMessage[], site: SiteFacts): (message: PageMessage) => Facts {
  const isPlayers = ownership(messages, site.known);
  const texts = textsIn(messages, site.known, messages.flatMap(({ statements }) => statements).filter(isPlayers));
  const guessed = pointersOf(site).filter(({ meaning }) => !/Seed|commitment/.test(meaning));
  const ofGames = gameMessages(messages);
  const played = messages.flatMap(({ statements }) =>
    statements.filter(isPlayers).flatMap(({ rounds = [] }) => rounds),
  );
  const mostCounted = played.reduce((most, { nonce = 0 }) => Math.max(most, nonce + 1), played.length);
  return (message) => {
    const own = message.statements.filter(isPlayers);
    const rounds = own.flatMap((each) => each.rounds ?? []);
    const values = [
      own.map(({ outcomes, version }) => [outcomes, version]),
      own.map(({ counter }) => counter).filter((counter = 0) => ofGames.has(message) || counter <= mostCounted),
      rounds.map(({ nonce, hand, outcome, params, cards }) => [
        nonce,
        hand,
        outcome,
        params,
        cards?.left,
        cards?.zones.map(({ piles }) => piles),
      ]),
      message.request?.terms?.params,
    ];
    const isOwn = !mayBeStrangers(message) && own.length === message.statements.length;
    const placed = message.fields.filter((field) => {
      const meaning = Object.hasOwn(site.places, field.where) ? site.places[field.where] : undefined;
      if (meaning) return !/Seed|ommitment/.test(meaning) && rounds.length > 0;
      return isOwn && isSmall(field) && guessed.some(({ where }) => where === field.where);
    });
    return {
      texts,
      stated: new Set(leavesOf(values).map(spelling)),
      placed: new Set(placed.map(({ where, value }) => `${keyOf(where)} ${value}`)),
      profiled: rounds.some(({ scheme }) => scheme !== undefined),
      isOwn: isOwn && ofGames.has(message),
      isTyped: message.direction === 'sent' || message.transport !== 'http' || Array.isArray(message.body),
    };
  };
}
