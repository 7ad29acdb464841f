import { parseQuery } from '../../decode/body';
import { cuesOf, wordsOf } from '../general/cues';
import { labelOf } from '../general/labels';
import { Recent } from '../recent';
import { type Choice, choicesIn } from './choices';
import { keyOf, namesMoney } from './fields';
import { segmentsOf } from './intent';
import type { RecentMessage } from './recent-messages';
import { namesKind } from './settings';

const MOST_PATHS = 64;
const REMEMBERED_IDS = 32;
const STAKE = /amount|\b(?:amt|stake|wager)\b/;
const ID = /^(?=.*\d)[\w+/=-]{8,}$/;
const COUNTER = /\b(?:id|ref|seq|sequence|ts|time|timestamp)$/;
/** `/bets/1/type` or `/chips/27`. */
const SEVERAL = /[^/\d]\/[1-9]\d*(?:\/|$)/;

/** `caseName` is no player's name. */
const isKept = (key: string): boolean => !cuesOf(key).private || namesKind(key);

/** All of a bet that its answer may depend on. It never leaves the page. */
export interface Wager {
  stake: number;
  choices: readonly Choice[];
  /** It backs several things at once, so what it wins may be scattered over the results. */
  isSeveral: boolean;
}

/** Reads the requests of one kind of bet. */
export class Wagers {
  private readonly ids = new Recent<string, { seen: Recent<string, true>; hasRepeated: boolean }>(MOST_PATHS);
  private latest?: [RecentMessage, Wager];

  of(bet: RecentMessage): Wager {
    if (this.latest?.[0] === bet) return this.latest[1];
    const { url, body } = bet;
    const query = url.includes('?') ? parseQuery(url.replace(/^[^?]*/, '')) : {};
    const all = [...choicesIn(body, isKept), ...choicesIn(query, isKept, '?')];
    // Beside an `amount`, a `bet` is the number that was backed.
    const amounts = all.filter(([path, value]) => namesMoney(keyOf(path)) && Number(value) > 0);
    const stake = amounts.find(([path]) => STAKE.test(wordsOf(keyOf(path)))) ?? amounts[0];
    const address = segmentsOf(url).map((segment, at): Choice => [`@${at}`, segment]);
    const choices = [...all, ...address].filter((choice) => choice !== stake && !this.isLabel(choice));
    const wager = {
      stake: Number(stake?.[1] ?? 1),
      choices,
      isSeveral: all.some(([path]) => SEVERAL.test(path)),
    };
    this.latest = [bet, wager];
    return wager;
  }

  /** A seed, a nonce or a request's own id tells bets apart and chooses nothing. The id of a case comes again. */
  private isLabel([path, value]: Choice): boolean {
    if (/^(?:nonce|clientSeed|seed|commitment|hash)$/.test(labelOf(keyOf(path)).field ?? '')) return true;
    if (!ID.test(value) && !COUNTER.test(wordsOf(keyOf(path)))) return false;
    const held = this.ids.get(path) ?? { seen: new Recent(REMEMBERED_IDS), hasRepeated: false };
    held.hasRepeated ||= held.seen.has(value);
    held.seen.set(value, true);
    this.ids.set(path, held);
    return !held.hasRepeated;
  }
}
