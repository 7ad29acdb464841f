import { bytesToHex, concatBytes, hexToBytes, randomBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { NULL, OID } from './algorithms';
import { descend, encode, readElements, required, TAG } from './der';
import { nonceOf, stampedDigest } from './derive';
import { readToken } from './token';

export const STAMP_TIMEOUT_MS = 10_000;
/** Real replies have 1 to 7 kB. */
export const MAX_REPLY_BYTES = 32_768;

/** A TimeStampReq that asks for the signer's certificate, without which the token could not be checked offline. */
export function encodeRequest(commitment: string, salt: string): Uint8Array {
  const { sequence, integer, octets } = TAG;
  const digest = encode(octets, hexToBytes(stampedDigest(commitment, salt)));
  return encode(
    sequence,
    encode(integer, Uint8Array.of(1)),
    encode(sequence, encode(sequence, hexToBytes(OID.sha256 + NULL)), digest),
    encode(integer, hexToBytes(nonceOf(salt))),
    hexToBytes('0101ff'),
  );
}

async function readLimited(response: Response): Promise<Uint8Array> {
  const reader = required(response.body ?? undefined).getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > MAX_REPLY_BYTES) {
      await reader.cancel();
      throw new Error('The time-stamp reply is too large');
    }
    chunks.push(chunk.value);
  }
  return concatBytes(...chunks);
}

/** Rejects unless the authority answers this very request in time. The signature is left to `checkStamps`. */
export async function requestStamp(
  url: string,
  commitment: string,
  fetcher: typeof fetch,
  timeoutMs = STAMP_TIMEOUT_MS,
): Promise<{ salt: string; token: string }> {
  const salt = bytesToHex(randomBytes(32));
  const response = await fetcher(url, {
    method: 'POST',
    headers: { 'content-type': 'application/timestamp-query' },
    body: Uint8Array.from(encodeRequest(commitment, salt)),
    credentials: 'omit',
    // The user agreed to one host.
    redirect: 'error',
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (!response.ok) throw new Error(`The time-stamp authority answered HTTP ${response.status}`);
  const reply = required(readElements(await readLimited(response))[0]);
  const status = bytesToHex(descend(reply, 0, 0).content);
  if (status !== '00' && status !== '01') throw new Error('The time-stamp authority refused the request');
  const token = readToken(descend(reply, 1).bytes);
  if (token.imprint !== stampedDigest(commitment, salt) || token.nonce !== nonceOf(salt)) {
    throw new Error('The time-stamp answers another request');
  }
  return { salt, token: base64.encode(token.normal) };
}
