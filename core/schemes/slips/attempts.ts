import type { Hint, Slip } from '../../model/findings';
import type { Mixing } from '../../model/recipe';
import type { Played, Scheme } from '../scheme';
import { SUITED_V1, SUITED_V2 } from '../suited/shuffle';
import { respellings, STRAY_ENDINGS } from './respellings';

export interface FailedRound {
  readonly clientSeed: string;
  readonly nonce: number;
  readonly round: Played;
}

export interface FailedRounds {
  readonly scheme: Scheme;
  readonly serverSeed: string;
  readonly commitment?: string;
  /** The server seeds of the pairs before and after. */
  readonly neighbours?: readonly string[];
  readonly rounds: readonly FailedRound[];
}

/** The check done again with one thing changed. */
export interface Attempt {
  readonly slip: Slip;
  readonly scheme?: Scheme;
  readonly mixing?: Mixing;
  readonly serverSeed?: string;
  readonly change?: (round: FailedRound) => FailedRound;
  readonly corrected?: Hint['corrected'];
}

function* mixingAttempts(mixing: Mixing): Generator<Attempt> {
  const { key, message, draw } = mixing;
  const recode = (template: string): string =>
    template.replace(/\{server(:hex)?\}/, (_, hex) => (hex ? '{server}' : '{server:hex}'));
  if (key) yield { slip: 'key-and-message-swapped', mixing: { ...mixing, key: message, message: key } };
  for (const ending of STRAY_ENDINGS)
    yield { slip: 'space-on-message', mixing: { ...mixing, message: message + ending } };
  yield { slip: 'key-encoding', mixing: { ...mixing, key: key && recode(key), message: recode(message) } };
  yield { slip: 'remainder-or-scaling', mixing: { ...mixing, draw: draw.startsWith('scale') ? 'mod' : 'scale' } };
}

function* serverSeedAttempts({ scheme, serverSeed, commitment, neighbours = [] }: FailedRounds): Generator<Attempt> {
  const instead = (slip: Slip, seed: string): Attempt => ({ slip, serverSeed: seed, corrected: { serverSeed: seed } });
  for (const [seed, slip] of respellings(serverSeed, 'space-on-server-seed')) yield instead(slip, seed);
  for (const seed of neighbours) if (seed !== serverSeed) yield instead('neighbouring-seed', seed);
  const hash = commitment ?? scheme.commitment.commit(serverSeed);
  if (hash && hash !== serverSeed) yield { slip: 'hash-as-seed', serverSeed: hash };
}

function* clientSeedAttempts(serverSeed: string, given: string): Generator<Attempt> {
  const using =
    (clientSeed: string): Attempt['change'] =>
    (round) =>
      round.clientSeed === given ? { ...round, clientSeed } : round;
  for (const [clientSeed, slip] of respellings(given, 'space-on-client-seed')) {
    yield { slip, change: using(clientSeed), corrected: { clientSeed } };
  }
  const corrected = { serverSeed: given, clientSeed: serverSeed };
  yield { slip: 'seeds-exchanged', serverSeed: given, change: using(serverSeed), corrected };
}

function reversed(failed: FailedRound): FailedRound {
  const { outcome } = failed.round;
  return Array.isArray(outcome) ? { ...failed, round: { ...failed.round, outcome: [...outcome].reverse() } } : failed;
}

/** Every slip that applies. A corrected nonce or outcome is that of the `first` round. */
export function* attemptsFor(failed: FailedRounds, first: FailedRound): Generator<Attempt> {
  const { scheme, serverSeed } = failed;
  if (scheme.mixing) yield* mixingAttempts(scheme.mixing);
  for (const shift of scheme.usesNonce ? [-1, 1] : []) {
    yield {
      slip: 'nonce-off-by-one',
      change: (round) => ({ ...round, nonce: round.nonce + shift }),
      corrected: { nonce: first.nonce + shift },
    };
  }
  yield* serverSeedAttempts(failed);
  if (scheme.usesClientSeed) yield* clientSeedAttempts(serverSeed, first.clientSeed);
  if (scheme === SUITED_V1 || scheme === SUITED_V2) {
    const other = scheme === SUITED_V1 ? SUITED_V2 : SUITED_V1;
    yield { slip: 'other-version', scheme: other, corrected: { scheme: other.id } };
  }
  if (Array.isArray(first.round.outcome)) {
    yield { slip: 'deck-reversed', change: reversed, corrected: { outcome: reversed(first).round.outcome } };
  }
}
