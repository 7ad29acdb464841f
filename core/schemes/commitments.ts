import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Recipe } from '../model/recipe';
import { hexBytes, textBytes } from './parts/bytes';
import { SHA2, type Sha2 } from './parts/compressor';
import { keccakLink, type Link, sha256BytesLink, sha256TextLink } from './parts/links';
import { wholeOf } from './parts/values';
import { finish, MAX_LINKS, Walker } from './parts/walk';
import type { CommitmentRule } from './scheme';

export interface ChainRule extends CommitmentRule {
  readonly walker: Walker;
}

export function sha256Text(text: string): string {
  return bytesToHex(SHA2.sha256.digest(textBytes(text)));
}

function single({ name, digest }: Pick<Sha2, 'name' | 'digest'>, encoding: 'text' | 'hex'): CommitmentRule {
  return {
    algorithm: name,
    encoding,
    chained: false,
    commit(serverSeed) {
      const bytes = encoding === 'text' ? textBytes(serverSeed) : hexBytes(serverSeed);
      return bytes && bytesToHex(digest(bytes));
    },
  };
}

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

export const SHA256_TEXT = single(SHA2.sha256, 'text');
export const SHA256_BYTES = single(SHA2.sha256, 'hex');
const SINGLE = {
  sha256: { text: SHA256_TEXT, hex: SHA256_BYTES },
  sha512: { text: single(SHA2.sha512, 'text'), hex: single(SHA2.sha512, 'hex') },
};
const CHAINS = { text: chain(SHA256_TEXT, sha256TextLink), hex: chain(SHA256_BYTES, sha256BytesLink) };
export const KECCAK_CHAIN = chain(single({ name: 'keccak256', digest: keccak_256 }, 'hex'), keccakLink);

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
