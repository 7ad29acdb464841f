import type { LooseString, StatedRound, Statement } from '../../model/reading';
import { readMessage } from '../general';
import type { Context } from '../general/context';
import { compact, pastFirst } from '../general/statements';
import type { Journal } from '../traffic/journal';
import { type Change, Panels } from './panels';
import { ShownRounds } from './shown-rounds';

/** One look at the page. */
export interface View {
  /** The labelled values of each panel. */
  readonly panels: readonly Record<string, unknown>[];
  /** The face-up cards, and each whole deck. */
  readonly cards: readonly StatedRound[];
  readonly loose: readonly LooseString[];
  readonly overflow: boolean;
}

/** Why a report is due. `event`: the player has acted or a message has come, and the page may still be changing. */
export type Occasion = 'still' | 'event' | 'leaving';

/** An unlabelled string this long may be a hash or a seed. */
const SEED_LENGTH = 32;

/** The one value that all who give any agree on. */
function only<T>(values: readonly (T | undefined)[]): T | undefined {
  const given = new Set(values.filter((value) => value !== undefined));
  return given.size === 1 ? [...given][0] : undefined;
}

/** The next hash often has a section of its own, and is promised by the one pair that is in play. */
function withPromise(statements: Statement[]): Statement[] {
  const promise = statements.find(({ nextCommitment, commitment }) => nextCommitment && !commitment);
  const [active, ...others] = statements.filter(({ commitment, recap }) => commitment && !recap);
  if (!promise || !active || others.length) return statements;
  return statements.flatMap((each) => (each === promise ? [] : each === active ? { ...promise, ...active } : each));
}

/** The cards on the table, and a deck written out beside them. Without cards, whatever result or hand is written. */
function roundsOn(table: readonly StatedRound[], written: StatedRound | undefined): readonly StatedRound[] {
  if (!Array.isArray(written?.outcome)) return table.length > 0 || !written ? table : [written];
  if (!written.partial) {
    const others = table.filter(({ outcome }) => String(outcome) !== String(written.outcome));
    return [{ ...written, labelled: true }, ...others];
  }
  const zones = [{ name: 'screen/hand', role: 'own' as const, piles: [written.outcome.map(String)] }];
  return table.length > 0 ? table : [{ cards: { zones } }];
}

/** Turns successive looks at a page into readings. */
export class Display {
  private readonly panels: Panels;
  private readonly rounds: ShownRounds;
  private held?: Change;

  constructor(
    private readonly journal: Journal,
    private readonly mentions: () => string[],
  ) {
    this.panels = new Panels(journal.memory);
    this.rounds = new ShownRounds(journal, mentions);
  }

  /** Returns whether something is now waiting for the page to settle. */
  look({ panels, cards, loose, overflow }: View): boolean {
    const { memory, profiled } = this.journal;
    const context: Context = {
      direction: 'shown',
      cues: {},
      source: '',
      places: {},
      arrival: 'reply',
      ...memory.known(),
    };
    const facts = panels.map((panel) => readMessage(panel, context));
    let statements = pastFirst(withPromise(facts.flatMap((each) => each.statements)));
    // A page that names several versions is explaining them.
    const current = statements.filter(({ recap }) => !recap);
    if (only(current.map(({ version }) => version)) === undefined) for (const each of current) delete each.version;
    // An operator's dialogs show anyone's bets, and its profile reads the user's own from the network.
    if (profiled)
      statements = statements.flatMap(({ serverSeed }) => (serverSeed ? { serverSeed, foreign: true } : []));

    const live = statements.filter(({ rounds, recap }) => rounds && !recap);
    const written = live.length === 1 ? live[0]?.rounds?.[0] : undefined;
    const number = written?.hand ?? written?.nonce ?? only(facts.map((each) => each.number));
    // Several results on show at once are a list of past ones.
    const withoutRound = (statement: Statement): Statement =>
      live.includes(statement)
        ? compact({ ...statement, ...(live.length > 1 ? { recap: true as const } : { rounds: undefined }) })
        : statement;
    const changes = this.panels.changes(statements.map(withoutRound));

    // Cards that were already there belong to the game before a new hash, and come before its seed.
    const decisive = changes.some(
      ({ statement }) => statement.serverSeed ?? (statement.commitment && !memory.roleOf(statement.commitment)),
    );
    if (decisive || loose.some(({ text }) => text.length >= SEED_LENGTH)) this.rounds.settle(false);
    const dealt = this.rounds.see(roundsOn(cards, written), number);
    this.write(this.release(changes), loose, overflow);
    return dealt || changes.some(({ doubtful }) => doubtful);
  }

  /** Reports what was waiting. */
  settle(occasion: Occasion): void {
    const { held } = this;
    this.held = undefined;
    if (held) this.write([(occasion === 'event' && held.doubtful) || held.statement]);
    this.rounds.settle(occasion === 'still');
  }

  /** Holds back a change that may be half done, until the next one completes it or follows it. */
  private release(changes: readonly Change[]): Statement[] {
    const ready: Statement[] = [];
    for (const change of changes) {
      const { held } = this;
      const { commitment, serverSeed } = change.statement;
      const continues =
        held?.statement.commitment === commitment && (serverSeed ?? '').startsWith(held?.statement.serverSeed ?? '');
      if (held && !continues) ready.push(held.doubtful ?? held.statement);
      this.held = change.doubtful && change;
      if (!change.doubtful) ready.push(change.statement);
    }
    return ready;
  }

  private write(statements: readonly Statement[], loose?: readonly LooseString[], overflow?: boolean): void {
    const { journal } = this;
    const fresh = journal.requests.renewing?.cues.fresh;
    journal.write({
      direction: 'shown',
      statements: statements.map((each) =>
        fresh && each.commitment && !journal.memory.roleOf(each.commitment) ? { ...each, fresh } : each,
      ),
      ...{
        loose: journal.profiled ? [] : loose,
        overflow,
        mentions: statements.length ? this.mentions() : undefined,
      },
    });
  }
}
