import type { StoredGames } from '../../core/read/storage';
import { fieldOf } from '../../core/read/storage/values';
import type { Journal } from '../../core/read/traffic/journal';

/** Storage is read for at most this share of the time, after a first burst. */
const TIME_SHARE = 0.02;
const BURST_MS = 100;
const POLL_MS = 250;

interface Item {
  readonly text: string;
  readonly field: ReturnType<typeof fieldOf>;
}

/** A sandboxed frame, or a browser that blocks site data, has none. */
function areas(): Storage[] {
  try {
    return [localStorage, sessionStorage];
  } catch {
    return [];
  }
}

/**
 * Decides when to look at the page's storage. Each look takes all of it, so a late look can make two writes seem one, but
 * never turns them round. `localStorage.key = …` calls nothing that the tap could wrap, and is found by looking often.
 */
export class StorageWatch {
  private items = new Map<string, Item>();
  private allowance = BURST_MS;
  private lookedAt = 0;
  private isLooking = false;
  /** What has changed since the last look may be another document's doing, as all is at load. */
  private isElsewhere = true;
  private resuming?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly games: StoredGames,
    private readonly signal: AbortSignal,
  ) {}

  /** Called before the screen's reader adds its listeners, so that what is both stored and shown is told from here. */
  listen(): void {
    const options = { capture: true, signal: this.signal };
    for (const type of ['pointerdown', 'keydown', 'click', 'storage']) addEventListener(type, this, options);
  }

  /** Called before any script of the page has run. */
  start(journal: Journal): void {
    this.look();
    const { catchUp } = journal;
    journal.catchUp = (): void => {
      this.lookSoon();
      catchUp();
    };
    const polling = setInterval(() => document.hidden || this.lookSoon(), POLL_MS);
    this.signal.addEventListener('abort', () => clearInterval(polling));
  }

  handleEvent({ type, isTrusted }: Event): void {
    // A page may send itself this event after a write of its own.
    this.isElsewhere ||= type === 'storage' && isTrusted;
    this.lookSoon();
  }

  lookSoon(): void {
    const now = performance.now();
    this.allowance = Math.min(BURST_MS, this.allowance + (now - this.lookedAt) * TIME_SHARE);
    this.lookedAt = now;
    if (this.resuming || this.isLooking) return;
    if (this.allowance > 0) {
      this.look();
      this.allowance -= performance.now() - now;
      return;
    }
    this.resuming = setTimeout(
      () => {
        this.resuming = undefined;
        this.lookSoon();
      },
      1 - this.allowance / TIME_SHARE,
    );
  }

  look(): void {
    if (this.signal.aborted) return;
    this.isLooking = true;
    try {
      if (this.readItems()) {
        const fields = [...this.items.values()].flatMap(({ field }) => (field ? [field] : []));
        this.games.look(Object.fromEntries(fields), !this.isElsewhere);
      }
    } finally {
      this.isLooking = false;
      this.isElsewhere = false;
    }
  }

  /** Returns whether anything has changed that may be about a game. */
  private readItems(): boolean {
    const before = this.items;
    this.items = new Map();
    let changed = false;
    for (const [index, area] of areas().entries()) {
      for (const key of Object.keys(area).sort()) {
        const text = Storage.prototype.getItem.call(area, key) ?? '';
        const held = before.get(index + key);
        const item = held?.text === text ? held : { text, field: fieldOf(key, text) };
        changed ||= item !== held && (item.field ?? held?.field) !== undefined;
        this.items.set(index + key, item);
        before.delete(index + key);
      }
    }
    return changed || [...before.values()].some(({ field }) => field);
  }
}
