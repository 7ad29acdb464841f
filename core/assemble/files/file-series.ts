import type { Audit } from '../../model/audit';
import type { RoundEvent } from '../../model/events';
import type { InputKind, InputProblem } from '../../model/input-problem';
import type { StatedRound, Statement } from '../../model/reading';
import type { Recipe } from '../../model/recipe';
import type { RecordedExchange } from '../../model/recording';
import type { Series } from '../../model/series';
import type { TextNote } from '../../model/text-note';
import { Count } from '../../model/values';
import { openingRule, sha256Text } from '../../schemes/commitments';
import { findScheme } from '../../schemes/registry';
import { OTHER_COLUMNS } from './other-columns';
import { RevealedSeeds } from './revealed-seeds';
import { type Stated, seriesOf, statedIn } from './series-of';

/** The rounds that the input gives under one seed and commitment. */
export interface Group {
  readonly key: string;
  stated: Stated;
  readonly file: string | undefined;
  readonly line: number;
  rounds: RoundEvent[];
  /** For each round, its line and file. */
  lines: number[];
  files: (string | undefined)[];
  /** How many rounds have been taken out to be audited. */
  taken: number;
  /** The seeds of the series before and after it, which may have been mixed up with its own. */
  neighbours: string[];
}

/** Strings with no labels. If none opens a commitment given elsewhere, they mean `otherwise`. */
export interface Unlabelled {
  file: string | undefined;
  line: number;
  strings: string[];
  otherwise?: Statement;
}

const sameSeries = (a: Statement, b: Statement): boolean =>
  a.serverSeed === b.serverSeed &&
  a.commitment === b.commitment &&
  a.clientSeed === b.clientSeed &&
  a.salt === b.salt &&
  a.scheme === b.scheme &&
  a.version === b.version &&
  a.exportedFaults === b.exportedFaults &&
  a.game === b.game &&
  a.gameId === b.gameId;

/** In a file each entry is a round of its own, whatever id it has. */
function eventOf(given: StatedRound): RoundEvent {
  const { scheme, nonce, params, outcome } = given;
  const round: RoundEvent = { kind: 'round', seq: 0, time: 0, began: 0, scheme, nonce, params, outcome };
  // Most rounds have no other field, and a spread would cost a tenth of a long file's time.
  for (const key in given) {
    if (key !== 'scheme' && key !== 'nonce' && key !== 'params' && key !== 'outcome' && key !== 'id') {
      Object.assign(round, { [key]: given[key as keyof StatedRound] });
    }
  }
  return round;
}

/** Collects what any number of files say, and sorts their rounds into series. */
export class FileSeries {
  kind: InputKind = 'unknown';
  /** How many lines and rounds have been added. */
  added = 0;
  /** How many bets on sports and on other makers' games have been left out. */
  passedOver = 0;
  /** The files that are just `[]`, as an archive is of a day without bets. */
  readonly emptyLists: (string | undefined)[] = [];
  readonly groups = new Map<string, Group>();
  readonly proofs: { series: Series; audit: Audit; file: string | undefined }[] = [];
  /** The traffic of each recording, and the series that playing them all has given. */
  readonly recordings: { file: string | undefined; exchanges: RecordedExchange[] }[] = [];
  recorded: { series: Series; file: string | undefined }[] = [];
  readonly recipes: Recipe[];
  readonly problems: InputProblem[] = [];
  readonly notes: TextNote[] = [];
  /** The scheme that the user has chosen for rounds that name none. */
  scheme: string | undefined;
  /** Strings with no label that opened no commitment. */
  readonly unusedSeeds: string[] = [];
  readonly #unlabelled: Unlabelled[] = [];
  readonly #revealed = new RevealedSeeds();
  #lastRevealed: Group | undefined;
  /** The last round's scheme and series, which long files repeat line after line. */
  #scheme: { id?: string; family?: string; isChained?: boolean } = {};
  #last: { statement: Statement; family: string | undefined; group: Group } | undefined;

  constructor(recipes: readonly Recipe[] = []) {
    this.recipes = [...recipes];
  }

