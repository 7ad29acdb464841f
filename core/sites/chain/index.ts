import type { Profile } from '../profile';

export const CHAIN_PROFILES: readonly Profile[] = [];
