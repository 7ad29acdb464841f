import { keccak_256, sha3_256, sha3_512 } from '@noble/hashes/sha3.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import type { Recipe } from '../model/recipe';
import { hexBytes, textBytes } from './parts/bytes';
import { SHA2 } from './parts/compressor';
import { hexDigest } from './parts/hasher';
import { keccakLink, type Link, sha256BytesLink, sha256TextLink } from './parts/links';
import { wholeOf } from './parts/values';
import { finish, MAX_LINKS, Walker } from './parts/walk';
import type { CommitmentRule } from './scheme';

export interface ChainRule extends CommitmentRule {
  readonly walker: Walker;
}

export function sha256Text(text: string): string {
  return hexDigest(SHA2.sha256, textBytes(text));
}

type Digest = (bytes: Uint8Array) => string;

/** Commonest first. */
const DIGESTS = {
  sha256: { algorithm: SHA2.sha256.name, digest: (bytes) => hexDigest(SHA2.sha256, bytes) },
  sha512: { algorithm: SHA2.sha512.name, digest: (bytes) => hexDigest(SHA2.sha512, bytes) },
  'sha3-256': { algorithm: 'SHA3-256', digest: (bytes) => bytesToHex(sha3_256(bytes)) },
  'sha3-512': { algorithm: 'SHA3-512', digest: (bytes) => bytesToHex(sha3_512(bytes)) },
  keccak256: { algorithm: 'keccak256', digest: (bytes) => bytesToHex(keccak_256(bytes)) },
} satisfies Record<string, { algorithm: string; digest: Digest }>;

type HashName = keyof typeof DIGESTS;
type ToBytes = (seed: string) => Uint8Array | undefined;

const HASHES = Object.keys(DIGESTS) as HashName[];

function ruleBy(hash: HashName, form: string, toBytes: ToBytes): CommitmentRule {
  const { algorithm, digest } = DIGESTS[hash];
  return {
    name: `${hash} ${form}`,
    algorithm,
    encoding: form.startsWith('hex') ? 'hex' : 'text',
    chained: false,
    commit(serverSeed) {
      const bytes = toBytes(serverSeed);
      return bytes && digest(bytes);
    },
  };
}

const single = (hash: HashName, encoding: 'text' | 'hex'): CommitmentRule =>
  ruleBy(hash, encoding, encoding === 'text' ? textBytes : hexBytes);

/** A whole number as the eight bytes of a 64-bit integer, lowest first. Only one spelling may open a hash. */
function littleEndian(seed: string): Uint8Array | undefined {
  if (!/^(?:0|[1-9]\d{0,19})$/.test(seed)) return undefined;
  const number = BigInt(seed);
  if (number >= 2n ** 64n) return undefined;
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, number, true);
  return bytes;
}

function chain(first: CommitmentRule, newLink: () => Link): ChainRule {
  const walker = new Walker(newLink);
  return {
    ...first,
    name: `${first.name} chain`,
    chained: true,
    walker,
    commit(serverSeed, links = 1) {
      // With no link at all, any seed would be its own commitment.
      const start = wholeOf(links, 1, MAX_LINKS) ? first.commit(serverSeed) : undefined;
      return start && links > 1 ? finish(walker.walk(start, links - 1)).end : start;
    },
  };
}

export const SHA256_TEXT = single('sha256', 'text');
export const SHA256_BYTES = single('sha256', 'hex');
const SINGLE = {
  sha256: { text: SHA256_TEXT, hex: SHA256_BYTES },
  sha512: { text: single('sha512', 'text'), hex: single('sha512', 'hex') },
};
const CHAINS = { text: chain(SHA256_TEXT, sha256TextLink), hex: chain(SHA256_BYTES, sha256BytesLink) };
export const KECCAK_CHAIN = chain(single('keccak256', 'hex'), keccakLink);

const PLAIN_RULES: readonly CommitmentRule[] = [
  ...Object.values(SINGLE).flatMap((rules) => Object.values(rules)),
  ...HASHES.filter((hash) => !(hash in SINGLE)).flatMap((hash) => [single(hash, 'text'), single(hash, 'hex')]),
];
const UNSALTED_RULES = [...PLAIN_RULES, ...HASHES.map((hash) => ruleBy(hash, 'uint64le', littleEndian))];

/** The rules that hash the seed's text or hex as it is, commonest first. */
export const COMMITMENT_RULES: readonly CommitmentRule[] = [...PLAIN_RULES, ...Object.values(CHAINS), KECCAK_CHAIN];

const SEPARATORS = ['', ':', '-', '_', '|', ',', '.', ' '];

/** The ways to hash a seed with this salt. Their names are the same for every salt. */
function saltedRules(salt: string): CommitmentRule[] {
  const joined = (...parts: (Uint8Array | undefined)[]): Uint8Array | undefined =>
    parts.every((part) => part !== undefined) ? concatBytes(...parts) : undefined;
  return HASHES.flatMap((hash) => [
    ...SEPARATORS.flatMap((mark) => [
      ruleBy(hash, `text {seed}${mark}{salt}`, (seed) => textBytes(seed + mark + salt)),
      ruleBy(hash, `text {salt}${mark}{seed}`, (seed) => textBytes(salt + mark + seed)),
    ]),
    ruleBy(hash, 'hex {seed}{salt}', (seed) => joined(hexBytes(seed), hexBytes(salt))),
    ruleBy(hash, 'hex {salt}{seed}', (seed) => joined(hexBytes(salt), hexBytes(seed))),
  ]);
}

/** One reading asks about its seed many times. */
let latest: { seed: string; hashes: readonly string[] } | undefined;

/** The hashes that a site could have shown for this seed with no salt and no chain, commonest first. */
export function commitmentsOf(seed: string): readonly string[] {
  if (seed !== latest?.seed) latest = { seed, hashes: UNSALTED_RULES.flatMap((rule) => rule.commit(seed) ?? []) };
  return latest.hashes;
}

/** Whether both are given, and the hash is one of the seed's {@link commitmentsOf}. */
export const isSeedOf = (seed: string | undefined, hash: string | undefined): boolean =>
  seed !== undefined && hash !== undefined && commitmentsOf(seed).includes(hash);

/**
 * The unchained rule under which the hash commits to the seed. A salted one binds only the joined text: a site that
 * names the salt after play can move characters between it and the seed.
 */
export function openingRule(seed: string, hash: string, salt?: string): CommitmentRule | undefined {
  const opens = (rule: CommitmentRule): boolean => rule.commit(seed) === hash;
  return UNSALTED_RULES.find(opens) ?? (salt ? saltedRules(salt).find(opens) : undefined);
}

export function ruleOf(commitment: Recipe['commitment']): CommitmentRule {
  return 'chain' in commitment ? CHAINS[commitment.chain] : SINGLE[commitment.hash][commitment.seed];
}

export function isChain(rule: CommitmentRule): rule is ChainRule {
  return 'walker' in rule;
}
