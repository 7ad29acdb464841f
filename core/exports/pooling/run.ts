import { OTHER_COLUMNS } from '../../assemble/files/other-columns';
import type { Group } from '../../assemble/groups';
import { declaredScheme, seedsInForce } from '../../assemble/links';
import { assemble, type SeriesRecord } from '../../assemble/record';
import { openCommitment } from '../../judge/opening';
import { mostSamples, nonceOf } from '../../learn/samples';
import type { RoundEvent } from '../../model/events';
import type { Sample } from '../../model/evidence';
import type { Subject } from '../../model/knowledge';
import type { Recipe } from '../../model/recipe';
import type { Series } from '../../model/series';
import { recipeCommitment } from '../../schemes/commitments';
import type { Scheme } from '../../schemes/scheme';

/** A rule, with the way of counting that gives a nonce to rounds that have none. */
export interface Counted {
  scheme: Scheme;
  variant?: string;
  counting: number;
}

/** The rounds of one series that are of one kind. */
export class Run {
  readonly size: number;
  readonly subject: Subject;
  /** What the file calls its game. */
  readonly game: string | undefined;
  /** Runs of one kind are pooled. */
  readonly kind: string;
  /** Its kind, with a client seed or without. A site gets one rule for it. */
  readonly family: string;

  constructor(
    readonly record: SeriesRecord,
    private readonly group: Group,
    readonly serverSeed: string,
    private readonly clientSeeds: readonly (string | undefined)[],
    private readonly offset: number,
  ) {
    this.size = group.indices.length;
    this.subject = group.subject;
    this.game = group.first.label ?? group.subject.game;
    const hasClientSeed = clientSeeds[this.indexOf(0)] !== undefined;
    this.family = `${group.subject.shape} ${this.game?.toLowerCase()}`;
    this.kind = `${hasClientSeed} ${this.family}`;
  }

  /** How its seed opens its hash, for a found recipe to say. */
  get commitment(): Recipe['commitment'] | undefined {
    return recipeCommitment(openCommitment(this.record).rule);
  }

  /** The places of its rounds in the series. */
  get indices(): readonly number[] {
    return this.group.indices;
  }

  /** The place in the series of the run's round at this position. */
  indexOf(position: number): number {
    return this.group.indices[position] as number;
  }

  sample(position: number): Sample {
    const index = this.indexOf(position);
    const { nonce, hand, params, outcome } = this.record.rounds[index] as RoundEvent;
    const turn = hand === undefined ? this.offset + index : Math.max(0, hand - 1);
    return {
      series: this.record.series.id,
      subject: this.subject,
      serverSeed: this.serverSeed,
      clientSeed: this.clientSeeds[index] ?? '',
      nonces: nonce === undefined ? [turn, turn + 1] : [nonce],
      params,
      outcome,
    };
  }

  /** What the round's line says apart from its seeds and its result. */
  otherColumns(position: number): Record<string, unknown> {
    const round = this.record.rounds[this.indexOf(position)] as RoundEvent;
    return { ...OTHER_COLUMNS.get(round), ...round.params };
  }

  /** Its first rounds. */
  samples(): Sample[] {
    return Array.from({ length: Math.min(this.size, mostSamples(this.subject)) }, (_, at) => this.sample(at));
  }

  /** The positions of all its rounds that the rule does not give. */
  failuresUnder({ scheme, variant, counting }: Counted): number[] {
    const dealer = scheme.dealer(this.serverSeed);
    const failures: number[] = [];
    for (let position = 0; position < this.size; position++) {
      const sample = this.sample(position);
      if (!dealer.holds(sample.clientSeed, nonceOf(sample, counting), sample, variant)) failures.push(position);
    }
    return failures;
  }
}

/** The revealed rounds of a series that name no scheme. `offset`: how many of its rounds came in earlier slices. */
export function runsOf(series: Series, offset = 0): Run[] {
  const record = assemble(series);
  const serverSeed = record.reveals.at(-1)?.seed;
  if (serverSeed === undefined) return [];
  const clientSeeds = seedsInForce(record);
  return record.groups
    .filter(({ isDeal, first }) => !isDeal && first.outcome !== undefined && !first.doubt)
    .filter(({ first }) => declaredScheme(record, first) === undefined)
    .map((group) => new Run(record, group, serverSeed, clientSeeds, offset));
}

export const roundsIn = (runs: readonly Run[]): number => runs.reduce((sum, { size }) => sum + size, 0);

/** The first rounds of these runs, as many as a fit or a search takes. */
export function samplesIn(runs: readonly Run[]): Sample[] {
  const most = runs[0] ? mostSamples(runs[0].subject) : 0;
  const samples: Sample[] = [];
  for (const run of runs) {
    if (samples.length >= most) break;
    samples.push(...run.samples());
  }
  return samples.slice(0, most);
}
