import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

// Every value here is the SHA-256 of one line of ASCII, so that `printf %s … | openssl dgst -sha256` redoes it.
const digestOf = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

export const stampedText = (commitment: string, salt: string): string => `${commitment}:${salt}`;

/** What the authority sees, in hex. The salt keeps it from learning which game was played. */
export const stampedDigest = (commitment: string, salt: string): string => digestOf(stampedText(commitment, salt));

/** The request's nonce in hex, which a checker can confirm. The leading 01 keeps it positive and eight bytes long. */
export const nonceOf = (salt: string): string => `01${digestOf(`nonce:${salt}`).slice(0, 14)}`;

export const clientSeedText = (commitment: string, token: string, randomness: string): string =>
  `${commitment}:${token}:${randomness}`;

/** A seed that nobody could have named before the token existed. 128 bits, because sites limit a seed's length. */
export const deriveClientSeed = (commitment: string, token: string, randomness: string): string =>
  digestOf(clientSeedText(commitment, token, randomness)).slice(0, 32);
