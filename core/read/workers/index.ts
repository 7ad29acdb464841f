import { lossyText, type Raw } from '../../decode/wire';
import { toHash } from '../../model/plain';
import type { Reading, Statement } from '../../model/reading';
import { Recent } from '../recent';
import { cardsIn, RoundsHad } from '../rounds-had';
import type { TapMessage } from '../tap-message';
import { Journal } from '../traffic/journal';
import type { Traffic } from '../traffic/traffic';
import { Copies } from './copies';
import { frameIn } from './envelopes';
import { mayAskForRound, WorkerOrder } from './order';

/** A worker that has yet to say anything new. Its messages are read apart from the page's, and nothing is reported. */
interface Trial {
  readonly held: TapMessage[];
  readonly asSocket: Traffic;
  /** Reads the page's posts as if they had been received, to see what the worker is being told. */
  readonly asTold: Traffic;
  readonly copies: Copies;
  posts: number;
  /** The page has given it cards or a seed, so cards that it gives are worked out and not dealt. */
  isInformed?: boolean;
  /** How many hashes the document had met when the page first asked it for something. */
  hashesAtRequest?: number;
}

const MOST_WORKERS = 32;
const MOST_HELD = 100;
/** How far the page may lag in handing its own socket's frames to a worker. */
const MOST_FRAMES = 32;
const LONGEST_FRAME = 32_768;

const isLive = ({ recap, foreign }: Statement): boolean => !recap && !foreign;

function inTurn(journal: Journal, work: () => void): void {
  if (journal.postpone) journal.postpone(work);
  else work();
}

