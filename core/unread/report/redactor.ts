import { parseJson } from '../../decode/body';
import { STANDARD_DECK } from '../../model/cards';
import { MAX_DEPTH } from '../../model/message-limits';
import { toHash } from '../../model/values';
import { readCard, readCards, splitList } from '../../read/cards';
import { cuesOf, wordsOf } from '../../read/general/cues';
import { labelOf } from '../../read/general/labels';
import { looksRandom, toCount, toSeed } from '../../read/general/scalars';
import { isRecord } from '../../read/general/walk';
import { namesMoney } from '../../read/traffic/fields';
import { type Facts, spelling } from './facts';
import { withoutLiterals } from './graphql';
import { holdsNames, isAskedFor, isGameName, isVocabulary, isWorded } from './words';

/** Where in a message a value lies. */
interface Scope {
  facts: Facts;
  key: string;
  depth: number;
  /** It is under a key for something private, for money or for other players. */
  guarded: boolean;
  /** It is part of a card. */
  inCard?: boolean;
  /** It is an item of the list that the key names. */
  listed?: boolean;
}

/** The back of a card, or an empty value. */
const NOTHING_SHOWN = /^(?:[x?*#_-]{0,3}|back|face.?down|down|closed|empty|🂠)$/i;
const FIRST_NUMBER = 100_000;
const NUMBERED = /^(?:nonce|counter|hand|round|outcomes|version|bareVersion|draw|result|number|value)$/;
/** These say which round a message is about, even where its result was not read. */
const COUNTS = /^(?:nonce|hand|round|outcomes)$/;
const CARDS = /^(?:cards|hand|deck)$/;
const SEAT = /^(?:(?:my|your|own|player|hero|human|dealer) )?(?:seat|position|you|me)(?: index)?$/;
const STOCK = /stock|deck|pile|shoe|talon|left|remaining/;
const FLAG = /^(?:is )?(?:ok|success|error|you|me|self|human|hero|local|bot|active|joker|face (?:up|down))$/;

/** 1 as `b`, 26 as `ba`: the reader takes text with a digit in it for a possible seed. */
const lettersOf = (count: number): string =>
  [...count.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join('');

/** `{alice: 12}` under `scores`, or `{alice: {…}, bob: {…}}` anywhere. */
function isMap(object: Record<string, unknown>, key: string): boolean {
  const shapes = Object.values(object).map((value) => (isRecord(value) ? String(Object.keys(value)) : undefined));
  const isPlural = /[^s]s$/.test(key) && !/^(?:params|variables|args|options|settings|status|details)$/i.test(key);
  return (
    isPlural ||
    /\bby |map$/.test(wordsOf(key)) ||
    (shapes.length > 1 && shapes.every((shape) => shape && shape === shapes[0]))
  );
}

/** Keeps only what it can tell is a fairness fact or a programmer's word. The same text always gets the same stand-in. */
export class Redactor {
  /** The words of the values that were removed, in lower case. */
  readonly removed = new Set<string>();
  private readonly numbers = new Map<string, number>();

  /** `names`: what an earlier pass removed, so that a name that is a value in one place is not kept as a key in another. */
  constructor(private readonly names: ReadonlySet<string> = new Set()) {}

  private numberOf(text: string): number {
    const count = this.numbers.get(text) ?? this.numbers.size + 1;
    this.numbers.set(text, count);
    return count;
  }

  /** Text of the same kind, which tells nothing of the original. */
  private standIn(text: string): string {
    if (NOTHING_SHOWN.test(text)) return text;
    if (toSeed(text) === undefined) return 'hidden';
    if (/^-?\d+\.\d+$/.test(text)) return '0.00';
    const count = this.numberOf(text);
    if (/^\d+$/.test(text)) return String(FIRST_NUMBER + count);
    if (/^[\da-f]{32,128}$/i.test(text)) return count.toString(16).padStart(text.length, 'f0');
    return looksRandom(text) ? `removed${String(count).padStart(3, '0')}` : `text_${lettersOf(count)}`;
  }

  private remove(text: string, isName: boolean): string {
    const words = wordsOf(text.slice(0, 100));
    for (const word of [words, ...(isName ? words.split(' ') : [])]) this.removed.add(word);
    return this.standIn(text);
  }

  private isWords(text: string): boolean {
    const words = wordsOf(text);
    const isName = (word: string): boolean => word.length > 2 && this.names.has(word) && !isVocabulary(word);
    return isVocabulary(text) || (isWorded(text) && !isName(words) && !words.split(' ').some(isName));
  }

  /** A key, a part of an address or a message's type. `mayBeName`: it stands where people are named. */
  name(text: string, mayBeName = false): string {
    if (/^\d?$/.test(text) || (mayBeName ? isVocabulary(text) : this.isWords(text))) return text;
    return this.standIn(text);
  }

  /** Text that anyone may have written. Only the words that the reader acts on stay, as in `game over`. */
  private phrase(text: string): string {
    if (isVocabulary(text)) return text;
    const words = isWorded(text) ? wordsOf(text).split(' ') : [];
    const known = words.filter(isVocabulary);
    return [...known, this.standIn(text)].join(' ');
  }

  /** A programmer's name for a message has no spaces. */
  private type(text: string): string {
    return /\s/.test(text) ? this.phrase(text) : this.name(text);
  }

  body(value: unknown, facts: Facts): unknown {
    if (typeof value !== 'string') return this.value(value, { facts, key: '', depth: 0, guarded: false });
    const isFact = (word: string): boolean => facts.texts.has(toHash(word) ?? word) || facts.stated.has(spelling(word));
    return value.replace(/[^\s:=,;<>"']+/g, (word) => (isFact(word) || isVocabulary(word) ? word : this.standIn(word)));
  }

  private value(value: unknown, scope: Scope): unknown {
    if (scope.depth > MAX_DEPTH) return null;
    if (typeof value === 'string') return this.text(value, scope);
    if (typeof value === 'number') return this.number(value, scope);
    if (typeof value === 'boolean') return value && (this.isFlag(scope.key) || isAskedFor(scope.key, value));
    if (Array.isArray(value)) return this.list(value, scope);
    return isRecord(value) ? this.object(value, scope) : value;
  }

  private isFlag(key: string): boolean {
    const { over, fresh, reshuffle, challenge, shared, reveal } = cuesOf(key);
    return Boolean(over || fresh || reshuffle || challenge || shared || reveal) || FLAG.test(wordsOf(key));
  }

  private object(object: Record<string, unknown>, scope: Scope): unknown {
    const { facts, key: parent, depth } = scope;
    const { private: isPrivate, strangers, vault } = cuesOf(parent);
    const guarded =
      scope.guarded || Boolean(isPrivate || strangers || vault) || (namesMoney(parent) && !/bets?$/i.test(parent));
    const inCard = facts.stated.size > 0 && !strangers && readCard(object) !== undefined;
    const mayBeNames = isMap(object, scope.listed ? '' : parent);
    return Object.fromEntries(
      Object.entries(object).map(([key, value]) => [
        this.name(key, mayBeNames),
        this.value(value, { facts, key, depth: depth + 1, guarded, inCard }),
      ]),
    );
  }

  private list(items: readonly unknown[], scope: Scope): unknown {
    const { facts, key, depth } = scope;
    const isStated = (item: unknown): boolean =>
      typeof item === 'number' && (facts.stated.has(String(item)) || facts.stated.has(STANDARD_DECK[item] ?? ''));
    // Cards in a spelling that was not read are known by their key.
    const isCards = CARDS.test(labelOf(key).field ?? '') && facts.isOwn && !scope.guarded;
    const isShort = (item: unknown): boolean => typeof item !== 'object' && String(item).length <= 3;
    const isFact =
      facts.placed.has(`${key} ${items}`) ||
      (items.length > 1 && items.every(isStated)) ||
      (isCards && items.every(isShort));
    if (isFact && !namesMoney(key) && items.every((item) => typeof item !== 'object')) return items;
    const { strangers, private: isPrivate } = cuesOf(key);
    const inner = {
      ...scope,
      listed: true,
      depth: depth + 1,
      guarded: scope.guarded || Boolean(strangers || isPrivate),
    };
    // `['dealt', {…}]` is a message and its type.
    const type = depth === 0 && typeof items[0] === 'string' && items.length <= 3 ? items[0] : undefined;
    return items.map((item, at) =>
      at === 0 && type !== undefined && !facts.texts.has(type) ? this.type(type) : this.value(item, inner),
    );
  }

  private isStatedNumber(value: number | string, { facts, key, guarded, inCard }: Scope): boolean {
    const field = labelOf(key).field ?? '';
    if (namesMoney(key) && field !== 'counter') return false;
    if (facts.placed.has(`${key} ${value}`)) return true;
    if (inCard) return Number.isInteger(Number(value)) && Number(value) >= 0 && Number(value) <= 14;
    const words = wordsOf(key);
    if (SEAT.test(words) && /^\d$/.test(String(value))) return true;
    if (COUNTS.test(field) && facts.isOwn && !guarded && toCount(value) !== undefined) return true;
    const isCard = /card$|^drawn$/.test(words) && facts.stated.has(STANDARD_DECK[Number(value)] ?? '');
    return (
      isCard || (facts.stated.has(spelling(value)) && (facts.profiled || NUMBERED.test(field) || STOCK.test(words)))
    );
  }

  private number(value: number, scope: Scope): number {
    if (this.isStatedNumber(value, scope)) return value;
    if (scope.facts.texts.has(String(value)) && !namesMoney(scope.key) && !cuesOf(scope.key).private) return value;
    // A list of noughts would be read as a hand.
    if (scope.listed && CARDS.test(labelOf(scope.key).field ?? '')) return FIRST_NUMBER;
    return /\b(?:id|ref|ack)$/.test(wordsOf(scope.key)) ? FIRST_NUMBER + this.numberOf(String(value)) : 0;
  }

  private text(text: string, scope: Scope): string {
    const { facts, key, guarded, inCard } = scope;
    const { field } = labelOf(key);
    const nested = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
    if (nested !== undefined) return JSON.stringify(this.value(nested, { ...scope, depth: scope.depth + 1 }));
    if (field !== 'person' && (facts.texts.has(text) || facts.texts.has(toHash(text) ?? text))) return text;
    if (/^\d+(?:\.\d+)?$/.test(text)) return this.isStatedNumber(text, scope) ? text : this.standIn(text);
    if (inCard && (readCard(text) ?? readCard(`A ${text}`) ?? readCard(`${text} S`))) return text;
    if (text !== '' && readCards(splitList(text))?.every((card) => facts.stated.has(card))) return text;
    if (/^[\d, ]+$/.test(text) && splitList(text).every((item) => facts.stated.has(item))) return text;
    const isSpelled =
      /^(?:version|bareVersion|draw|result)$/.test(field ?? '') && /^(?:v|(?:red|black|green) )\d\d?$/i.test(text);
    if (!guarded && (isSpelled || ((field === 'game' || field === 'gameId') && isGameName(text)))) return text;
    if (isAskedFor(key, text)) return text;
    if (!guarded && facts.profiled && facts.stated.has(text)) return this.name(text);
    if (!guarded && field === 'type' && (facts.isOwn || (facts.isTyped && scope.depth <= 1))) return this.type(text);
    if (!guarded && (field === 'type' || field === 'status')) return this.phrase(text);
    // A GraphQL request is named by its text.
    if (key === 'query' && /^\s*(?:query|mutation|subscription)\b.*\{/s.test(text))
      return withoutLiterals(text, (word) => this.name(word));
    return this.remove(text, /name|nick|login|user|player/i.test(key));
  }

  /** An address without its credentials and fragment. `site`: the page's host name, whose last two labels stay. */
  url(address: string, facts: Facts, site: string): string {
    const url = URL.parse(address);
    if (!url || !/^(?:http|ws)s?:$/.test(url.protocol)) return `https://${site}/`;
    const labels = url.hostname.split('.');
    const isOwn = labels.slice(-2).join('.') === site.split('.').slice(-2).join('.');
    const isNumeric = /^[\d.]+$|^\[/.test(url.hostname);
    const kept = labels.map((label, at) =>
      at >= labels.length - (isOwn ? 2 : 1) ? label : this.name(label).replace('_', '-'),
    );
    const host = isNumeric ? (url.hostname === site ? site : 'address.invalid') : kept.join('.');
    const path = url.pathname.split('/').map((segment, at, all) => {
      const isFact = facts.texts.has(toHash(segment) ?? segment);
      return isFact ? segment : this.name(segment, holdsNames(all[at - 1] ?? '') && !/^\d+$/.test(segment));
    });
    const query = new URLSearchParams();
    for (const [key, value] of url.searchParams)
      query.append(this.name(key), this.text(value, { facts, key, depth: 1, guarded: false }));
    return `${url.protocol}//${host}${url.port && `:${url.port}`}${path.join('/')}${query.size > 0 ? `?${query}` : ''}`;
  }
}
