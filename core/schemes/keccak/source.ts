import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import type { WorkingStep } from '../../model/audit';
import { hexBytes } from '../parts/bytes';
import type { Source } from '../parts/game';

export function bytes32(text: unknown): Uint8Array | undefined {
  const bytes = hexBytes(text);
  return bytes?.length === 32 ? bytes : undefined;
}

/** Big-endian, as Solidity packs an integer of that width. */
export function packed(value: number, width: number): Uint8Array {
  return hexToBytes(value.toString(16).padStart(2 * width, '0'));
}

export function keccak(...parts: Uint8Array[]): Uint8Array {
  return keccak_256(concatBytes(...parts));
}

/** A request's user value and the link that the dealer revealed for it. */
export class Reveal implements Source {
  readonly failed = false;
  steps: WorkingStep[] | undefined;
  sequence = 0;
  private readonly link: Uint8Array | undefined;
  private both: Uint8Array = new Uint8Array(0);

  constructor(serverSeed: string) {
    this.link = bytes32(serverSeed);
  }

  begin(clientSeed: string, nonce: number): boolean {
    const user = bytes32(clientSeed);
    if (!user || !this.link) return false;
    this.both = concatBytes(user, this.link);
    this.sequence = nonce;
    return true;
  }

  /** keccak256 of the user value, the link and `last`. */
  combine(last: Uint8Array): Uint8Array {
    const digest = keccak(this.both, last);
    this.steps?.push(
      { step: 'message', value: bytesToHex(this.both) + bytesToHex(last), encoding: 'hex' },
      { step: 'digest', value: bytesToHex(digest), algorithm: 'keccak256' },
    );
    return digest;
  }
}
