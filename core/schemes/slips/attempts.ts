import type { Hint, Slip } from '../../model/findings';
import type { Mixing } from '../../model/mixing';
import type { Outcome } from '../../model/values';
import { BUILT_IN_RECIPES } from '../operators';
import { numberOf } from '../parts/values';
import { schemeOf } from '../recipe-scheme';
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
  return Array.isArray(outcome) ? withOutcome(failed, outcome.toReversed()) : failed;
}

const withOutcome = (failed: FailedRound, outcome: unknown): FailedRound => ({
  ...failed,
  round: { ...failed.round, outcome: outcome as Outcome },
});

function shifted(value: unknown, by: number): unknown {
  if (Array.isArray(value)) return value.map((item) => shifted(item, by));
  return /^\d+$/.test(String(value)) ? Number(value) + by : value;
}

/** Stake's keno shows 1 to 40, and sends 0 to 39. */
function* countingAttempts(first: FailedRound): Generator<Attempt> {
  const { outcome } = first.round;
  // One number that is off by one is too like a rigged one to be called a slip.
  if (!Array.isArray(outcome) || !/^\d+$/.test(String(outcome.flat()[0]))) return;
  for (const by of [1, -1]) {
    const change = (failed: FailedRound): FailedRound => withOutcome(failed, shifted(failed.round.outcome, by));
    yield { slip: 'counted-from-other-start', change, corrected: { outcome: change(first).round.outcome } };
  }
}

/** A multiplier is cut down. One more place shows whether rounding would have given the round's instead. */
function* roundingAttempts({ scheme, serverSeed }: FailedRounds): Generator<Attempt> {
  const recipe = BUILT_IN_RECIPES.find(({ id }) => id === scheme.id);
  if (recipe?.arrangement.kind !== 'multiplier') return;
  const { decimals = 2 } = recipe.arrangement;
  const finer = schemeOf({ ...recipe, arrangement: { ...recipe.arrangement, decimals: decimals + 1 } }).dealer(
    serverSeed,
  );
  const stepsOf = (value: unknown, places: number): number => Math.round(numberOf(value) * 10 ** places);
  function change(failed: FailedRound): FailedRound {
    const fine = stepsOf(finer.deal(failed.clientSeed, failed.nonce, { params: failed.round.params }), decimals + 1);
    const isRounded = numberOf(failed.round.outcome) === Math.round(fine / 10) / 10 ** decimals;
    // A site that rounds does so every time, so a round that was cut tells against this slip.
    return withOutcome(failed, isRounded ? Math.floor(fine / 10) / 10 ** decimals : undefined);
  }
  yield { slip: 'multiplier-rounded', change };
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
  yield* countingAttempts(first);
  yield* roundingAttempts(failed);
  if (Array.isArray(first.round.outcome)) {
    yield { slip: 'deck-reversed', change: reversed, corrected: { outcome: reversed(first).round.outcome } };
  }
}