  add(statement: Statement, file: string | undefined, line: number, operator?: string): void {
    if (!statement.rounds?.length) {
      this.added++;
      this.#groupFor(
        statedIn(statement, statement.clientSeed, operator),
        operator ?? this.#familyOf(statement.scheme),
        file,
        line,
        true,
      );
      return;
    }
    for (const round of statement.rounds) this.#addRound(statement, round, file, line, operator);
  }

  addUnlabelled(unlabelled: Unlabelled): void {
    this.#unlabelled.push(unlabelled);
    for (const seed of unlabelled.strings) this.#revealed.add(seed, true);
  }

  /** Seeds that were revealed in a recording, which may open the commitments of other files. */
  addSeeds(seeds: readonly string[]): void {
    for (const seed of seeds) this.#revealed.add(seed, true);
  }

  seedOpening(commitment: string): string | undefined {
    return this.#revealed.opening(commitment);
  }

  /** Everything read, as series whose ids follow from their seeds. */
  series(): Series[] {
    const fromFiles = [...this.groups.values()].map(({ key, stated, rounds, neighbours }) => ({
      ...seriesOf(stated, rounds, this.recipes),
      id: `file-${sha256Text(JSON.stringify([key, stated.clientSeed])).slice(0, 32)}`,
      neighbours,
    }));
    return [...[...this.proofs, ...this.recorded].map(({ series }) => series), ...fromFiles];
  }

  /** Gives a group the seed that opens its commitment, if one has been read. True when it has a seed. */
  reveal(group: Group): boolean {
    const { commitment, serverSeed } = group.stated;
    if (serverSeed === undefined && commitment !== undefined) {
      group.stated = { ...group.stated, serverSeed: this.#revealed.opening(commitment) };
    }
    return group.stated.serverSeed !== undefined;
  }

  remove(group: Group): void {
    this.groups.delete(group.key);
    this.#last = undefined;
  }

  /** Once all is read: joins seeds to commitments, and drops the entries that were only there to supply one. */
  finish(): void {
    const groups = [...this.groups.values()];
    for (const group of groups) this.reveal(group);
    const played = new Map<string | undefined, Group[]>();
    for (const group of groups.filter((group) => group.rounds.length + group.taken > 0)) {
      const alike = played.get(group.stated.serverSeed) ?? [];
      played.set(group.stated.serverSeed, alike);
      alike.push(group);
    }
    const recordedSeeds = new Set<string | undefined>(
      this.recorded.flatMap(({ series: { events } }) =>
        events.flatMap((event) => (event.kind === 'reveal' ? event.seed : [])),
      ),
    );
    for (const entry of groups.filter(isSeedEntry)) {
      const { serverSeed, commitment, salt } = entry.stated;
      const served = played.get(serverSeed) ?? [];
      for (const group of served) {
        if ((group.stated.commitment ?? commitment) === commitment)
          group.stated = { ...group.stated, commitment, salt: group.stated.salt ?? salt };
      }
      const isCopy = recordedSeeds.has(serverSeed) || (commitment === undefined && this.#revealed.wasUsed(serverSeed));
      if (served.length > 0 || isCopy) this.remove(entry);
    }
    this.#settleUnlabelled();
    if (this.added + this.proofs.length + this.recorded.length > 0) return;
    if (this.passedOver > 0) this.problems.push({ code: 'other-makers' });
    else for (const file of this.emptyLists) this.problems.push({ code: 'empty', file });
  }

  /** A file of unlabelled strings is a list of seeds if any of them opened a commitment. */
  #settleUnlabelled(): void {
    const opened = this.#unlabelled.filter(({ strings }) => strings.some((seed) => this.#revealed.wasUsed(seed)));
    const useful = new Set(opened.map(({ file }) => file));
    const reported = new Set<string | undefined>();
    for (const { file, line, strings, otherwise } of this.#unlabelled.filter(({ file }) => !useful.has(file))) {
      if (otherwise) {
        this.add(otherwise, file, line);
        continue;
      }
      this.unusedSeeds.push(...strings);
      if (!reported.has(file)) this.problems.push({ code: 'seed-alone', file, line });
      reported.add(file);
    }
  }

  /** One operator's games share a seed pair. Schemes that may commit in different ways cannot share a series. */
  #familyOf(id: string | undefined): string | undefined {
    return id && findScheme(id)?.commitment.chained === false ? id.slice(0, id.indexOf('/')) : id;
  }

  #addRound(statement: Statement, given: StatedRound, file: string | undefined, line: number, operator?: string): void {
    const round = eventOf(given);
    const { scheme, params, nonce, hand } = round;
    // One seed pair may serve several games, each with its own rule.
    if (scheme === undefined && operator === undefined && statement.game !== undefined) round.label = statement.game;
    const links = params?.links === undefined ? undefined : Count.safeParse(Number(params.links)).data;
    if (scheme !== this.#scheme.id) {
      const isChained = scheme !== undefined && findScheme(scheme, this.recipes)?.commitment.chained;
      this.#scheme = { id: scheme, family: this.#familyOf(scheme), isChained };
    }
    const { isChained } = this.#scheme;
    let family = operator ?? this.#scheme.family;
    // Each distance along a chain is a claim of its own.
    if (isChained && statement.commitment !== undefined) family = `${scheme} ${links ?? nonce}`;
    // Hands with no number are counted in order, and one file's order does not go on in the next.
    else if (operator && (nonce ?? hand) === undefined && !isChained) family = `${operator} ${file}`;

    const clientSeed = round.clientSeed ?? statement.clientSeed;
    let last = this.#last;
    const isAsLast =
      last && last.family === family && last.group.stated.links === links && last.group.stated.operator === operator;
    if (!last || !isAsLast || round.clientSeed !== undefined || !sameSeries(last.statement, statement)) {
      last = {
        statement,
        family,
        group: this.#groupFor(statedIn(statement, clientSeed, operator, links), family, file, line, false),
      };
      this.#last = round.clientSeed === undefined ? last : undefined;
    }
    const { group } = last;
    if (clientSeed !== group.stated.clientSeed) round.clientSeed = clientSeed;
    else if (round.clientSeed !== undefined) round.clientSeed = undefined;
    if (scheme === undefined && statement.beside) OTHER_COLUMNS.set(round, statement.beside);
    group.rounds.push(round);
    group.lines.push(line);
    group.files.push(file);
    this.added++;
  }

  #groupFor(
    stated: Stated,
    family: string | undefined,
    file: string | undefined,
    line: number,
    seedOnly: boolean,
  ): Group {
    const { operator, scheme, version, links, commitment, salt, serverSeed, clientSeed } = stated;
    // A line with no client seed must not borrow another line's.
    const seeded = clientSeed !== undefined;
    const key =
      JSON.stringify([family, operator, scheme, version, links, commitment, serverSeed, seeded]) + (salt ?? '');
    const found = this.groups.get(key);
    if (found) {
      // A seed pair serves many games, and then no one name is the series'.
      if (found.stated.game !== stated.game) found.stated = { ...found.stated, game: undefined };
      if (found.stated.gameId !== stated.gameId) found.stated = { ...found.stated, gameId: undefined };
      if (stated.exportedFaults) found.stated = { ...found.stated, exportedFaults: stated.exportedFaults };
      return found;
    }
    const group: Group = { key, stated, file, line, rounds: [], lines: [], files: [], taken: 0, neighbours: [] };
    this.groups.set(key, group);
    if (stated.serverSeed === undefined) return group;
    this.#revealed.add(stated.serverSeed, seedOnly);
    const before = this.#lastRevealed;
    if (before?.stated.serverSeed !== undefined && before.stated.serverSeed !== stated.serverSeed) {
      before.neighbours.push(stated.serverSeed);
      group.neighbours.push(before.stated.serverSeed);
    }
    this.#lastRevealed = group;
    return group;
  }
}

/** It has a seed, no rounds and no fault on record, and does not contradict itself. */
function isSeedEntry({ stated: { serverSeed, commitment, salt, exportedFaults }, rounds, taken }: Group): boolean {
  if (serverSeed === undefined || exportedFaults || rounds.length + taken > 0) return false;
  return commitment === undefined || openingRule(serverSeed, commitment, salt) !== undefined;
}
