import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { type SignatureAlgorithm, signatureNamedBy } from './algorithms';
import { childrenOf, descend, type Element, encode, hexOf, readElements, required, TAG } from './der';
import { certificateField } from './token';

const CURVES: Record<string, { namedCurve: string; digits: number }> = {
  '06082a8648ce3d030107': { namedCurve: 'P-256', digits: 64 },
  '06052b81040022': { namedCurve: 'P-384', digits: 96 },
  '06052b81040023': { namedCurve: 'P-521', digits: 132 },
};

/** WebCrypto takes r and s side by side. Only their exact DER is accepted, so that no second spelling passes. */
function rawEcdsa(signature: Uint8Array, digits: number): Uint8Array {
  const numbers = childrenOf(required(readElements(signature)[0])).map(({ content }) => content);
  const exact = encode(TAG.sequence, ...numbers.map((number) => encode(TAG.integer, number)));
  if (bytesToHex(exact) !== bytesToHex(signature)) throw new RangeError('Not DER');
  return hexToBytes(
    numbers
      .map((number) =>
        BigInt(`0x${bytesToHex(number)}`)
          .toString(16)
          .padStart(digits, '0'),
      )
      .join(''),
  );
}

export async function isSignedBy(
  certificate: Element,
  { kind, digest }: SignatureAlgorithm,
  signature: Uint8Array,
  data: Uint8Array,
): Promise<boolean> {
  try {
    const spki = certificateField(certificate, 'key');
    const curve = kind === 'ECDSA' ? required(CURVES[hexOf(descend(spki, 0, 1))]) : undefined;
    const algorithm = { name: kind, hash: required(digest).name, namedCurve: curve?.namedCurve };
    const key = await crypto.subtle.importKey('spki', Uint8Array.from(spki.bytes), algorithm, false, ['verify']);
    const raw = curve ? rawEcdsa(signature, curve.digits) : signature;
    return await crypto.subtle.verify(algorithm, key, Uint8Array.from(raw), Uint8Array.from(data));
  } catch {
    // A key or a signature that cannot be read has signed nothing.
    return false;
  }
}

export async function isIssuedBy(certificate: Element, issuer: Element): Promise<boolean> {
  const body = descend(certificate, 0).bytes;
  const algorithm = certificateField(certificate, 'algorithm');
  const signature = descend(certificate, 2).content.subarray(1);
  // The wrapping around the signed body is not signed itself.
  const exact = encode(TAG.sequence, body, algorithm.bytes, encode(TAG.bits, Uint8Array.of(0), signature));
  return bytesToHex(exact) === hexOf(certificate) && isSignedBy(issuer, signatureNamedBy(algorithm), signature, body);
}
