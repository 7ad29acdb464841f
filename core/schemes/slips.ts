export { explainRounds } from './slips/rounds';
export { explainSeed } from './slips/seed';
