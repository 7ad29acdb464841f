import type { Intent, Request, Statement } from '../../model/reading';
import type { Cues } from '../general/cues';
import { Recent } from '../recent';

/** A request, as far as later messages need it. */
export interface Asked {
  readonly request: Request;
  readonly mentions: readonly string[];
  readonly cues: Cues;
  /** What it is called, in words, to name the cards of its reply by. */
  readonly name: string;
  /** The number of outcomes that it asked for. */
  readonly outcomes?: number;
  /** Its numbers that may be the length of a list. */
  readonly counts?: readonly number[];
  /** The nonce that it named. */
  readonly nonce?: number | string;
  /** That nonce, where it is a count that went with a client seed. */
  readonly counted?: number;
}

/** Between two facts, so many requests that are not bets are reported under one name, and so many in all. */
const ALIKE = 4;
const IN_ALL = 32;

/** The requests of one document that are waiting for a round or a new seed pair. */
export class Requests {
  /** The latest bet or move that no round has answered. */
  playing?: Asked;
  /** The latest request for a new pair or a new game that no commitment has answered. */
  renewing?: Asked;
  /** The page has asked over a socket for its seeds or its game, and the site has said nothing of them since. */
  asksForSeeds = false;
  private readonly betVerbs = new Recent<string, true>(50);
  private reported: string[] = [];

  /** Whether a request is worth a reading of its own. A page that chatters is cut short, and a bet never. */
  isNews(intent: Intent | undefined, verb: string): boolean {
    if (intent === 'query') return false;
    if (intent === 'bet' || intent === 'rotate' || this.betVerbs.has(verb)) return true;
    if (this.reported.length >= IN_ALL || this.reported.filter((other) => other === verb).length >= ALIKE) return false;
    return this.reported.push(verb) > 0;
  }

  hasGivenRound(verb: string): boolean {
    return this.betVerbs.has(verb);
  }

  add(asked: Asked): void {
    const { intent } = asked.request;
    if (intent === 'join') this.playing = undefined;
    if (intent === 'bet' || intent === 'play' || (!intent && this.playing?.request.intent !== 'bet'))
      this.playing = asked;
    if (intent === 'rotate' || (intent !== 'query' && asked.cues.fresh)) this.renewing = asked;
  }

  refuse(asked: Asked): void {
    if (this.playing === asked) this.playing = undefined;
    if (this.renewing === asked) this.renewing = undefined;
  }

  /** Notes what the site has said. */
  settle(statements: readonly Statement[], own: Asked | undefined): void {
    const live = statements.filter(({ foreign, recap }) => !foreign && !recap);
    if (live.length > 0) [this.reported, this.asksForSeeds] = [[], false];
    const asked = own && own.request.intent !== 'query' ? own : this.playing;
    if (live.some(({ rounds }) => rounds) && asked) this.betVerbs.set(asked.request.verb, true);
    if (live.some(({ rounds, serverSeed, ended }) => (rounds && asked === this.playing) || serverSeed || ended))
      this.playing = undefined;
    // Once the new game has been dealt, a hash that comes late is that game's.
    const begun = this.renewing?.cues.fresh && (asked?.request.tick ?? 0) >= this.renewing.request.tick;
    if (live.some(({ commitment, rounds }) => commitment || (rounds && begun))) this.renewing = undefined;
  }
}
