import type { Reading, StatedRound, Statement } from '../../model/reading';
import { readMessage } from '../general';
import { compact } from '../general/statements';
import { Recent } from '../recent';
import type { Journal } from '../traffic/journal';
import { StoredRounds } from './rounds';
import { ShownCards } from './shown';

/** What is known of one stored hash. */
interface Game {
  readonly hash: string;
  readonly gameId?: string;
  /** Every seed that has lain beside it, and those not reported yet: a game may keep its secret there all along. */
  readonly seeds: Set<string>;
  readonly held: Set<string>;
  /** What was last reported of it besides rounds and seeds. */
  told?: string;
  /** Rounds that this page did not see being stored. They are reported if it takes the game up. */
  found: StatedRound[];
  isDealt: boolean;
  /** Cards had been stored with no hash before this one came. */
  mayBeLate: boolean;
  /** How it stood when its seed was shown or it ended. */
  end?: Pick<Statement, 'ended' | 'serverSeed'>;
}

/** One look at all that is stored. */
interface Look {
  readonly text: string;
  readonly statements: readonly Statement[];
}

/** A status or a flag that says that play is over. */
const OVER =
  /"(?:game_?)?(?:status|state|phase|stage)":"(?:game.?)?(?:over|ended|finished|completed?|done|revealed)"|"(?:is_?)?(?:game_?)?(?:over|ended|finished|completed?|revealed)":true/gi;
/** A shorter id may be a table's or a catalogue's number, under which one game follows another. */
const SHORTEST_GAME_ID = 8;

const endings = ({ text }: Look): number => text.match(OVER)?.length ?? 0;
const copies = ({ text }: Look, seed: string): number => text.split(seed).length - 1;
const hashesInPlay = ({ statements }: Look): string[] =>
  statements.flatMap(({ commitment, recap }) => (commitment && !recap ? commitment : []));
/** It counts only if it opens a hash that is held. Otherwise not even its digest is kept. */
const unclaimed = (serverSeed: string): Statement => ({ serverSeed, foreign: true });

/** Reads a game that runs in the page from the state that it stores. Nothing is reported unless a hash is stored. */
export class StoredGames {
  /** The network tells of a game, so storage holds no more than the page's copy of it. */
  isCopy = false;
  private readonly games = new Recent<string, Game>(1000);
  private readonly rounds = new StoredRounds();
  private readonly shown = new ShownCards();
  private readonly written = new WeakSet<Statement>();
  private last: Look = { text: '', statements: [] };
  /** The game that was last reported. */
  private latest?: Game;
  private dealtWithoutHash = false;

  constructor(private readonly journal: Journal) {}

  /** Each of the document's readings passes through here on its way out. */
  mark(reading: Reading): Reading {
    const { direction, statements } = reading;
    const isOfGame = ({ commitment, rounds, recap }: Statement): boolean => Boolean((commitment ?? rounds) && !recap);
    this.isCopy ||= direction === 'received' && statements.some((each) => isOfGame(each) && !this.written.has(each));
    // A copy may have been read while the message itself waited to be decoded.
    if (this.isCopy && statements.some((each) => this.written.has(each))) return { ...reading, statements: [] };
    if (direction !== 'shown' || this.isCopy) return reading;
    for (const round of statements.filter(isOfGame).flatMap(({ rounds = [] }) => rounds)) this.rounds.noteShown(round);
    const { latest } = this;
    const isOver = latest !== undefined && (latest.end !== undefined || !hashesInPlay(this.last).includes(latest.hash));
    const game = latest && { ...latest, isOver };
    return { ...reading, statements: statements.map((each) => this.shown.fit(each, game)) };
  }

