import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Recipe } from '../model/recipe';
import { hexBytes, textBytes } from './parts/bytes';
import { SHA2, type Sha2 } from './parts/compressor';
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

function single(name: string, encoding: 'text' | 'hex', digest: (bytes: Uint8Array) => string): CommitmentRule {
  return {
    algorithm: name,
    encoding,
    chained: false,
    commit(serverSeed) {
      const bytes = encoding === 'text' ? textBytes(serverSeed) : hexBytes(serverSeed);
      return bytes && digest(bytes);
    },
  };
}

const sha2 = (hash: Sha2, encoding: 'text' | 'hex'): CommitmentRule =>
  single(hash.name, encoding, (bytes) => hexDigest(hash, bytes));

function chain(first: CommitmentRule, newLink: () => Link): ChainRule {
  const walker = new Walker(newLink);
  return {
    ...first,
    chained: true,
    walker,
    commit(serverSeed, links = 1) {
      // With no link at all, any seed would be its own commitment.
      const start = wholeOf(links, 1, MAX_LINKS) ? first.commit(serverSeed) : undefined;
      return start && links > 1 ? finish(walker.walk(start, links - 1)).end : start;
    },
  };
}

export const SHA256_TEXT = sha2(SHA2.sha256, 'text');
export const SHA256_BYTES = sha2(SHA2.sha256, 'hex');
const SINGLE = {
  sha256: { text: SHA256_TEXT, hex: SHA256_BYTES },
  sha512: { text: sha2(SHA2.sha512, 'text'), hex: sha2(SHA2.sha512, 'hex') },
};
const CHAINS = { text: chain(SHA256_TEXT, sha256TextLink), hex: chain(SHA256_BYTES, sha256BytesLink) };
export const KECCAK_CHAIN = chain(
  single('keccak256', 'hex', (bytes) => bytesToHex(keccak_256(bytes))),
  keccakLink,
);

/** Commonest first. */
export const COMMITMENT_RULES: readonly CommitmentRule[] = [
  ...Object.values(SINGLE).flatMap((rules) => Object.values(rules)),
  ...Object.values(CHAINS),
  KECCAK_CHAIN,
];

export function ruleOf(commitment: Recipe['commitment']): CommitmentRule {
  return 'chain' in commitment ? CHAINS[commitment.chain] : SINGLE[commitment.hash][commitment.seed];
}

export function isChain(rule: CommitmentRule): rule is ChainRule {
  return 'walker' in rule;
}
