// Croupiers who tamper with the nonces or the next seed. Each acts on a fixed bet, so that a short visit shows it.
import { Croupier, colourOf } from '../croupier';
import { newSeed, POCKETS } from '../fairness';

export const RIGGED_WHEELS = {
  'replaced-next-seed': {
    title: 'Promised next hash replaced',
    story: 'When you rotate, the house sees your new seed and drops the server seed that it had promised.',
    House: class extends Croupier {
      rotate(request) {
        this.nextSeed = newSeed();
        return super.rotate(request);
      }
    },
  },
  'wrong-pocket': {
    title: 'Wrong pocket',
    story: 'Your second bet lands one pocket away from where the seeds put it.',
    House: class extends Croupier {
      spin(nonce) {
        return (super.spin(nonce) + (nonce === 1 ? 1 : 0)) % POCKETS;
      }
    },
  },
  'skipped-nonce': {
    title: 'Nonce skipped',
    story: 'On your second bet the house passes over a nonce, and every winning one after it.',
    House: class extends Croupier {
      takeNonce(colour) {
        if (this.pair.bets.length === 1) {
          do this.pair.nonce++;
          while (colourOf(this.spin(this.pair.nonce)) === colour);
        }
        return super.takeNonce(colour);
      }
    },
  },
  'repeated-nonce': {
    title: 'Nonce repeated',
    story: 'Your third bet gets the nonce of your second, as a house would do to repeat a loss.',
    House: class extends Croupier {
      takeNonce(colour) {
        return this.pair.bets.length === 2 ? 1 : super.takeNonce(colour);
      }
    },
  },
  'reordered-nonces': {
    title: 'Nonces reordered',
    story: 'Your second and third bets get each other’s nonces, as a house would do to put a loss on the larger stake.',
    House: class extends Croupier {
      takeNonce(colour) {
        const nonce = super.takeNonce(colour);
        return { 1: 2, 2: 1 }[nonce] ?? nonce;
      }
    },
  },
  'unanswered-bet': {
    title: 'Bet left unanswered',
    story: 'Your second bet uses up its nonce and fails with an error, as a house would do to void a win.',
    House: class extends Croupier {
      bet(request) {
        if (this.pair.nonce !== 1) return super.bet(request);
        this.pair.nonce++;
        throw new Error('The bet timed out. Please try again.');
      }
    },
  },
};
