import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { childrenOf, descend, type Element, hexOf, required } from './der';

export interface Digest {
  name: 'SHA-1' | 'SHA-256' | 'SHA-384' | 'SHA-512';
  hash(bytes: Uint8Array): Uint8Array;
}

/** Object identifiers as DER elements, in hex. */
export const OID = {
  sha256: '0609608648016503040201',
  rsa: '06092a864886f70d010101',
  signedData: '06092a864886f70d010702',
  tstInfo: '060b2a864886f70d0109100104',
  contentType: '06092a864886f70d010903',
  messageDigest: '06092a864886f70d010904',
  signingCertificate: '060b2a864886f70d010910020c',
  signingCertificateV2: '060b2a864886f70d010910022f',
} as const;

export const NULL = '0500';

/** Only ever names a certificate, as the first version of the signing-certificate attribute requires. */
export const SHA1: Digest = { name: 'SHA-1', hash: sha1 };
export const SHA256: Digest = { name: 'SHA-256', hash: sha256 };
const SHA384: Digest = { name: 'SHA-384', hash: sha384 };
const SHA512: Digest = { name: 'SHA-512', hash: sha512 };

const DIGESTS: Record<string, Digest> = {
  [OID.sha256]: SHA256,
  '0609608648016503040202': SHA384,
  '0609608648016503040203': SHA512,
};

export interface SignatureAlgorithm {
  kind: 'RSASSA-PKCS1-v1_5' | 'ECDSA';
  /** Absent where the identifier names only the key. */
  digest?: Digest;
}

const SIGNATURES: Record<string, SignatureAlgorithm> = {
  [OID.rsa]: { kind: 'RSASSA-PKCS1-v1_5' },
  '06092a864886f70d01010b': { kind: 'RSASSA-PKCS1-v1_5', digest: SHA256 },
  '06092a864886f70d01010c': { kind: 'RSASSA-PKCS1-v1_5', digest: SHA384 },
  '06092a864886f70d01010d': { kind: 'RSASSA-PKCS1-v1_5', digest: SHA512 },
  '06082a8648ce3d040302': { kind: 'ECDSA', digest: SHA256 },
  '06082a8648ce3d040303': { kind: 'ECDSA', digest: SHA384 },
  '06082a8648ce3d040304': { kind: 'ECDSA', digest: SHA512 },
};

function lookUp<T>(table: Record<string, T>, identifier: Element): T {
  const parameters = childrenOf(identifier).slice(1).map(hexOf).join('');
  const plain = identifier.tag === 0x30 && (parameters === '' || parameters === NULL);
  return required(plain ? table[hexOf(descend(identifier, 0))] : undefined);
}

export const digestNamedBy = (identifier: Element): Digest => lookUp(DIGESTS, identifier);
export const signatureNamedBy = (identifier: Element): SignatureAlgorithm => lookUp(SIGNATURES, identifier);
