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

/** One source's digests for the samples. Each is worked out when a candidate first asks, and then shared with the rest. */
export class SharedDigests {
  private readonly rounds: (RoundDigests | null)[] = [];
  private keyed: { inputs: Inputs; digests: Digests | undefined } | undefined;

  constructor(
    readonly source: Source,
    private readonly samples: readonly Sample[],
    private readonly inputs: readonly Inputs[],
    private readonly counting: number,
    private readonly work = { digests: 0 },
  ) {}

  /** Undefined where the sample's seeds do not have the form that the source needs. */
  of(index: number): RoundDigests | undefined {
    if (this.rounds[index] === undefined) this.rounds[index] = this.open(index) ?? null;
    return this.rounds[index] ?? undefined;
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