function isSame(a: Raw, b: Raw): boolean {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

/**
 * Reads a worker that carries the game as if it were a socket. Most carry none: they parse, sort or think about what the
 * page has already been told, and their messages would pass for bets and for more rounds. So a worker counts only once it
 * gives a hash or a round that the page has not had.
 */
export class Workers {
  private readonly trials = new Recent<string, Trial>(MOST_WORKERS);
  private readonly carriers = new Recent<string, true>(MOST_WORKERS);
  private readonly order = new WorkerOrder();
  private readonly had = new RoundsHad();
  private readonly frames: Raw[] = [];

  /** `open` makes a reader like `traffic` for another journal. */
  constructor(
    private readonly journal: Journal,
    private readonly traffic: Traffic,
    private readonly pageUrl: string,
    private readonly open: (journal: Journal) => Traffic,
  ) {}

  /** Each of the document's readings passes through here on its way out. */
  mark(reading: Reading): Reading {
    this.had.note(reading);
    return this.order.mark(reading);
  }

  /** Takes each of the tap's messages, and hands on those that are to be read. */
  take(message: TapMessage): void {
    const { kind, id, detail, text, bytes } = message;
    if (kind !== 'posted' && kind !== 'delivered') {
      if (kind === 'frame' || kind === 'event' || kind === 'reply') this.noteFrame(bytes ?? text);
      this.traffic.take(message);
    } else if (detail !== 'cut') this.relay(id, kind === 'posted', message);
    else if (this.carriers.has(id)) this.journal.write({ direction: 'received', statements: [], overflow: true });
  }

  private noteFrame(frame: Raw): void {
    if (frame.length <= LONGEST_FRAME && this.frames.push(frame) > MOST_FRAMES) this.frames.shift();
  }

  private relay(id: string, isPost: boolean, { text, bytes }: TapMessage): void {
    const { frame, address } = (bytes ? { frame: bytes } : frameIn(text, isPost)) ?? {};
    if (frame === undefined) return;
    const message: TapMessage = {
      kind: isPost ? 'send' : 'frame',
      id: '0',
      detail: '',
      url: address ?? `${URL.parse(this.pageUrl)?.origin}/#${id}`,
      ...(typeof frame === 'string' ? { text: frame } : { text: '', bytes: frame }),
    };
    // The site's own message, handed over to be decoded, is no request.
    const isHandedOver = isPost && this.frames.some((other) => isSame(other, frame));
    if (this.carriers.has(id)) {
      if (!isHandedOver) this.traffic.take(message);
      return;
    }
    const trial = this.trials.get(id) ?? this.beginTrial(id);
    if (isPost) trial.posts += 1;
    if (isPost && !trial.isInformed) trial.asTold.take({ ...message, kind: 'frame' });
    if (isHandedOver) return;
    trial.held.push(message);
    if (trial.held.length > MOST_HELD) trial.held.shift();
    trial.asSocket.take(message);
  }

  private beginTrial(id: string): Trial {
    const apart = (send: (reading: Reading) => void): Journal => {
      const journal = new Journal({ now: Date.now, url: () => this.pageUrl, send });
      return Object.defineProperty(journal, 'places', { get: () => this.journal.places });
    };
    const told = apart(({ statements }) => {
      const { posts } = trial;
      trial.isInformed ||= statements.some(isInforming);
      const given = statements.flatMap(({ rounds = [] }) => rounds);
      if (given.length > 0) inTurn(this.journal, () => trial.copies.noteGiven(posts, given));
    });
    const heard = apart((reading) => {
      const { posts } = trial;
      // What is new cannot be told while the page's own frames, or its posts, wait to be decoded.
      inTurn(this.journal, () => inTurn(told, () => this.weigh(id, trial, reading, posts)));
    });
    const trial: Trial = {
      held: [],
      copies: new Copies(this.had),
      posts: 0,
      asSocket: this.open(heard),
      asTold: this.open(told),
    };
    this.trials.set(id, trial);
    return trial;
  }

  private weigh(id: string, trial: Trial, reading: Reading, post: number): void {
    const { journal } = this;
    if (this.carriers.has(id)) return;
    if (reading.direction === 'sent' && reading.request?.intent === 'bet') trial.copies.noteBet(post);
    if (reading.direction === 'sent') this.notePost(trial, reading);
    else if (this.isNews(trial, reading)) this.admit(id, trial);
    else if (!trial.isInformed) {
      // Should it go on to bet, its copies must not be read with its bets.
      if (trial.copies.isWorkingOut && reading.statements.some(({ rounds }) => rounds)) trial.held.length = 0;
      // A seed proves itself by its hash, whoever gives it.
      const seeds = reading.statements.flatMap(({ serverSeed }) => (serverSeed ? [serverSeed] : []));
      const statements = seeds.map((serverSeed): Statement => ({ serverSeed, foreign: true }));
      journal.write({ direction: 'received', statements });
    }
  }

  private notePost(trial: Trial, reading: Reading): void {
    const { journal } = this;
    if (mayAskForRound(reading)) trial.hashesAtRequest ??= journal.memory.commitments;
    // Reported only later, a client seed could seem to follow a hash that it came before. A bare `seed` may be any.
    const post = trial.held.at(-1);
    if (trial.isInformed || !/client.?seed/i.test(lossyText(post?.bytes ?? post?.text ?? ''))) return;
    const statements = reading.statements.filter(({ clientSeed }) => clientSeed && !journal.memory.roleOf(clientSeed));
    journal.write({ direction: 'sent', statements });
  }

  private isNews({ isInformed, copies }: Trial, { statements, loose }: Reading): boolean {
    const { memory } = this.journal;
    const live = statements.filter(isLive);
    if (live.some(({ commitment }) => commitment && !memory.roleOf(commitment))) return true;
    if (isInformed) return false;
    if (memory.hasRounds) return live.some(({ rounds }) => rounds?.some((round) => copies.isNews(round)));
    // Under labels that are not understood, only hashing will tell what a string was.
    const mayBeHash = memory.commitments === 0 && loose?.some(({ text }) => toHash(text));
    return mayBeHash || live.some(({ rounds }) => rounds);
  }

  private admit(id: string, { held, hashesAtRequest }: Trial): void {
    const { journal, order } = this;
    journal.catchUp();
    if (journal.memory.commitments > (hashesAtRequest ?? Number.POSITIVE_INFINITY)) order.doubtLatest();
    order.isInForce = true;
    this.trials.delete(id);
    this.carriers.set(id, true);
    for (const message of held) this.traffic.take(message);
  }
}

/** A move names one card and a bet one number. A hand, a deck or the server's seed is more than a player has to say. */
function isInforming({ serverSeed, rounds = [] }: Statement): boolean {
  return serverSeed !== undefined || rounds.flatMap(cardsIn).length > 1;
}
