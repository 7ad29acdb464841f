import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { CARD_CHEATS, playCards } from './card-site';
import { PAIR_CHEATS, playRoulette } from './pair-site';

const HONEST_HISTORIES = Number(process.env.HISTORIES ?? 10_000);
const HISTORIES_PER_CHEAT = 60;

function diceOf(seed) {
  let count = 0;
  const hex = (length) => createHash('sha256').update(`${seed} ${count++}`).digest('hex').slice(0, length);
  const fraction = () => Number.parseInt(hex(8), 16) / 2 ** 32;
  return { hex, chance: (odds) => fraction() < odds, pick: (items) => items[Math.floor(fraction() * items.length)] };
}

const story = (seed, { browser, style }) => `history ${seed}: ${JSON.stringify(style)}\n${browser.log.join('\n')}\n`;

test.each([
  ['card games', playCards],
  ['seed pairs', playRoulette],
])(
  'random honest histories of %s never give a mismatch, even for a moment',
  { timeout: 900_000 },
  async (name, play) => {
    const verdicts = new Set();
    for (let index = 0; index < HONEST_HISTORIES / 2; index++) {
      const played = await play(diceOf(`${name} ${index}`));
      if (played.browser.accusations.length > 0) expect(played.browser.accusations, story(index, played)).toEqual([]);
      for (const { verdict } of played.last) verdicts.add(verdict);
    }
    // A witness that never passed anything would also never accuse.
    expect([...verdicts].sort()).toEqual(['incomplete', 'reproduced', 'verified', 'waiting']);
  },
);

test.each([
  ...CARD_CHEATS.map((cheat) => [cheat, playCards]),
  ...PAIR_CHEATS.map((cheat) => [`${cheat} `, playRoulette]),
])('with %s mixed in, the game is never verified', async (cheat, play) => {
  for (let index = 0; index < HISTORIES_PER_CHEAT; index++) {
    const played = await play(diceOf(`${cheat} ${index}`), cheat.trim());
    const verdicts = played.last.map(({ verdict }) => verdict);
    expect(verdicts, story(index, played)).not.toContain('verified');
    expect(verdicts, story(index, played)).not.toEqual([]);
  }
});
