import { keccak_256 } from '@noble/hashes/sha3.js';
import { readWords, writeWords } from './bytes';
import { copyWords, pad, SHA2 } from './compressor';

/** A position in a hash chain, which moves towards the chain's end in place. */
export interface Link {
  readonly words: Int32Array;
  advance(): void;
}

const { Compressor, initial } = SHA2.sha256;

/** Each link is the SHA-256 of the 32 bytes of the one before. */
export function sha256BytesLink(): Link {
  const compressor = new Compressor();
  const words = compressor.state;
  const block = new DataView(new ArrayBuffer(64));
  pad(block, 32, 32, 64);
  return {
    words,
    advance() {
      writeWords(block, words);
      copyWords(initial, words);
      compressor.compress(block, 0);
    },
  };
}

/** Each byte's two lower-case hex digits, as ASCII. */
const HEX_DIGITS = Uint16Array.from({ length: 256 }, (_, byte) => {
  const digits = byte.toString(16).padStart(2, '0');
  return (digits.charCodeAt(0) << 8) | digits.charCodeAt(1);
});

/** Each link is the SHA-256 of the 64 hex digits of the one before. */
export function sha256TextLink(): Link {
  const compressor = new Compressor();
  const words = compressor.state;
  const blocks = new DataView(new ArrayBuffer(128));
  pad(blocks, 64, 64, 64);
  return {
    words,
    advance() {
      for (let index = 0; index < 32; index++) {
        const byte = ((words[index >> 2] as number) >>> (24 - 8 * (index & 3))) & 0xff;
        blocks.setUint16(2 * index, HEX_DIGITS[byte] as number);
      }
      copyWords(initial, words);
      compressor.compress(blocks, 0);
      compressor.compress(blocks, 64);
    },
  };
}

export function keccakLink(): Link {
  const words = new Int32Array(8);
  const bytes = new Uint8Array(32);
  const view = new DataView(bytes.buffer);
  return {
    words,
    advance() {
      writeWords(view, words);
      readWords(keccak_256(bytes), words);
    },
  };
}
