import type { Numbering } from '../../model/numbering';
import type { Statement } from '../../model/reading';
import type { Context } from '../general/context';
import { Recent } from '../recent';

type Role = ReturnType<Context['roleOf']>;

/** What a document's messages have said so far, by which later ones, and the screen, are understood. */
export class Memory {
  /** The client seed that the network last carried. */
  clientSeed?: string;
  /** The network has carried rounds, so the screen only repeats them. */
  hasRounds = false;
  cards: Context['cards'];
  /** What its numbered cards allow. */
  numberings?: Numbering[];
  private hasRolls = false;
  /** How many commitments have been met. */
  commitments = 0;
  private readonly roles = new Recent<string, Role>(500);
  private readonly padded = new Recent<string, string>(50);

  readonly roleOf = (value: string): Role => this.roles.get(value);

  known(): Pick<Context, 'roleOf' | 'hasClientSeed' | 'cards' | 'hasRolls'> {
    return {
      roleOf: this.roleOf,
      hasClientSeed: this.clientSeed !== undefined,
      cards: this.cards,
      hasRolls: this.hasRolls,
    };
  }

  /** The screen loses the spaces around a seed, which the network keeps. */
  exact(shown: string): string {
    return this.padded.get(shown) ?? shown;
  }

  note(statement: Statement, fromNetwork: boolean): void {
    const { commitment, nextCommitment, clientSeed, serverSeed, gameId, tableId, rounds, recap } = statement;
    if (statement.foreign) return;
    if (commitment && !recap && this.roleOf(commitment) !== 'commitment') {
      this.commitments += 1;
    }
    for (const id of [gameId, tableId, nextCommitment]) if (id && !this.roleOf(id)) this.roles.set(id, 'id');
    if (commitment) this.roles.set(commitment, 'commitment');
    if (clientSeed !== undefined && !this.roleOf(clientSeed)) this.roles.set(clientSeed, 'clientSeed');
    if (!fromNetwork) return;
    for (const seed of [clientSeed, serverSeed]) if (seed && seed !== seed.trim()) this.padded.set(seed.trim(), seed);
    if (!recap) this.clientSeed = clientSeed ?? this.clientSeed;
    this.hasRolls ||= typeof rounds?.[0]?.outcome === 'string';
    this.hasRounds ||= !recap && rounds !== undefined;
  }
}
