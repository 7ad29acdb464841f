import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import {
  type Digest,
  digestNamedBy,
  NULL,
  OID,
  SHA1,
  SHA256,
  type SignatureAlgorithm,
  signatureNamedBy,
} from './algorithms';
import { childrenOf, descend, type Element, encode, hexOf, readElements, required, TAG } from './der';

/** The parts of an RFC 3161 token. Nothing here is verified yet. */
export interface Token {
  /**
   * The token rebuilt from what its signature covers, with the signer's chain short of the root. A CMS envelope has
   * unsigned fields that could be edited unnoticed, so this is the only form that is stored and accepted.
   */
  normal: Uint8Array;
  info: Element;
  /** The stamped SHA-256 and the nonce, in hex. */
  imprint?: string;
  nonce?: string;
  /** The signer's certificate, then each issuer's. */
  chain: [Element, ...Element[]];
  /** What the signature covers, and whether it names `info`. */
  signed: Uint8Array;
  coversInfo: boolean;
  signature: Uint8Array;
  algorithm: Required<SignatureAlgorithm>;
}

/** Counts from the serial number, since a certificate's version is optional. */
export function certificateField(
  certificate: Element,
  name: 'serial' | 'algorithm' | 'issuer' | 'subject' | 'key',
): Element {
  const fields = childrenOf(descend(certificate, 0)).filter((field) => field.tag !== TAG.first);
  return required(fields[{ serial: 0, algorithm: 1, issuer: 2, subject: 4, key: 5 }[name]]);
}

export const namesAsIssuer = (certificate: Element, issuer: Element): boolean =>
  hexOf(certificateField(certificate, 'issuer')) === hexOf(certificateField(issuer, 'subject'));

function attributeOf(attributes: Element, oid: string): Element | undefined {
  const attribute = childrenOf(attributes).find((candidate) => hexOf(descend(candidate, 0)) === oid);
  return attribute && descend(attribute, 1, 0);
}

/** The certificate whose hash is among the signed attributes. */
function findSigner(attributes: Element, certificates: Element[]): Element {
  const second = attributeOf(attributes, OID.signingCertificateV2);
  const id = descend(second ?? required(attributeOf(attributes, OID.signingCertificate)), 0, 0);
  const named = descend(id, 0).tag === TAG.sequence;
  const digest: Digest = named ? digestNamedBy(descend(id, 0)) : second ? SHA256 : SHA1;
  const hash = bytesToHex(descend(id, named ? 1 : 0).content);
  return required(certificates.find((certificate) => bytesToHex(digest.hash(certificate.bytes)) === hash));
}

function chainFrom(signer: Element, certificates: Element[]): Token['chain'] {
  const chain: Token['chain'] = [signer];
  const issuers = certificates.filter((certificate) => !namesAsIssuer(certificate, certificate));
  for (let last = signer; ; ) {
    const next = issuers.find((issuer) => !chain.includes(issuer) && namesAsIssuer(last, issuer));
    if (!next) return chain;
    chain.push(next);
    last = next;
  }
}

/** Throws a RangeError for anything that is not a token signed with RSA or ECDSA over SHA-2. */
export function readToken(bytes: Uint8Array): Token {
  const { sequence, set, first, octets, integer } = TAG;
  const signedData = descend(required(readElements(bytes)[0]), 1, 0);
  const info = required(readElements(descend(signedData, 2, 1, 0).content)[0]);
  const certificates = childrenOf(descend(signedData, 3)).filter((certificate) => certificate.tag === sequence);
  const signerField = (index: number): Element => descend(signedData, -1, 0, index);
  const [digestId, attributes, signatureId] = [signerField(2), signerField(3), signerField(4)];
  const signature = signerField(5).content;

  const digest = digestNamedBy(digestId);
  const named = signatureNamedBy(signatureId);
  if (named.digest && named.digest !== digest) throw new RangeError('Two digests are named');
  const chain = chainFrom(findSigner(attributes, certificates), certificates);

  const signerInfo = encode(
    sequence,
    encode(integer, Uint8Array.of(1)),
    encode(sequence, certificateField(chain[0], 'issuer').bytes, certificateField(chain[0], 'serial').bytes),
    digestId.bytes,
    encode(first, attributes.content),
    encode(sequence, named.kind === 'ECDSA' ? descend(signatureId, 0).bytes : hexToBytes(OID.rsa + NULL)),
    encode(octets, signature),
  );
  const content = encode(
    sequence,
    encode(integer, Uint8Array.of(3)),
    encode(set, digestId.bytes),
    encode(sequence, hexToBytes(OID.tstInfo), encode(first, encode(octets, info.bytes))),
    encode(first, ...chain.map((certificate) => certificate.bytes)),
    encode(set, signerInfo),
  );
  const nonce = childrenOf(info).find((field, index) => index > 4 && field.tag === integer);
  return {
    normal: encode(sequence, hexToBytes(OID.signedData), encode(first, content)),
    info,
    imprint: digestNamedBy(descend(info, 2, 0)) === SHA256 ? bytesToHex(descend(info, 2, 1).content) : undefined,
    nonce: nonce && bytesToHex(nonce.content),
    chain,
    signed: encode(set, attributes.content),
    coversInfo:
      hexOf(required(attributeOf(attributes, OID.contentType))) === OID.tstInfo &&
      bytesToHex(required(attributeOf(attributes, OID.messageDigest)).content) === bytesToHex(digest.hash(info.bytes)),
    signature,
    algorithm: { kind: named.kind, digest },
  };
}
