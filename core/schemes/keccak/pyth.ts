import { bytesToHex } from '@noble/hashes/utils.js';
import { toHash } from '../../model/values';
import { KECCAK_CHAIN } from '../commitments';
import { GameDealer } from '../parts/dealer';
import type { Game } from '../parts/game';
import type { Scheme } from '../scheme';
import { bytes32, Reveal } from './source';

function resultGame(reveal: Reveal): Game {
  return {
    play({ params, outcome }) {
      const blockHash = params?.blockHash === undefined ? new Uint8Array(32) : bytes32(params.blockHash);
      if (!blockHash) return undefined;
      const result = bytesToHex(reveal.combine(blockHash));
      // The same bytes in the round's own spelling are no difference.
      return typeof outcome === 'string' && toHash(outcome) === result ? outcome : `0x${result}`;
    },
    surprise: () => 256,
  };
}

export const PYTH: Scheme = {
  id: 'pyth/entropy',
  view: 'hash',
  commitment: KECCAK_CHAIN,
  usesClientSeed: true,
  usesNonce: false,
  firstNonce: 1,
  seedPerGame: true,
  biased: false,
  params: [
    { name: 'blockHash', kind: 'text', required: false },
    { name: 'links', kind: 'number', required: false },
  ],
  variants: () => [],
  dealer(serverSeed) {
    const reveal = new Reveal(serverSeed);
    return new GameDealer(serverSeed, KECCAK_CHAIN, reveal, resultGame(reveal));
  },
};
