import { toGame } from '../../model/game-names';
import { MAX_STATEMENTS } from '../../model/message-limits';
import type { LooseString, Moment, Places, Reading, Statement } from '../../model/reading';
import type { Context } from '../general/context';
import { compact } from '../general/statements';
import { segmentsOf } from './intent';
import { LooseStrings } from './loose-strings';
import { Memory } from './memory';
import { type Asked, Requests } from './requests';

/** What surrounds a document's readers. They have no clock and no way out of their own. */
export interface Host {
  now(): number;
  url(): string;
  send(reading: Reading): void;
}

export interface Entry {
  readonly direction: Reading['direction'];
  readonly statements: readonly Statement[];
  readonly loose?: readonly LooseString[];
  readonly overflow?: boolean;
  /** The request that it is, or that it answers. */
  readonly asked?: Asked;
  /** That request is worth a reading even with nothing in it, or the site has turned it down. */
  readonly reported?: boolean;
  readonly refused?: true;
  readonly pushed?: true;
  /** When it was first seen, if that was earlier. */
  readonly seen?: Moment;
  readonly operator?: string;
  readonly mentions?: readonly string[];
}

/** Ticks kept for one message that is read later. It may hold many. */
const RESERVED_TICKS = 2 ** 22;

/** Numbers all that one document sees, from the network and the screen alike, and writes it up as readings. */
export class Journal {
  readonly memory = new Memory();
  readonly requests = new Requests();
  places: Places = {};
  /** An operator's profile reads this document's rounds, so nothing else may. */
  profiled = false;
  /** Called before the network's facts are dated, so that what the screen already shows comes first. */
  catchUp = (): void => undefined;
  /** Hears of every field that the general reader meets. */
  noteField: Context['noteField'];
  /** What was last typed in a password field, which no key need give away. Not even its hash is kept. */
  password?: string;
  /** While messages wait to be decoded, this takes whatever else would be written, which must come after them. */
  postpone?: (work: () => void) => void;
  /** Set while a message that was held back is read, so that it keeps the date at which it was seen. */
  heldSince?: Moment;
  /** How many statements the network has made. */
  stated = 0;
  private reservedTime?: number;
  private readonly loose = new LooseStrings();
  private tick = 0;
  private overflowTick = -1;

  constructor(private readonly host: Host) {}

  moment(): Moment {
    return this.heldSince ?? { tick: ++this.tick, time: this.reservedTime ?? this.host.now() };
  }

  /** Keeps a place in the order. Work given to the returned function is dated as of now, and does not look at the screen. */
  reserve(): (work: () => void) => void {
    const place = this.moment();
    this.tick += RESERVED_TICKS;
    return (work): void => {
      const { tick, catchUp } = this;
      [this.tick, this.reservedTime, this.catchUp] = [place.tick, place.time, (): void => undefined];
      try {
        work();
      } finally {
        [this.tick, this.reservedTime, this.catchUp] = [tick, undefined, catchUp];
      }
    };
  }

  write(entry: Entry): void {
    if (this.postpone) this.postpone(() => this.writeNow(entry));
    else this.writeNow(entry);
  }

  private writeNow({ direction, asked, mentions, refused, operator, ...entry }: Entry): void {
    const statements = entry.statements.slice(0, MAX_STATEMENTS);
    const overflow = entry.overflow || entry.statements.length > MAX_STATEMENTS;
    let moment = entry.seen;
    const dated = (): Moment & Pick<Reading, 'direction'> => {
      if (!moment && direction !== 'shown') this.catchUp();
      moment ??= this.moment();
      return { tick: moment.tick, time: moment.time, direction };
    };
    const found = entry.loose?.filter(({ text }) => text !== this.password) ?? [];
    const loose = this.loose.select(found, direction, this.host.now(), dated);
    // One overflow after another says nothing new.
    if (
      !statements.length &&
      !loose.length &&
      !entry.reported &&
      !refused &&
      (!overflow || this.overflowTick === this.tick)
    )
      return;
    const stamp = dated();
    if (direction !== 'shown') this.stated += statements.length;
    if (overflow) this.overflowTick = this.tick;
    if (direction !== 'sent') this.requests.settle(statements, asked);
    for (const statement of statements) this.memory.note(statement, direction !== 'shown');
    const named = [...new Set([...(asked?.mentions ?? []), ...(mentions ?? [])])];
    this.host.send(
      compact({
        ...stamp,
        operator,
        game: statements.some(({ rounds }) => rounds)
          ? segmentsOf(this.host.url())
              .map((segment) => toGame(segment.replace(/\.\w+$/, '')))
              .findLast(Boolean)
          : undefined,
        request: asked?.request,
        refused,
        pushed: entry.pushed,
        mentions: named.length && statements.length ? named : undefined,
        statements,
        loose: loose.length ? loose : undefined,
        overflow: overflow || undefined,
      }),
    );
  }

  recall(): void {
    for (const reading of this.loose.recall()) this.host.send(reading);
  }
}
