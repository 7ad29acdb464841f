import type { GeneratorName, Group, Mixing, Source } from '../../model/mixing';
import { Draws, digitsOf } from '../../schemes/parts/draws';
import type { SharedDigests } from './shared-digests';
import type { Rated } from './sources';

/** One way to take a run of draws from a round's digests. */
export interface Reading {
  mixing: Pick<Mixing, 'block' | 'group' | 'draw'>;
  draws: Draws;
  rarity: number;
}

/** No way of reading and picking is rarer than this, so at this allowance all are tried. */
export const EVERY_WAY = 24;

type Way = readonly [Group, Mixing['draw'], number];

const ALL: Group = { digits: 'all' };
const LITTLE: Group = { littleEndian: true };
const widths = (draw: Mixing['draw'], rarity: number, ...all: number[]): Way[] =>
  all.map((digits) => [digits === 8 ? {} : { digits }, draw, rarity]);

/** Where they give the same, `mod` stands before `reject`, and eight digits before other widths. */
const ANYWHERE: readonly Way[] = [
  ...widths('scale', 0, 8),
  ...widths('mod', 0, 8),
  ...widths('mod', 1, 2, 4, 16, 13),
  ...widths('scale', 2, 2, 4),
  ...widths('reject', 2, 2, 4),
  ...widths('mod', 2, 5, 6, 12, 15),
  [LITTLE, 'mod', 2],
  [LITTLE, 'scale', 2],
  ...widths('scale', 3, 5, 6),
  ...widths('mod', 3, 1, 3, 10, 14),
  [{ digits: 5, below: 1_000_000 }, 'mod', 3],
  [{ digits: 16, littleEndian: true }, 'mod', 3],
  ...widths('low-bits', 3, 2, 8),
  ...widths('mod', 4, 7, 32),
  ...widths('reject', 4, 1, 6),
  ...widths('scale-to-top', 4, 2, 4),
  ...widths('mod-float', 4, 16, 15),
  ...widths('high-bits', 4, 8),
  ...widths('round', 4, 8),
  [{ digits: 5, below: 1_000_000 }, 'scale', 4],
  [{ modulo: 2 ** 31 }, 'mod', 4],
  [{ digits: 4, littleEndian: true }, 'mod', 4],
  // It parts from `mod` once in millions of draws, so it is only ever wanted as a rival.
  ...widths('reject', 9, 8),
];

const IN_A_STREAM: readonly Way[] = [
  ...ANYWHERE,
  ...widths('scale', 1, 13, 16),
  [ALL, 'divide', 1],
  ...widths('scale', 3, 12, 14),
  ...widths('divide', 3, 16, 13, 8),
  ...widths('scale', 4, 10, 7, 15),
  [{ digits: 'all', littleEndian: true }, 'divide', 4],
];

/** Wide groups at the start of a digest scale alike, so one of them is enough, and only as a rival. */
const AT_THE_START: readonly Way[] = [...ANYWHERE, [ALL, 'mod', 1], [ALL, 'mod-float', 4], ...widths('scale', 9, 13)];

const GENERATED: readonly Way[] = [
  ...widths('scale', 0, 8),
  ...widths('mod', 0, 8),
  ...widths('high-bits', 1, 8),
  ...widths('low-bits', 2, 8),
  ...widths('scale', 2, 16),
  ...widths('reject', 9, 8),
];

/** Python's own functions each draw in one way. */
const OWN_WAYS: Partial<Record<GeneratorName, readonly Way[]>> = {
  python: [...widths('high-bits', 0, 8), ...widths('mod', 3, 8)],
  'python-53': widths('scale', 0, 16),
};

/** As in `bytes[i] % (i + 1)`. */
const AT_THE_PLACE: readonly Way[] = [
  ...widths('mod', 1, 2),
  ...widths('mod', 3, 4, 8),
  ...widths('scale', 3, 2),
  ...widths('scale', 4, 4, 8),
  ...widths('mod', 4, 1),
];

const BLOCKS = [undefined, 'per-draw', 'per-place', 'per-row', 'group-at-place'] as const;

/** How a round goes on from a digest that has no counter in it. */
const NEXT: Rated<Source['next']> = [
  ['rehash-text', 1],
  ['same', 1],
  ['rehash-bytes', 2],
];

function waysFor({ generator, next }: Source, goesOn: boolean, block: Mixing['block']): readonly Way[] {
  if (generator) return block ? [] : (OWN_WAYS[generator.name] ?? GENERATED);
  if (!block) return IN_A_STREAM;
  if (block === 'group-at-place') return next?.startsWith('rehash') ? [] : AT_THE_PLACE;
  if (!goesOn || next === 'same' || (next && block === 'per-place')) return [];
  return block === 'per-row' ? IN_A_STREAM : AT_THE_START;
}

function readingsFor(source: Source, goesOn: boolean): Reading[] {
  return BLOCKS.flatMap((block) =>
    waysFor(source, goesOn, block).map(([group, draw, rarity]): Reading => {
      const mixing = { block, group: Object.keys(group).length > 0 ? group : undefined, draw };
      return { mixing, draws: new Draws({ ...source, ...mixing }, ''), rarity };
    }),
  ).sort((a, b) => a.rarity - b.rarity);
}

/** Makes something of each reading, once for all the sources that are read alike. */
export class ByReading<Made> {
  private readonly made = new Map<string, Made>();

  constructor(private readonly make: (readings: Reading[]) => Made) {}

  /** For a source's digests, and then for each way in which they may go on, up to that rarity. */
  upTo(digests: SharedDigests, allowance: number): [digests: SharedDigests, made: Made, rarity: number][] {
    const goesOn = digests.of(0)?.goesOn;
    if (goesOn === undefined) return [];
    const all: [SharedDigests, Made, number][] = [[digests, this.of(digests.source, goesOn), 0]];
    for (const [next, rarity] of goesOn ? [] : NEXT) {
      if (rarity > allowance) break;
      const source = { ...digests.source, next };
      all.push([digests.under(source), this.of(source, true), rarity]);
    }
    return all;
  }

  private of(source: Source, goesOn: boolean): Made {
    const key = `${digitsOf(source)} ${source.generator?.name ?? source.next ?? goesOn}`;
    const made = this.made.get(key) ?? this.make(readingsFor(source, goesOn));
    this.made.set(key, made);
    return made;
  }
}
