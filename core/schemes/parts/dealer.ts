import type { WorkingStep } from '../../model/audit';
import type { Outcome } from '../../model/values';
import type { CommitmentRule, Comparison, Dealer, Played } from '../scheme';
import { compareOutcomes, type Findings, hasItems, identical } from './compare';
import type { Agreed, Game, Source } from './game';
import { log2Choose } from './odds';
import { isRecord, numberOf } from './values';

/** The one implementation of {@link Dealer}: every scheme is a source of randomness and a game. */
export class GameDealer implements Dealer {
  constructor(
    private readonly serverSeed: string,
    private readonly rule: CommitmentRule,
    private readonly source: Source,
    private readonly game: Game,
  ) {}

  deal(clientSeed: string, nonce: number, round: Played, variant?: string): Outcome | undefined {
    const result = this.play(clientSeed, nonce, round, variant);
    return result === undefined ? undefined : this.keep(result);
  }

  holds(clientSeed: string, nonce: number, round: Played, variant?: string): boolean {
    const result = this.play(clientSeed, nonce, round, variant);
    if (result === undefined) return false;
    if (identical(result, round.outcome)) return true;
    return typeof result === 'object' && hasItems(round.outcome) && this.find(result, round).differences.length === 0;
  }

  compare(clientSeed: string, nonce: number, round: Played, variant?: string): Comparison {
    const { game } = this;
    const result = this.play(clientSeed, nonce, round, variant);
    if (result === undefined) return { differences: [], contradicts: false, bits: 0, cardsSettled: 0 };
    const expected = this.keep(result);
    if (round.outcome === undefined || (round.open && !hasItems(round.outcome))) {
      // Nothing was shown, which is neither a match nor a contradiction.
      return { expected, differences: [''], contradicts: false, bits: 0, cardsSettled: 0 };
    }
    const { differences, agreed, compared } = this.find(result, round);
    const settles = (path: string): boolean => game.settles?.(path) ?? true;
    const settled = compared.filter(settles).length;
    let bits = this.weigh(agreed, compared.length);
    if (settled > 0 && settled < compared.length) {
      // The published places are a test of their own. Taking the better of two tests costs a bit.
      const published = agreed.filter(({ path }) => settles(path));
      bits = Math.max(0, Math.max(bits, this.weigh(published, settled)) - 1);
    }
    return {
      expected,
      differences,
      contradicts: differences.some(settles) && !isBeginning(round.outcome, differences),
      bits,
      cardsSettled: game.cards ? settled : 0,
      skipped: this.source.skipped,
      // Last, since it may draw again.
      nearMiss: differences.length > 0 && game.isNearMiss?.(numberOf(round.outcome), numberOf(result)),
    };
  }

  working(clientSeed: string, nonce: number, round: Played, variant?: string): WorkingStep[] {
    const { algorithm, encoding } = this.rule;
    const steps: WorkingStep[] = [{ step: 'seed', value: this.serverSeed, encoding }];
    const hash = this.rule.commit(this.serverSeed);
    if (hash) steps.push({ step: 'hash', value: hash, algorithm });
    this.source.steps = steps;
    const result = this.deal(clientSeed, nonce, round, variant);
    this.source.steps = undefined;
    if (result !== undefined) steps.push({ step: 'result', value: spell(result) });
    return steps;
  }

  private play(clientSeed: string, nonce: number, round: Played, variant: string | undefined): Outcome | undefined {
    if (!this.source.begin(clientSeed, nonce, round.params)) return undefined;
    const result = this.game.play(round, variant);
    return this.source.failed ? undefined : result;
  }

  /** Agreement at any other choice of as many places would have impressed us as much. */
  private weigh(agreed: readonly Agreed[], compared: number): number {
    return agreed.length && Math.max(0, this.game.surprise(agreed) - log2Choose(compared, agreed.length));
  }

  private find(result: Outcome, round: Played): Findings {
    return compareOutcomes(result, round.outcome, { open: round.open === true, anyOrder: this.game.anyOrder === true });
  }

  /** A result that outlives the game's buffers, as the operator writes it. */
  private keep(result: Outcome): Outcome {
    const { decimals } = this.game;
    if (typeof result === 'number' && decimals) return result.toFixed(decimals);
    return Array.isArray(result) ? result.slice() : result;
  }
}

/** A list that differs only in stopping early, as a tower does that was left at its third floor. */
function isBeginning(outcome: Outcome, differences: readonly string[]): boolean {
  return Array.isArray(outcome) && differences.every((path) => path !== '' && Number(path) >= outcome.length);
}

function spell(outcome: unknown): string {
  if (Array.isArray(outcome)) return outcome.map(spell).join(Array.isArray(outcome[0]) ? ' / ' : ' ');
  if (!isRecord(outcome)) return String(outcome);
  return Object.entries(outcome)
    .map(([key, list]) => `${key}: ${spell(list)}`)
    .join('; ');
}
