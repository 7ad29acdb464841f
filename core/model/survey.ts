import type { Meaning } from './pointing';

export const PARTS = ['hash', 'clientSeed', 'bets', 'results', 'seed'] as const;
export type Part = (typeof PARTS)[number];

/** `due`: it is not yet time for it, which is no fault. */
export type Found = 'found' | 'due' | 'missing';

/** A field that may hold something that was not found. */
export interface Candidate {
  where: string;
  also: string[];
  meaning: Meaning;
  example: string;
  /** Hashing ties one of its values to a hash or a seed of the page. */
  proven: boolean;
}

/** What was and was not read on a page, and the fields to choose from for each part, likeliest first. */
export type Survey = Record<Part, { found: Found; candidates: Candidate[] }>;

export const PART_OF: Record<Meaning, Part> = {
  commitment: 'hash',
  clientSeed: 'clientSeed',
  nonce: 'bets',
  draw: 'results',
  cards: 'results',
  serverSeed: 'seed',
};
