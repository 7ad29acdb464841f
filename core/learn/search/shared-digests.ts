import type { Sample } from '../../model/evidence';
import type { Source } from '../../model/mixing';
import { Digests } from '../../schemes/parts/digests';
import { inputsOf, type RoundDigests } from '../../schemes/parts/draws';
import type { Inputs } from '../../schemes/parts/template';
import { nonceOf } from '../samples';

/** Each sample's inputs. Samples that have the same ones get the same object, so that a key is absorbed once. */
export function inputsFor(samples: readonly Sample[]): Inputs[] {
  const seen = new Map<string, Inputs>();
  return samples.map(({ serverSeed, clientSeed, params }) => {
    const inputs = inputsOf(serverSeed, clientSeed, params);
    const key = JSON.stringify(inputs);
    return seen.get(key) ?? seen.set(key, inputs).get(key) ?? inputs;
  });
}

/** About how long other work takes beside one digest. A search counts these and not time, so that it always ends alike. */
const COSTS = { python: 2, read: 1 / 40, item: 1 / 400, trial: 1 / 30, seat: 1 / 100 };
/** A few milliseconds of work, in digests. */
const BETWEEN_PAUSES = 1000;

/** One source's digests for the samples. Each is worked out when a candidate first asks, and then shared with the rest. */
export class SharedDigests {
  private readonly rounds: (RoundDigests | null)[] = [];
  private keyed: { inputs: Inputs; digests: Digests | undefined } | undefined;
  private pausedAt: number;

  constructor(
    readonly source: Source,
    private readonly samples: readonly Sample[],
    private readonly inputs: readonly Inputs[],
    private readonly counting: number,
    private readonly work = { digests: 0 },
  ) {
    this.pausedAt = work.digests;
  }

  /** Undefined where the sample's seeds do not have the form that the source needs. */
  of(index: number): RoundDigests | undefined {
    if (this.rounds[index] === undefined) this.rounds[index] = this.open(index) ?? null;
    return this.rounds[index] ?? undefined;
  }

  /** Counts Python's seedings, groups read, items laid out, rounds that a candidate was tried on, or seats looked up. */
  spend(kind: keyof typeof COSTS, count: number): void {
    this.work.digests += count * COSTS[kind];
  }

  /** True once for each stretch of work. */
  takesPause(): boolean {
    if (this.work.digests < this.pausedAt + BETWEEN_PAUSES) return false;
    this.pausedAt = this.work.digests;
    return true;
  }

  /** The same samples under a source that differs from this one. */
  under(source: Source): SharedDigests {
    return new SharedDigests(source, this.samples, this.inputs, this.counting, this.work);
  }

  private open(index: number): RoundDigests | undefined {
    const inputs = this.inputs[index] as Inputs;
    if (this.keyed?.inputs !== inputs) this.keyed = { inputs, digests: Digests.of(this.source, inputs) };
    // Very long seeds take as long as many digests.
    this.work.digests += (inputs.server.length + inputs.client.length) >> 8;
    const { digests } = this.keyed;
    if (!digests) return undefined;
    const nonce = nonceOf(this.samples[index] as Sample, this.counting);
    const blocks: Int32Array[] = [];
    const { work } = this;
    if (this.source.generator?.name.startsWith('python')) this.spend('python', 1);
    return {
      goesOn: digests.goesOn,
      at(_, block) {
        if (!blocks[block]) {
          blocks[block] = digests.at(nonce, block).slice();
          work.digests++;
        }
        return blocks[block];
      },
    };
  }
}
