import { createHmac } from 'node:crypto';
import { Casino, PRIVATE } from './casino';

export const TUMBLER_RECIPE = {
  id: 'own/tumbler',
  commitment: { hash: 'sha256', seed: 'text' },
  hash: 'sha512',
  key: '{server}',
  message: 'tumbler~{nonce}~{client}',
  draw: 'scale',
  arrangement: { kind: 'number', range: 10_000, decimals: 2 },
};

export const profileWith = (parts) => ({ format: 'fair-witness-profile', version: 1, name: 'Tumbler', ...parts });

/** A dice site with a rule that no search finds. `keys`: what it calls its client seed and its result. */
export class Tumbler extends Casino {
  result = (word) => Math.floor((word * 10_000) / 2 ** 32) / 100;

  constructor(
    name,
    private keys = { client: 'clientSeed', result: 'roll' },
  ) {
    super(name);
  }

  answer(path, body) {
    const { client, result } = this.keys;
    if (path === '/api/reveal') return { serverSeed: this.retired.at(-1).shownSeed };
    if (path === '/api/rotate') this.changePair(body[client]);
    if (path !== '/api/bet')
      return { serverSeedHash: this.pair.hash, [client]: this.pair.clientSeed, pass: PRIVATE.token };
    const { seed, clientSeed, nonce, rigged } = this.newBet();
    const word = createHmac('sha512', seed).update(`tumbler~${nonce}~${clientSeed}`).digest().readUInt32BE();
    const given = this.result(rigged ? (word + 2 ** 31) % 2 ** 32 : word);
    return { nonce, [result]: given, left: PRIVATE.balance, pass: PRIVATE.token };
  }

  look(send) {
    return send('/api/pair');
  }

  bet(send) {
    return send('/api/bet', { amount: 1, pass: PRIVATE.token });
  }

  rotate(send, clientSeed) {
    return send('/api/rotate', { [this.keys.client]: clientSeed });
  }

  reveal(send) {
    return send('/api/reveal');
  }
}
