import type { Group } from '../../model/mixing';
import type { Rated } from './sources';

/** The ways to take one number from a digest of so many hex digits, likeliest first. */
export function groupsFor(digestDigits: number): Rated<Group> {
  const rated = (rarity: number, groups: Group[]): Rated<Group> => groups.map((group) => [group, rarity]);
  const widths = (...all: number[]): Group[] => all.map((digits) => ({ digits }));
  const last = (...all: number[]): Group[] => all.map((digits) => ({ digits, start: digestDigits - digits }));
  // A limit stands just before the same digits without it: until a round tells them apart, it is the likelier.
  return [
    ...rated(0, [
      {},
      { digits: 5, below: 1_000_000 },
      { digits: 6, below: 16_000_000 },
      ...widths(13, 16, 15),
      { digits: 'all' },
      ...widths(5, 6, 4, 2),
    ]),
    ...rated(1, [...widths(10, 12, 14, 7), { littleEndian: true }, ...last(8)]),
    ...rated(2, [
      ...widths(1, 3, 9, 11, 32),
      ...last(1, 2, 4, 5, 6, 13, 16),
      { digits: 16, littleEndian: true },
      { digits: 6, below: 10_000_000 },
      { digits: 5, below: 999_999 },
      { digits: 4, below: 60_000 },
      { digits: 4, below: 10_000 },
      { digits: 7, below: 100_000_000 },
      { below: 4_000_000_000 },
      { below: 4_294_000_000 },
      { modulo: 2 ** 31 },
      { signed: true },
      { signed: true, littleEndian: true },
      { modulo: 1_000_000 },
      { modulo: 10_000 },
      { digits: 6, below: 16_000_000, modulo: 1_000_000 },
    ]),
    ...rated(3, [
      ...[2, 4, 5, 8, 16, 24].map((start) => ({ start })),
      ...[4, 6, 12].map((digits) => ({ digits, littleEndian: true })),
      ...widths(18, 20, 24),
      ...last(3, 7, 10, 12, 15),
      { digits: 'all', littleEndian: true },
      { digits: 2, below: 200 },
      { digits: 3, below: 4000 },
      { digits: 4, below: 65_000 },
      { digits: 5, below: 100_000 },
      { digits: 5, below: 1_000_000, modulo: 10_000 },
      { digits: 5, below: 1_000_000, modulo: 100_000 },
      { digits: 6, below: 1_000_000 },
      { below: 1_000_000_000 },
      ...[100_000, 1e7, 1e8, 1e9].map((modulo) => ({ modulo })),
      ...[13, 16, 'all' as const].flatMap((digits) => [1e6, 1e8].map((modulo) => ({ digits, modulo }))),
    ]),
  ];
}
