import type { RoundEvent, StatusEvent } from '../model/events';
import { parseDaily } from '../schemes/daily';
import type { Facts } from './facts';

export const SHUFFLE_V1 = 'suited/shuffle-v1';
export const SHUFFLE_V2 = 'suited/shuffle-v2';

export const isShuffle = (id: string | undefined): boolean => id?.startsWith('suited/shuffle-v') === true;
export const otherShuffle = (id: string): string => (id === SHUFFLE_V1 ? SHUFFLE_V2 : SHUFFLE_V1);

/** The scheme that the site, its profile or a file gives for a round, before any arithmetic. */
export interface Declared {
  id: string;
  /** It was settled before play, so the site could not choose it to suit the result. */
  fixed: boolean;
  /** The shuffle version was stated or follows from the date, rather than being the default. */
  versioned: boolean;
}

const namedIn = (status: StatusEvent): string | undefined =>
  status.scheme ?? (status.version === undefined ? undefined : `suited/shuffle-v${status.version}`);

/** SuitedGames' shuffle in the version that applies; `fallback` where nothing names one. */
export function declaredShuffle(facts: Facts, fallback: string): Declared {
  const status = facts.statuses.find((status) => isShuffle(namedIn(status)));
  const id = status && namedIn(status);
  if (!status || !id) return { id: fallback, fixed: true, versioned: false };
  return { id, fixed: status.seq <= facts.playBegan || id === SHUFFLE_V2, versioned: true };
}

function stated(facts: Facts, round: RoundEvent | undefined): Declared | undefined {
  const { operator } = facts.series;
  const announced = facts.statuses.find((status) => status.scheme !== undefined);
  const early = announced !== undefined && announced.seq <= facts.playBegan;
  // A round cannot overrule the shuffle that was announced for its game.
  const binding = early && !facts.sample && isShuffle(announced.scheme) && isShuffle(round?.scheme);
  const id = binding ? announced.scheme : (round?.scheme ?? announced?.scheme);
  if (id === undefined) {
    return operator === 'suited' ? declaredShuffle(facts, facts.sample ? SHUFFLE_V1 : SHUFFLE_V2) : undefined;
  }
  const profiled = id.startsWith(`${operator}/`) && id !== SHUFFLE_V1;
  const fixed = facts.sample || (early && id === announced.scheme) || profiled;
  return { id, fixed: fixed && round?.doubt !== 'scheme', versioned: true };
}

export function declaredScheme(facts: Facts, seed: string | undefined, round?: RoundEvent): Declared | undefined {
  const declared = stated(facts, round);
  const daily = seed === undefined ? undefined : parseDaily(seed);
  if (!daily || (declared && !isShuffle(declared.id))) return declared;
  return { id: daily.scheme, fixed: declared !== undefined || facts.sample, versioned: true };
}
