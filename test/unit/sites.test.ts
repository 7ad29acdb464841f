import { expect, test } from 'vitest';
import { CHEATS } from '../sites/cheats';
import { upTo } from '../sites/random';
import { runTrial } from '../sites/trials';

test.for([
  ['an honest site is never a mismatch, even for a moment', 'honest', 32],
  ['a plainly spoken honest site is verified once it has been learned, and raises no alert', 'plain', 16],
  ['changing one result, dealt card or drawn card never leaves a pass', 'one-change', 16],
  ['each cheat gives its finding', 'cheat', Object.keys(CHEATS).length],
  ['nonsense words or an unreadable value neither help a site nor accuse an honest one', 'obscured', 16],
  ['building the series again from their readings changes no verdict', 'rebuilt', 16],
])('%s', async ([, trial, sites]) => {
  let games = 0;
  for (const number of upTo(sites)) {
    const failure = await runTrial(trial, number, () => games++);
    expect(failure?.message, failure?.site?.story).toBeUndefined();
  }
  expect(games).toBeGreaterThanOrEqual(sites);
});

test.for([
  ['its rotation returns the promised pair’s seed under an unusual name', 30336],
  ['it calls a turned card "revealed"', 30451],
  ['it deals in answer to "next"', 30470],
  ['its history gives every deck the game’s id', 30706],
  ['it deals the same two cards twice running', 30733],
  ['the player’s hits cannot be read', 40846],
])('an honest site is no mismatch when %s', async ([, number]) => {
  expect((await runTrial('honest', number, () => {}, 8))?.message).toBeUndefined();
});
