import type { Reading, StatedRound, Statement } from '../../model/reading';
import { readMessage } from '../general';
import { compact } from '../general/statements';
import { Recent } from '../recent';
import { RoundsHad } from '../rounds-had';
import type { Journal } from '../traffic/journal';
import { BeyondCopy } from './beyond-copy';
import {
  besideNewHash,
  copies,
  endings,
  factsOf,
  type Game,
  hashesInPlay,
  isLeftOver,
  type Look,
  unclaimed,
  unwitnessed,
} from './game';
import { StoredRounds } from './rounds';
import { ShownCards } from './shown';

/** A shorter id may be a table's or a catalogue's number, under which one game follows another. */
const SHORTEST_GAME_ID = 8;

/** Reads a game that runs in the page from the state that it stores. Nothing is reported unless a hash is stored. */
export class StoredGames {
  /** The network tells of rounds or of a stored hash, so storage holds the page's copy of that game. */
  private isCopy = false;
  private readonly networkHashes = new Recent<string, true>(500);
  private readonly had = new RoundsHad();
  private readonly beyondCopy = new BeyondCopy(this.had);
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
    const told = direction === 'received' ? statements.filter((each) => !this.written.has(each)) : [];
    this.had.note({ ...reading, statements: told });
    for (const { commitment, rounds } of told.filter(isOfGame)) {
      if (commitment) this.networkHashes.set(commitment, true);
      this.isCopy ||= rounds !== undefined || this.games.has(commitment ?? '');
    }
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
    this.rounds.turn();
    this.isCopy ||= hashesInPlay(look).some((hash) => this.networkHashes.has(hash));
    if (this.isCopy) {
      this.readCopy(look, witnessed);
      return;
    }
    if (indexed && inPlay.length > 0) memory.cards ??= 'indices';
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

  /** Bets that go on in the page alone, under the network's hash, are still bets. */
  private readCopy(look: Look, witnessed: boolean): void {
    const [hash = ''] = hashesInPlay(look);
    const stored = look.statements.flatMap(({ commitment = hash, rounds = [], foreign }) => {
      const news = this.rounds.news(rounds, commitment);
      return commitment === hash && !foreign ? news : [];
    });
    if (!witnessed || stored.length === 0) return;
    const weigh = (): void => {
      const rounds = hash === this.had.hash ? this.beyondCopy.among(stored) : [];
      if (rounds.length > 0) this.journal.write({ direction: 'received', statements: [{ commitment: hash, rounds }] });
    };
    if (this.journal.postpone) this.journal.postpone(weigh);
    else weigh();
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
    const rounds = this.rounds.news(statement.rounds ?? [], game.hash).map(unwitnessed);
    if (serverSeed) this.rounds.ownerOf(serverSeed, game.hash);
    game.isDealt ||= rounds.length > 0;
    const isAlone = look.statements.every(({ commitment }) => (commitment ?? game.hash) === game.hash);
    const isOver = recap ? !hashesInPlay(look).includes(game.hash) : ended || (isAlone && endings(look) > 0);
    if (ended) game.end = { ended };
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
    const { serverSeed, recap } = statement;
    const seedOwner = serverSeed && this.rounds.ownerOf(serverSeed, game.hash);
    if (!recap && isLeftOver(statement, game)) {
      this.readLoose(statement, [], true);
      return;
    }
    const rounds = this.rounds.news(statement.rounds ?? [], game.hash);
    const isNewSeed = serverSeed !== undefined && seedOwner === undefined;
    if (!recap) this.takeUp(game, rounds.length > 0 || endings(look) > endings(this.last) || isNewSeed);
    // Rounds that come with their seed are an account of play, unless they only go on from those that were followed.
    const isAccount = isNewSeed && game.told !== undefined && !(game.isDealt && rounds.length === 1);
    const own = (seedOwner ?? game.hash) === game.hash ? statement : { ...statement, serverSeed: undefined };
    const ending = this.endingOf(own, game, look, { isNewSeed, isPlayed: game.isDealt || rounds.length > 0 });
    const play = this.playOf(statement, game, rounds);
    if (isAccount) this.write([...ending, ...play]);
    else for (const statements of [play, ending]) this.write(statements);
  }

  /** The game's new rounds, and its facts if they have changed. */
  private playOf(statement: Statement, game: Game, rounds: StatedRound[]): Statement[] {
    const facts = factsOf(statement);
    game.isDealt ||= rounds.length > 0;
    if (statement.recap) return rounds.length > 0 ? [{ ...facts, rounds, recap: true }] : [];
    const isUntouched = !game.told && hashesInPlay(this.last).includes(game.hash);
    const isChanged = !game.end && !isUntouched && JSON.stringify(facts) !== game.told;
    if (rounds.length === 0 && !isChanged) return [];
    const play: Statement = compact({
      ...facts,
      rounds: rounds.length > 0 ? rounds.map((round) => (game.told ? round : besideNewHash(round))) : undefined,
      fresh: (!game.told && this.sharesId(game)) || undefined,
      unasked: game.mayBeLate || undefined,
    });
    game.told = JSON.stringify(facts);
    this.latest = game;
    this.shown.noteStored(play);
    return [play];
  }

  /** The game's seeds and its end, once the state shows that it is over. */
  private endingOf(
    { serverSeed, vagueSeed, recap, ended: saysEnded }: Statement,
    game: Game,
    look: Look,
    { isNewSeed, isPlayed }: { isNewSeed: boolean; isPlayed: boolean },
  ): Statement[] {
    if (recap) return hashesInPlay(look).includes(game.hash) ? [] : this.release(game);
    const ended = (isPlayed && saysEnded) || undefined;
    const isShown = game.isDealt && serverSeed && copies(look, serverSeed) > copies(this.last, serverSeed);
    if (!ended && !isShown) return isPlayed && endings(look) > endings(this.last) ? this.release(game) : [];
    const isNewEnd = ended && !game.end?.ended;
    game.end = { ended, serverSeed };
    const seeds = this.release(game);
    // Only a seed that comes as the game ends is the site's word on it. One that was there all along may be in any form.
    if (isNewSeed && game.isDealt && game.seeds.size === 1 && vagueSeed === undefined)
      return [compact({ commitment: game.hash, serverSeed, ended })];
    return isNewEnd ? [...seeds, { commitment: game.hash, ended }] : seeds;
  }

  /** Reports what was there before this page went on with the game. */
  private takeUp(game: Game, goesOn: boolean): void {
    const before = this.last.statements.find(({ commitment, recap }) => commitment === game.hash && !recap);
    if (!before || !goesOn || (game.told && game.found.length === 0)) return;
    game.told = JSON.stringify(factsOf(before));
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
