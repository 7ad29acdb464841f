/**
 * Where a site's numbers for ranks and suits start. Play reads each card as `usual`, with the ace as 1 and clubs as 0,
 * since one hand need not show which it is.
 */
export const NUMBERINGS = ['usual', 'ranks-from-0', 'suits-from-1', 'both'] as const;
export type Numbering = (typeof NUMBERINGS)[number];

export const firstRankOf = (numbering: Numbering): number =>
  numbering === 'ranks-from-0' || numbering === 'both' ? 0 : 1;
export const firstSuitOf = (numbering: Numbering): number =>
  numbering === 'suits-from-1' || numbering === 'both' ? 1 : 0;

/** The numberings that are still possible. Cards that fit none of them change nothing. */
export function narrowed(held: Numbering[] | undefined, possible: Numbering[] | undefined): Numbering[] | undefined {
  const left = held && possible?.filter((each) => held.includes(each));
  return left?.length ? left : (held ?? possible);
}
