import type { Intent, Moment, Statement } from '../../model/reading';
import type { Cues } from '../general/cues';

/** A request, as far as later readings need it. */
export interface Asked extends Moment {
  readonly intent?: Intent;
  readonly numbered?: true;
  readonly mentions: readonly string[];
  readonly cues: Cues;
  /** It counts as play only because it carried a client seed. */
  readonly seedOnly?: boolean;
  /** Its own reply is still to come. */
  inFlight?: boolean;
  refused?: boolean;
}

/** A bet still in flight is taken for unanswered only after this long: bets sent together are answered in any order. */
const PATIENCE_MS = 2000;
const MAX_OPEN_BETS = 1000;

/** The requests of one document that are waiting for a round or a new seed pair. */
export class Requests {
  /** The latest bet or move that no round has answered. */
  playing?: Asked;
  /** The latest request for a new pair or a new game that no commitment has answered. */
  renewing?: Asked;
  private readonly bets = new Set<Asked>();

  add(asked: Asked): void {
    if (asked.intent === 'join') this.playing = undefined;
    // A move or a seed sent after a bet does not make the bet's round begin any later.
    else if (asked.intent === 'bet' || (asked.intent === 'play' && !(asked.seedOnly && this.playing)))
      this.playing = asked;
    if (asked.intent === 'rotate' || asked.cues.fresh) this.renewing = asked;
    if (asked.intent === 'bet' && this.bets.size < MAX_OPEN_BETS) this.bets.add(asked);
  }

  /** The site turned the request down. Whether a refused bet used up a nonce all the same, only a later round shows. */
  refuse(asked: Asked | undefined): void {
    if (!asked) return;
    [asked.inFlight, asked.refused] = [false, true];
    if (this.playing === asked) this.playing = undefined;
    if (this.renewing === asked) this.renewing = undefined;
  }

  /** The request that these statements answer. `own` is the one that their transport paired them with. */
  match(statements: readonly Statement[], own?: Asked): Asked | undefined {
    if (own?.intent) return own;
    const live = statements.filter(({ rounds, recap }) => rounds && !recap);
    // Cards that come with the seed are the game's account, unless nothing but a bet or a move can have asked for them.
    if (live.some(({ serverSeed }) => serverSeed !== undefined) && (own || this.playing?.seedOnly)) return own;
    if (live.length > 0) return this.playing ?? own;
    return (
      own ?? (statements.some(({ commitment, serverSeed }) => commitment ?? serverSeed) ? this.renewing : undefined)
    );
  }

  /** Notes an answer, and returns how many earlier bets it shows to have gone without one. */
  settle(statements: readonly Statement[], asked: Asked | undefined, now: number): number {
    const own = statements.filter(({ foreign }) => !foreign);
    const played = own.some(({ rounds, recap }) => rounds && !recap);
    const closed = own.some(
      ({ serverSeed, ended, recap }) => (serverSeed ?? ended) && (!recap || asked?.intent === 'rotate'),
    );
    const committed = own.some(({ commitment, recap }) => commitment && !recap);
    if (asked && own.length && !asked.refused) this.bets.delete(asked);
    if (closed || (played && asked === this.playing) || (committed && this.playing?.seedOnly)) this.playing = undefined;
    if (committed && asked === this.renewing) this.renewing = undefined;
    if (!closed && !(played && asked)) return 0;
    let unanswered = 0;
    for (const bet of this.bets) {
      if (!closed && asked && bet.tick > asked.tick) break;
      if (!closed && bet.inFlight && now - bet.time < PATIENCE_MS) continue;
      this.bets.delete(bet);
      if (played || !bet.refused) unanswered += 1;
    }
    return unanswered;
  }
}
