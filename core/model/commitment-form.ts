import * as z from 'zod/mini';

/** Commonest first. */
export const COMMITMENT_HASHES = ['sha256', 'sha512', 'sha3-256', 'sha3-512', 'keccak256'] as const;

const SEPARATORS = ['', ':', '-', '_', '|', ',', '.', ' ', ' - '] as const;

/** How a seed and the salt that is revealed with it are hashed together: joined, or as an HMAC's key and message. */
export const SALTINGS = [
  ...SEPARATORS.flatMap((mark) => [`{seed}${mark}{salt}`, `{salt}${mark}{seed}`] as const),
  'salt-as-key',
  'seed-as-key',
] as const;

/** How a seed gives the hash that commits to it, where that is no chain. */
export const CommitmentForm = z.strictObject({
  hash: z.enum(COMMITMENT_HASHES),
  /** How the seed, and any salt, become bytes. */
  seed: z.enum(['text', 'hex', 'base64', 'base64url', 'uint64le']),
  salted: z.optional(z.enum(SALTINGS)),
  /** The seed's characters, where nothing else says where it ends and the salt begins. */
  seedLength: z.optional(z.int().check(z.gte(1), z.lte(65_536))),
  /** The digest is hashed again, as its bytes or as hex text. */
  twice: z.optional(z.enum(['bytes', 'hex'])),
});
export type CommitmentForm = z.infer<typeof CommitmentForm>;
