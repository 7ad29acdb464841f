import type { SeriesEvent } from '../model/events';
import type { SeriesHeader } from '../model/series';
import type { SeriesState } from '../model/site-state';
import { isSeedOf } from '../schemes/commitments';
import { keepLatest, LIMITS } from './limits';

export const idKey = (gameId: string): string => `id:${gameId}`;
/** Finds the series that promised a hash, and those that stand accused until it proves real. */
export const promiseKey = (hash: string): string => `next:${hash}`;

export function addKey({ keys }: SeriesState, key: string): void {
  if (!keys.includes(key)) keys.push(key);
}

/** Brings a series' state up to date with one more event. */
export function apply(state: SeriesState, event: SeriesEvent): void {
  const { seq, time } = event;
  state.idle = event.kind === 'round' ? 0 : state.idle + 1;
  const clientSeed = event.kind === 'client-seed' ? event.seed : event.kind === 'round' ? event.clientSeed : undefined;
  if (clientSeed !== undefined && !state.clientSeeds.includes(clientSeed))
    keepLatest(state.clientSeeds, clientSeed, LIMITS.clientSeeds);
  if (event.kind === 'round') {
    state.rounds++;
    if (!event.recap && (!event.shown || event.request !== undefined)) state.played = (state.played ?? 0) + 1;
    state.lastRound = Math.max(state.lastRound ?? seq, seq);
    if (event.nonce !== undefined) state.highestNonce = Math.max(state.highestNonce ?? 0, event.nonce);
    if (event.tie) state.unconfirmed = true;
  } else if (event.kind === 'commitment') {
    state.commitment ??= { hash: event.hash, seq, time };
    addKey(state, event.hash);
  } else if (event.kind === 'reveal' || event.kind === 'stray-seed') {
    state.seeds.push(event.seed);
    if (event.kind === 'reveal') state.revealed ??= { seq, time };
  } else if (event.kind === 'client-seed' && event.by !== 'extension') {
    const slot = event.by === 'player' ? 'sentSeed' : 'statedSeed';
    if (seq >= (state[slot]?.seq ?? 0)) state[slot] = { seed: event.seed, seq, time, shown: event.shown };
  } else if (event.kind === 'status') {
    const { kind: _, seq: __, time: ___, nextHash, brokenPromise, replaced, ...values } = event;
    for (const [key, value] of Object.entries(values)) state.status[key] = value ?? state.status[key];
    if (event.lasting) state.status.ended = undefined;
    if (event.current) state.unconfirmed = undefined;
    if (nextHash) keepLatest(state.promises, { hash: nextHash, seq, time }, LIMITS.seeds);
    const awaited = nextHash ?? brokenPromise?.promised ?? replaced?.hash;
    if (awaited) addKey(state, promiseKey(awaited));
    if (brokenPromise ?? replaced) state.status.awaited = awaited;
  }
}

export function stateOf(header: SeriesHeader, events: readonly SeriesEvent[] = []): SeriesState {
  const keys = header.gameId === undefined ? [] : [idKey(header.gameId)];
  const lists = { promises: [], betVerbs: [], recent: [], seeds: [], clientSeeds: [] };
  const state: SeriesState = { header, keys, rounds: 0, idle: 0, status: {}, ...lists };
  for (const event of events) apply(state, event);
  return state;
}

/** A seed pair lives on until it is rotated, and serves every tab of the account. */
export const isPair = ({ header, promises, status }: SeriesState): boolean =>
  header.operator !== undefined || promises.length > 0 || status.counter !== undefined || status.lasting === true;

export const isOpened = ({ opened, seeds, commitment }: SeriesState): boolean =>
  opened ?? seeds.some((seed) => isSeedOf(seed, commitment?.hash));

/** Whether more can be played under it. */
export const isLive = ({ revealed, seedFirst, status }: SeriesState): boolean =>
  !status.ended && (!revealed || seedFirst === true);

/** Whether this browser's readings go to it. */
export const isFollowed = ({ header, resumed }: SeriesState): boolean =>
  header.source === 'captured' || resumed === true;
