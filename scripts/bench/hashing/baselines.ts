// The ways that public verifiers work.
import { hmac } from '@stablelib/hmac';
import { SHA256 } from '@stablelib/sha256';
import { sha256 } from 'noble-hashes-1/sha256';
import { bytesToHex, hexToBytes } from 'noble-hashes-1/utils';
import { STANDARD_DECK } from '../../../core/model/cards';

const encoder = new TextEncoder();
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset);

export const randomHex = (bytes: number) => bytesToHex(crypto.getRandomValues(new Uint8Array(bytes)));
export const sha256Hex = (text: string) => bytesToHex(sha256(text));

/** Each game's outcome from the first `blocks` digests of a round. */
export const GAMES = {
  dice: {
    scheme: 'stake/dice',
    blocks: 1,
    outcome: ([digest]) => (Math.floor((digest.getUint32(0) / 2 ** 32) * 10_001) / 100).toFixed(2),
  },
  shuffle: {
    scheme: 'suited/shuffle-v2',
    blocks: 7,
    outcome(digests) {
      const deck = [...STANDARD_DECK];
      for (let place = 51, used = 0; place > 0; used++) {
        const word = digests[used >> 3].getUint32(4 * (used & 7));
        if (word >= 2 ** 32 - (2 ** 32 % (place + 1))) continue;
        const other = word % (place + 1);
        [deck[place], deck[other]] = [deck[other], deck[place]];
        place--;
      }
      return deck;
    },
  },
};

/** @stablelib's `hmac()` anew for each block. */
export function byStablelib({ blocks, outcome }, serverSeed, clientSeed, count) {
  const key = encoder.encode(serverSeed);
  return Array.from({ length: count }, (_, nonce) => {
    const digests = [];
    for (let block = 0; block < blocks; block++) {
      digests.push(viewOf(hmac(SHA256, key, encoder.encode(`${clientSeed}:${nonce}:${block}`))));
    }
    return outcome(digests);
  });
}

/** WebCrypto, with the key imported for each round. */
export async function byWebCrypto({ blocks, outcome }, serverSeed, clientSeed, count) {
  const outcomes = [];
  for (let nonce = 0; nonce < count; nonce++) {
    const algorithm = { name: 'HMAC', hash: 'SHA-256' };
    const key = await crypto.subtle.importKey('raw', encoder.encode(serverSeed), algorithm, false, ['sign']);
    const digests = [];
    for (let block = 0; block < blocks; block++) {
      digests.push(
        new DataView(await crypto.subtle.sign('HMAC', key, encoder.encode(`${clientSeed}:${nonce}:${block}`))),
      );
    }
    outcomes.push(outcome(digests));
  }
  return outcomes;
}

/** @noble/hashes 1.3, one call a link. */
export const CHAINS = {
  bytes: {
    scheme: 'bustabit/crash',
    walk(seed, links) {
      let link = hexToBytes(seed);
      for (let step = 0; step < links; step++) link = sha256(link);
      return bytesToHex(link);
    },
  },
  text: {
    scheme: 'bustabit/crash-v2',
    walk(seed, links) {
      let link = seed;
      for (let step = 0; step < links; step++) link = sha256Hex(link);
      return link;
    },
  },
};
