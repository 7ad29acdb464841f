import type { Statement } from '../../model/reading';
import { compact } from '../general/statements';
import { Recent } from '../recent';
import type { Memory } from '../traffic/memory';

/** A change to a panel. `doubtful`: it may be half done; this is what can be said if there is no time to wait. */
export interface Change {
  readonly statement: Statement;
  readonly doubtful?: Statement;
}

/**
 * A page changes a panel one field at a time, so for a moment the last game's values stand beside the next game's hash.
 * Each value is tied to the hash that it was first shown beside, and is not said of another.
 */
export class Panels {
  private showing = new Set<string>();
  private readonly firstHash = new Recent<string, string>(2000);
  private readonly partners = new Recent<string, Statement>(1000);
  private lastCounter?: number;
  private staleCounter?: number;

  constructor(private readonly memory: Memory) {}

  /** What the panels now say that they did not at the last look. */
  changes(statements: readonly Statement[]): Change[] {
    const before = this.showing;
    const texts = statements.map((statement) => JSON.stringify(statement));
    this.showing = new Set(texts);
    return statements
      .filter((_, place) => !before.has(texts[place] ?? ''))
      .flatMap((statement) => (statement.recap || statement.foreign ? { statement } : this.sift(statement)));
  }

  private isStale(value: string | undefined, hash: string): boolean {
    if (value === undefined) return false;
    if (!this.firstHash.get(value)) this.firstHash.set(value, hash);
    return this.firstHash.get(value) !== hash;
  }

  private sift(shown: Statement): Change[] {
    const statement = { ...shown };
    const { commitment: hash = '', serverSeed, clientSeed, gameId, counter } = shown;
    const isNew = hash !== '' && !this.partners.has(hash);
    const partner = this.partners.get(hash) ?? {};
    if (hash) this.partners.set(hash, partner);
    const changes: Change[] = [];

    if (isNew && counter) this.staleCounter = this.lastCounter;
    if (counter !== this.staleCounter) this.staleCounter = undefined;
    if (this.staleCounter !== undefined || this.memory.hasRounds) statement.counter = undefined;
    this.lastCounter = counter;

    if (serverSeed !== undefined && this.firstHash.get(serverSeed)) statement.serverSeed = undefined;
    else if (serverSeed !== undefined && partner.serverSeed && !serverSeed.startsWith(partner.serverSeed)) {
      // The next game's seed, ahead of its hash.
      statement.serverSeed = undefined;
      changes.push({ statement: { serverSeed, foreign: true } });
    } else if (serverSeed !== undefined) {
      this.firstHash.set(serverSeed, hash);
      partner.serverSeed = serverSeed;
    }
    // A pair may keep its client seed; the network knows whether this one did.
    const superseded = (this.memory.clientSeed ?? clientSeed) !== clientSeed;
    if (clientSeed !== undefined && superseded && this.firstHash.has(clientSeed)) statement.clientSeed = undefined;
    if (clientSeed !== undefined) this.firstHash.set(clientSeed, hash);

    if (gameId !== undefined && (partner.gameId ?? gameId) !== gameId && !this.isOwn(partner.gameId, hash))
      partner.gameId = undefined;
    if (gameId !== undefined && (partner.gameId ?? gameId) !== gameId) statement.gameId = undefined;
    else partner.gameId = gameId;
    const replaced = isNew && this.isStale(statement.gameId, hash) && statement.serverSeed === undefined;
    // A seed that is typed out letter by letter is whole only when it stops growing.
    const growing = statement.serverSeed !== undefined && !/^[\da-f]{64}$/i.test(statement.serverSeed);
    const said = compact(statement);
    const doubtful = replaced ? compact({ ...said, gameId: undefined }) : growing ? said : undefined;
    return Object.keys(said).length ? [...changes, { statement: said, doubtful }] : changes;
  }

  private isOwn(gameId: string | undefined, hash: string): boolean {
    return !this.isStale(gameId, hash);
  }
}