  /** `witnessed`: this page has just stored it. Otherwise it was there at load, or another page stored it. */
  look(stored: Record<string, unknown>, witnessed: boolean): void {
    if (this.isCopy) return;
    const { memory, places } = this.journal;
    const { statements, indexed, overflow } = readMessage(stored, {
      ...memory.known(),
      hasClientSeed: true,
      direction: 'received',
      arrival: 'reply',
      cues: {},
      source: '',
      places,
    });
    const look = { text: JSON.stringify(stored), statements };
    const inPlay = hashesInPlay(look);
    if (indexed && inPlay.length > 0) memory.cards ??= 'indices';
    this.rounds.turn();
    // Cards that are on the screen by now came before a new hash. Those that are stored with it say so themselves.
    const isBareHash = ({ commitment, recap, rounds = [] }: Statement): boolean =>
      commitment !== undefined && !recap && !this.games.has(commitment) && !this.rounds.hasNews(rounds);
    if (witnessed && statements.some(isBareHash)) this.journal.catchUp();
    for (const hash of witnessed ? hashesInPlay(this.last) : []) {
      if (!inPlay.includes(hash)) this.write(this.release(this.games.get(hash)));
    }
    // What is in play goes first, so that it owns what a list of past hands repeats.
    for (const statement of statements.toSorted((a, b) => Number(a.recap ?? false) - Number(b.recap ?? false))) {
      if (!statement.commitment) this.readLoose(statement, inPlay, witnessed);
      else if (witnessed) this.readChange(statement, this.gameOf(statement, statement.commitment), look);
      else this.readFound(statement, this.gameOf(statement, statement.commitment), look);
    }
    if (overflow && inPlay.length > 0) this.journal.write({ direction: 'received', statements: [], overflow });
    this.last = look;
  }

  private gameOf({ gameId, serverSeed, recap }: Statement, hash: string): Game {
    let game = this.games.get(hash);
    if (!game) {
      const mayBeLate = this.dealtWithoutHash && !recap;
      game = { hash, gameId, seeds: new Set(), held: new Set(), found: [], isDealt: false, mayBeLate };
      this.games.set(hash, game);
      if (!recap) this.dealtWithoutHash = false;
    }
    this.hold(game, serverSeed);
    return game;
  }

  private hold(game: Game | undefined, seed: string | undefined): void {
    if (seed === undefined || !game || game.seeds.has(seed)) return;
    game.seeds.add(seed);
    game.held.add(seed);
  }

  private release(game: Game | undefined): Statement[] {
    const statements = [...(game?.held ?? [])].map(unclaimed);
    game?.held.clear();
    return statements;
  }

  /** Cards that come before their hash stay news, and are reported with it. */
  private readLoose(
    { serverSeed, rounds = [], recap, foreign }: Statement,
    inPlay: string[],
    witnessed: boolean,
  ): void {
    if (foreign) return;
    if (serverSeed && !recap) for (const hash of inPlay) this.hold(this.games.get(hash), serverSeed);
    else if (serverSeed && !this.last.text.includes(serverSeed) && this.games.size > 0)
      this.write([unclaimed(serverSeed)]);
    if (recap) return;
    const isNews = this.rounds.hasNews(rounds);
    this.dealtWithoutHash ||= isNews && inPlay.length === 0;
    if (!isNews || !witnessed) this.rounds.news(rounds, '');
  }

  /** A finished game is an account of the past. An unfinished one may be the copy of a game that the network will tell. */
  private readFound(statement: Statement, game: Game, look: Look): void {
    const { serverSeed, ended, recap } = statement;
    const rounds = this.rounds.news(statement.rounds ?? [], game.hash);
    if (serverSeed) this.rounds.ownerOf(serverSeed, game.hash);
    game.isDealt ||= rounds.length > 0;
    const isAlone = look.statements.every(({ commitment }) => (commitment ?? game.hash) === game.hash);
    const isOver = recap ? !hashesInPlay(look).includes(game.hash) : ended || (isAlone && endings(look) > 0);
    if (!isOver || !serverSeed) {
      game.found = [...game.found.slice(-100), ...rounds];
      return;
    }
    game.end = { ended, serverSeed };
    // Another page that stores a game reports it too, and a list of past games may hold other people's.
    if (this.last.text !== '') return;
    const isWhole = !recap && rounds.length > 0 && statement.vagueSeed === undefined;
    const account: Statement = { ...factsOf(statement), serverSeed, rounds, recap: true, ended: true, found: true };
    this.write(isWhole ? [account] : this.release(game));
  }

