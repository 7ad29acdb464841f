import type { SeriesEvent } from '../model/events';
import { emptyHead, type Head, type SiteMemory } from '../model/ledger';
import type { Recipe } from '../model/recipe';
import type { SeriesHeader } from '../model/series';
import { keepLatest, LIMITS } from './limits';

/** The stored series, as far as the witness reads them. */
export interface Archive {
  head(id: string): Promise<Head | undefined>;
  /** The ids of the series with this key, oldest first. */
  find(key: string): Promise<string[]>;
  /** With `opening`, the first few hundred are enough. */
  events(id: string, opening: boolean): Promise<{ events: SeriesEvent[]; damaged: number }>;
}

export const idKey = (gameId: string): string => `id:${gameId}`;
export const promiseKey = (hash: string): string => `next:${hash}`;

/** The changes to one origin's series, gathered so that they can be stored in one transaction. */
export class Docket {
  /** New events by series. A series whose head alone has changed has an empty list. */
  readonly appended = new Map<string, SeriesEvent[]>();
  /** Series whose events have all moved into another. */
  readonly absorbed = new Set<string>();
  private readonly heads = new Map<string, Head | undefined>();
  private readonly unreadable = new Map<string, number>();
  private readonly found = new Map<string, string[]>();

  constructor(
    readonly site: SiteMemory,
    private readonly archive: Archive,
    private readonly newId: () => string,
    /** The user's own schemes for this site. */
    private readonly recipes: Recipe[] = [],
  ) {}

  async head(id: string): Promise<Head | undefined> {
    if (!this.heads.has(id)) this.heads.set(id, await this.archive.head(id));
    return this.absorbed.has(id) ? undefined : this.heads.get(id);
  }

  /** This origin's series with the key, newest first: those witnessed here, or else the others. */
  async find(key: string, witnessed = true): Promise<Head[]> {
    if (!this.found.has(key)) this.found.set(key, await this.archive.find(key));
    const heads: Head[] = [];
    for (const id of new Set([...(this.found.get(key) ?? []), ...this.appended.keys()])) {
      const head = await this.head(id);
      if (head?.header.origin !== this.site.origin || (head.header.source === 'captured') !== witnessed) continue;
      if (head.keys.includes(key)) heads.unshift(head);
    }
    return heads;
  }

  async events(head: Head, opening = true): Promise<SeriesEvent[]> {
    const { id } = head.header;
    const { events, damaged } = await this.archive.events(id, opening);
    if (damaged > 0) this.unreadable.set(id, damaged);
    return events.concat(this.appended.get(id) ?? []);
  }

  /** How many of the series' records have proved unreadable. */
  damaged({ header }: Head): number | undefined {
    return this.unreadable.get(header.id) ?? header.damaged;
  }

  create(header: Partial<SeriesHeader>): Head {
    const head = emptyHead({ id: this.newId(), source: 'captured', origin: this.site.origin, ...header });
    this.heads.set(head.header.id, head);
    this.touch(head);
    return head;
  }

  /** Fixes what a series will be judged under: what is known of the site now, and not what it teaches later. */
  brief({ header }: Head): void {
    header.known = this.site.fits.length > 0 ? this.site.fits : undefined;
    header.recipes = this.recipes.length > 0 ? this.recipes : undefined;
  }

  touch(head: Head): SeriesEvent[] {
    const events = this.appended.get(head.header.id) ?? [];
    if (!this.absorbed.has(head.header.id)) this.appended.set(head.header.id, events);
    return events;
  }

  addKey(head: Head, key: string): void {
    if (head.keys.includes(key)) return;
    head.keys.push(key);
    this.touch(head);
  }

  append(head: Head, event: SeriesEvent): void {
    this.touch(head).push(event);
    const { seq, time } = event;
    head.idle = event.kind === 'round' ? 0 : head.idle + 1;
    const clientSeed =
      event.kind === 'client-seed' ? event.seed : event.kind === 'round' ? event.clientSeed : undefined;
    if (clientSeed !== undefined && !head.clientSeeds.includes(clientSeed))
      keepLatest(head.clientSeeds, clientSeed, LIMITS.clientSeeds);
    if (event.kind === 'round') {
      head.rounds++;
      head.firstRound = Math.min(head.firstRound ?? seq, seq);
      head.lastRound = Math.max(head.lastRound ?? seq, seq);
      if (event.nonce === undefined) return;
      if (event.nonce <= (head.highestNonce ?? -1)) head.stirred = true;
      head.highestNonce = Math.max(head.highestNonce ?? 0, event.nonce);
      return;
    }
    head.stirred = true;
    if (event.kind === 'commitment') {
      head[head.commitment ? 'replacement' : 'commitment'] = { hash: event.hash, seq, time };
      this.addKey(head, event.hash);
    } else if (event.kind === 'reveal') {
      head.seeds.push(event.seed);
      head.revealed ??= seq;
    } else if (event.kind === 'client-seed' && event.by !== 'extension') {
      const slot = event.by === 'player' ? 'sentSeed' : 'statedSeed';
      if (seq >= (head[slot]?.seq ?? 0))
        head[slot] = { seed: event.seed, seq, time, ...(event.shown && { shown: true }) };
    }
  }

  /** Forgets a series whose events have been appended to another. */
  drop(head: Head): void {
    const { id } = head.header;
    this.absorbed.add(id);
    this.appended.delete(id);
    this.site.inPlay = this.site.inPlay.filter((mention) => mention.id !== id);
  }
}
