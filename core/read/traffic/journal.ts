import { toGame } from '../../model/game-names';
import { MAX_STATEMENTS } from '../../model/message-limits';
import type { Picks } from '../../model/picks';
import type { FieldValue, Pointed } from '../../model/pointing';
import type { LooseString, Moment, Places, Reading, Statement } from '../../model/reading';
import type { Context } from '../general/context';
import { compact } from '../general/statements';
import type { Observation } from '../profile';
import { Recent } from '../recent';
import { drawnFields } from './drawn';
import { toField } from './fields';
import { segmentsOf } from './intent';
import { LooseStrings } from './loose-strings';
import { Memory } from './memory';
import { OpenedTiles } from './picks';
import { fieldsToSend, MOST_FIELDS, type RecentMessage, RecentMessages, withCompanions } from './recent-messages';
import { type Asked, Requests } from './requests';
import { UsualAnswers } from './usual-answers';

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
  readonly picks?: Picks;
}

/** Ticks kept for one message that is read later. It may hold many. */
const RESERVED_TICKS = 2 ** 22;

const MOST_LOOKED = 600;
/** What a field costs in memory, besides its place's name. */
const FIELD_SIZE = 24;
/** A reading with these is not filed. */
const RECALLED: Pick<Reading, 'statements' | 'loose' | 'recalled'> = { statements: [], loose: [], recalled: true };

/** Numbers all that one document sees, from the network and the screen alike, and writes it up as readings. */
export class Journal {
  readonly memory = new Memory();
  readonly requests = new Requests();
  readonly recent = new RecentMessages();
  readonly tiles = new OpenedTiles(() => this.host.url());
  places: Places = {};
  /** An operator's profile reads this document's rounds, so nothing else may. */
  profiled = false;
  /** Called before the network's facts are dated, so that what the screen already shows comes first. */
  catchUp = (): void => undefined;
  /** Hears of every field that the general reader meets. */
  readonly noteField: Context['noteField'] = (where, value, cues) => {
    const { heard } = this;
    const field = heard && heard.fields.length < MOST_FIELDS && value !== this.password && toField(where, value, cues);
    if (!field) return;
    heard.fields.push(field);
    heard.size += where.length + FIELD_SIZE;
  };
  /** What was last typed in a password field, which no key need give away. Not even its hash is kept. */
  password?: string;
  /** While messages wait to be decoded, this takes whatever else would be written, which must come after them. */
  postpone?: (work: () => void) => void;
  /** How many statements the network has made. */
  stated = 0;
  private reservedTime?: number;
  private pointed: Pointed = {};
  /** Those of them that the general reader does not yet read. */
  private unplaced: Pointed = {};
  /** The message that is being read. */
  private heard?: RecentMessage;
  private readonly usual = new UsualAnswers();
  private readonly loose = new LooseStrings();
  /** The answers since the last look for drawn fields, and the places of each message that have been sent as such. */
  private unlooked = 0;
  private looked = 0;
  private readonly sentDrawn = new WeakMap<RecentMessage, string[]>();
  private readonly sentPlaces = new Recent<string, true>(MOST_FIELDS);
  private tick = 0;
  private overflowTick = -1;

  constructor(private readonly host: Host) {}