  private readChange(statement: Statement, game: Game, look: Look): void {
    const { serverSeed, vagueSeed, recap } = statement;
    const seedOwner = serverSeed && this.rounds.ownerOf(serverSeed, game.hash);
    if (!recap && isLeftOver(statement, game)) {
      this.readLoose(statement, [], true);
      return;
    }
    const rounds = this.rounds.news(statement.rounds ?? [], game.hash);
    const isPlayed = game.isDealt || rounds.length > 0;
    const isOwnSeed = serverSeed !== undefined && (seedOwner ?? game.hash) === game.hash;
    const isShown = isOwnSeed && game.isDealt && copies(look, serverSeed) > copies(this.last, serverSeed);
    const ended = (isPlayed && !recap && statement.ended) || undefined;
    const isOver = recap
      ? !hashesInPlay(look).includes(game.hash)
      : ended || isShown || (isPlayed && endings(look) > endings(this.last));
    // Only a seed that comes as the game ends is the site's word on it. One that was there all along may be in any form.
    const isNewSeed = isOwnSeed && seedOwner === undefined;
    const isClaimed = isOver && isNewSeed && game.isDealt && !recap && game.seeds.size === 1 && vagueSeed === undefined;

    const facts = factsOf(statement);
    const isChanged = !recap && !game.end && JSON.stringify(facts) !== game.told && !this.wasFound(game, look);
    const isNewEnd = ended && !game.end?.ended;
    const isTold = rounds.length > 0 || isChanged || isNewEnd || isClaimed;
    if (isTold && !recap) this.takeUp(game, facts);
    const told = compact({
      ...facts,
      rounds: rounds.length > 0 ? rounds.map((round) => (game.told ? round : besideNewHash(round))) : undefined,
      serverSeed: isClaimed ? serverSeed : undefined,
      fresh: !recap && !game.told && this.sharesId(game) ? true : undefined,
      unasked: game.mayBeLate || undefined,
      recap,
      ended,
    } satisfies Statement);
    if (isClaimed) game.held.clear();
    if (isTold && !recap) {
      game.told = JSON.stringify(facts);
      this.latest = game;
      this.shown.noteStored(told);
    }
    game.isDealt = isPlayed;
    if (isOver && (isShown || ended)) game.end = { ended, serverSeed };
    // Rounds that come with their seed are an account, and those that came while it was held are play.
    const seeds = isOver ? this.release(game) : [];
    const statements = isTold ? [told] : [];
    if (isNewSeed) this.write([...seeds, ...statements]);
    else for (const each of [statements, seeds]) this.write(each);
  }

  /** A game that was there at load, and that this page has not touched. */
  private wasFound(game: Game, look: Look): boolean {
    return !game.told && hashesInPlay(this.last).includes(game.hash) && hashesInPlay(look).includes(game.hash);
  }

  /** Reports what was there before this page went on with the game. */
  private takeUp(game: Game, facts: Statement): void {
    const before = this.last.statements.find(({ commitment, recap }) => commitment === game.hash && !recap);
    if (!before || (game.told && game.found.length === 0)) return;
    game.told = JSON.stringify(facts);
    this.write([factsOf(before)]);
    const rounds = game.found.splice(0);
    if (rounds.length > 0) this.write([{ commitment: game.hash, rounds, recap: true, found: true }]);
  }

  private sharesId({ hash, gameId }: Game): boolean {
    const isOther = (other: Game): boolean => other.hash !== hash && other.gameId === gameId;
    return gameId !== undefined && gameId.length < SHORTEST_GAME_ID && [...this.games.values()].some(isOther);
  }

  private write(statements: Statement[]): void {
    for (const statement of statements) this.written.add(statement);
    if (statements.length === 0) return;
    // A round that is stored and shown at once is told from here first, since storage has more of it.
    const seen = statements.some(({ rounds }) => rounds) ? this.journal.moment() : undefined;
    this.journal.write({ direction: 'received', statements, seen });
  }
}

/** What describes a game, as against what happens in it. */
function factsOf(statement: Statement): Statement {
  const { commitment, nextCommitment, clientSeed, gameId, game, scheme, version, algorithm, outcomes, challenge } =
    statement;
  return compact({
    commitment,
    nextCommitment,
    clientSeed,
    gameId,
    game,
    scheme,
    version,
    algorithm,
    outcomes,
    challenge,
  });
}

/** The next game has begun, and the last one's hash has yet to be replaced. */
function isLeftOver({ gameId, serverSeed, ended }: Statement, game: Game): boolean {
  if (!game.end) return false;
  const isSeedGone = game.end.serverSeed !== undefined && serverSeed === undefined;
  return isSeedGone || (game.end.ended === true && !ended) || (gameId ?? game.gameId) !== (game.gameId ?? gameId);
}

/** With a seed for each bet, a result is stored together with the hash for the next. */
const besideNewHash = (round: StatedRound): StatedRound =>
  typeof round.outcome === 'object' || round.cards ? round : { ...round, doubt: 'reading' };
