import type { Profile } from '../profile';

export const OPERATOR_PROFILES: readonly Profile[] = [];