  moment(): Moment {
    return { tick: ++this.tick, time: this.reservedTime ?? this.host.now() };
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

  /** Called before a message of the network is read. */
  hear({ direction, transport, url, method, body, status }: Observation, size: number): void {
    const unread = { tick: 0, time: 0, statements: [], fields: [], answers: [] };
    this.heard = { direction, transport, url, method, body, status, size: size + url.length, ...unread };
  }

  write(entry: Entry): void {
    const message = entry.direction === 'shown' ? undefined : this.heard;
    if (message) this.heard = undefined;
    if (this.postpone) this.postpone(() => this.writeNow(entry, message));
    else this.writeNow(entry, message);
  }

  private writeNow({ direction, asked, mentions, refused, operator, ...entry }: Entry, message?: RecentMessage): void {
    const stated = entry.statements.slice(0, MAX_STATEMENTS);
    const statements = message
      ? this.checked(Object.assign(message, { request: asked?.request, statements: stated, picks: entry.picks }))
      : stated;
    const overflow = entry.overflow || entry.statements.length > MAX_STATEMENTS;
    let moment = entry.seen;
    const dated = (): Moment & Pick<Reading, 'direction'> => {
      if (!moment && direction !== 'shown') this.catchUp();
      moment ??= this.moment();
      return { tick: moment.tick, time: moment.time, direction };
    };
    const found = entry.loose?.filter(({ text }) => text !== this.password) ?? [];
    const loose = this.loose.select(found, direction, this.host.now(), dated);
    const fields = message ? this.fieldsOf(message) : [];
    // One overflow after another says nothing new.
    const followsOverflow = this.overflowTick === this.tick;
    const hasFacts = statements.length + loose.length + fields.length > 0;
    const isNews = hasFacts || entry.reported || refused || (overflow && !followsOverflow);
    if (message) {
      const { tick, time } = isNews ? dated() : (moment ?? this.moment());
      this.recent.add(Object.assign(message, { tick, time }), hasFacts);
    }
    if (!isNews) {
      if (followsOverflow) this.overflowTick = this.tick;
      return;
    }
    if (
      statements.some(({ serverSeed, foreign }) => serverSeed && !foreign) ||
      (asked?.request.intent === 'rotate' && direction !== 'sent')
    )
      this.sendDrawn();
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
        game: fields.length > 0 || statements.some(({ rounds }) => rounds) ? this.game() : undefined,
        request: asked?.request,
        refused,
        pushed: entry.pushed,
        mentions: named.length && statements.length ? named : undefined,
        statements,
        loose: loose.length ? loose : undefined,
        fields: fields.length ? fields : undefined,
        picks: fields.length ? entry.picks : undefined,
        overflow: overflow || undefined,
      }),
    );
  }

  private game(): string | undefined {
    return segmentsOf(this.host.url())
      .map((segment) => toGame(segment.replace(/\.\w+$/, '')))
      .findLast(Boolean);
  }

  /** A message's statements, once it has been held against the earlier answers. */
  private checked(message: RecentMessage): Statement[] {
    this.recent.findAnswers(message);
    if (!this.profiled && !this.memory.cards) message.statements = this.usual.check(message, this.places);
    return message.statements;
  }

  private fieldsOf(message: RecentMessage): FieldValue[] {
    const isRead = this.profiled || this.memory.hasRounds || message.statements.some(({ rounds }) => rounds);
    const fields = fieldsToSend(message, this.unplaced, !isRead);
    // A balance shows itself only by how it moves, so its first values may have been sent.
    const amounts = message.amounts?.proved.filter((where) => this.sentPlaces.delete(where)) ?? [];
    if (amounts.length > 0)
      this.host.send({ tick: 0, time: this.host.now(), direction: 'shown', ...RECALLED, amounts });
    for (const { where } of fields) this.sentPlaces.set(where, true);
    // Beside its mirrors, it matters whether a found result only repeats the request.
    const repeats = fields.length > 0 ? message.fields.filter(({ where }) => this.places[where] === 'outcome') : [];
    fields.push(
      ...withCompanions(message, repeats).filter(({ where, asked }) => asked && this.places[where] === 'outcome'),
    );
    const isSure = message.statements.some(({ rounds }) => rounds?.some(({ vague }) => !vague));
    if (message.answers.length > 0 && !isSure) this.unlooked++;
    // What may be a result shows that the requests are no chatter, so the next ones are reported too.
    if (fields.length > 0 && message.answers.length > 0) this.requests.settle([{}], undefined);
    return fields;
  }

  /** As a seed comes, sends the values that may be its results. With a seed for each bet, that is done ever more seldom. */
  private sendDrawn(): void {
    if (this.profiled || this.memory.cards || this.unlooked === 0 || this.unlooked * 8 < this.looked) return;
    [this.looked, this.unlooked] = [Math.min(MOST_LOOKED, this.looked + this.unlooked), 0];
    for (const [message, drawn] of drawnFields(this.recent.all())) {
      const sent = this.sentDrawn.get(message) ?? [];
      const fields = drawn.filter(({ where }) => !sent.includes(where) && !Object.hasOwn(this.pointed, where));
      this.sentDrawn.set(message, [...sent, ...fields.map(({ where }) => where)]);
      if (fields.length > 0) this.sendAgain(message, withCompanions(message, fields));
    }
  }

  private sendAgain({ tick, time, direction, request, picks }: RecentMessage, fields: FieldValue[]): void {
    this.host.send(compact({ tick, time, direction, request, game: this.game(), ...RECALLED, fields, picks }));
  }

  /** Takes the fields that the user has pointed at, and sends the values that those which are new have had so far. */
  point(pointed: Pointed): void {
    const added = Object.entries(pointed).filter(([where, meaning]) => this.pointed[where] !== meaning);
    this.pointed = pointed;
    this.unplaced = Object.fromEntries(Object.entries(pointed).filter(([where]) => !Object.hasOwn(this.places, where)));
    for (const message of added.length > 0 ? this.recent.all() : []) {
      const fields = fieldsToSend(message, Object.fromEntries(added), false);
      if (fields.length > 0) this.sendAgain(message, fields);
    }
  }

  /** Sends a reading that says nothing, for the sake of the reply, which has the site's places. */
  askAgain(): void {
    this.host.send({ tick: 0, time: this.host.now(), direction: 'shown', ...RECALLED });
  }

  recall(): void {
    for (const reading of this.loose.recall()) this.host.send(reading);
  }
}
