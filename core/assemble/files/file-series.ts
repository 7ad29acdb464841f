import type { Audit } from '../../model/audit';
import type { RoundEvent } from '../../model/events';
import type { InputProblem } from '../../model/input-problem';
import type { Recipe } from '../../model/recipe';
import type { Series } from '../../model/series';
import type { Head, InputKind } from '../../read/files/sink';
import { commitmentsOf, RevealedSeeds } from './revealed-seeds';

/** The rounds that the input gives under one seed and commitment. */
export interface Group {
  readonly key: string;
  head: Head;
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

export interface BareText {
  file: string | undefined;
  line: number;
  seeds: string[];
  /** How to read the two strings if neither opens another commitment. */
  pair?: Head;
}

function keyOf(head: Head): string {
  const { family, operator, scheme, version, links, commitment, serverSeed, clientSeed } = head;
  // A line with no client seed must not borrow another line's.
  const seeded = clientSeed !== undefined;
  return JSON.stringify([family, operator, scheme, version, links, commitment, serverSeed, seeded]);
}

/** Collects what any number of files say, and sorts their rounds into series. */
export class Gatherer {
  kind: InputKind = 'unknown';
  /** How many lines and rounds have been added. */
  added = 0;
  readonly groups = new Map<string, Group>();
  readonly proofs: { series: Series; audit: Audit; file: string | undefined }[] = [];
  readonly recipes: Recipe[];
  readonly problems: InputProblem[] = [];
  /** Strings with no label that opened no commitment. */
  readonly strays: string[] = [];
  readonly #bare: BareText[] = [];
  readonly #revealed = new RevealedSeeds();
  #lastRevealed: Group | undefined;
  #last: { head: Head; group: Group } | undefined;

  constructor(recipes: readonly Recipe[] = []) {
    this.recipes = [...recipes];
  }

  add(head: Head, round: RoundEvent | undefined, file: string | undefined, line: number): void {
    if (this.#last?.head !== head) this.#last = { head, group: this.#groupFor(head, file, line, !round) };
    this.added++;
    if (!round) return;
    const { group } = this.#last;
    if (head.clientSeed !== group.head.clientSeed) round.clientSeed = head.clientSeed;
    group.rounds.push(round);
    group.lines.push(line);
    group.files.push(file);
  }

  addBare(bare: BareText): void {
    this.#bare.push(bare);
    for (const seed of bare.seeds) this.#revealed.add(seed, true);
  }

  /** Gives a group the seed that opens its commitment, if one has been read. True when it has a seed. */
  reveal(group: Group): boolean {
    const { commitment, serverSeed } = group.head;
    if (serverSeed === undefined && commitment !== undefined) {
      group.head = { ...group.head, serverSeed: this.#revealed.opening(commitment) };
    }
    return group.head.serverSeed !== undefined;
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
      const alike = played.get(group.head.serverSeed) ?? [];
      played.set(group.head.serverSeed, alike);
      alike.push(group);
    }
    for (const supplier of groups.filter(isSupplier)) {
      const { serverSeed, commitment } = supplier.head;
      const served = played.get(serverSeed) ?? [];
      for (const group of served) group.head = { ...group.head, commitment: group.head.commitment ?? commitment };
      const isCopy = commitment === undefined && this.#revealed.wasUsed(serverSeed);
      if (served.length > 0 || isCopy) this.remove(supplier);
    }
    this.#settleBare();
  }

  /** A file of unlabelled strings is a list of seeds if any of them opened a commitment. */
  #settleBare(): void {
    const useful = new Set(
      this.#bare.filter(({ seeds }) => seeds.some((seed) => this.#revealed.wasUsed(seed))).map(({ file }) => file),
    );
    const reported = new Set<string | undefined>();
    for (const { file, line, seeds, pair } of this.#bare.filter(({ file }) => !useful.has(file))) {
      if (pair) {
        this.add(pair, undefined, file, line);
        continue;
      }
      this.strays.push(...seeds);
      if (!reported.has(file)) this.problems.push({ code: 'seed-alone', file, line });
      reported.add(file);
    }
  }

  #groupFor(head: Head, file: string | undefined, line: number, seedOnly: boolean): Group {
    const key = keyOf(head);
    const found = this.groups.get(key);
    if (found) {
      // A seed pair serves many games, and then no one name is the series'.
      if (found.head.game !== head.game) found.head = { ...found.head, game: undefined };
      if (found.head.gameId !== head.gameId) found.head = { ...found.head, gameId: undefined };
      return found;
    }
    const group: Group = { key, head, file, line, rounds: [], lines: [], files: [], taken: 0, neighbours: [] };
    this.groups.set(key, group);
    if (head.serverSeed === undefined) return group;
    this.#revealed.add(head.serverSeed, seedOnly);
    const before = this.#lastRevealed;
    if (before?.head.serverSeed !== undefined && before.head.serverSeed !== head.serverSeed) {
      before.neighbours.push(head.serverSeed);
      group.neighbours.push(before.head.serverSeed);
    }
    this.#lastRevealed = group;
    return group;
  }
}

/** It has a seed and no rounds, and does not contradict itself. */
function isSupplier({ head: { serverSeed, commitment }, rounds, taken }: Group): boolean {
  if (serverSeed === undefined || rounds.length + taken > 0) return false;
  return commitment === undefined || commitmentsOf(serverSeed).includes(commitment);
}
