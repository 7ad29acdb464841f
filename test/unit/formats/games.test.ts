import { describe, expect, test } from 'vitest';
import { gameOf } from '../../formats/game';
import { WIRES } from '../../formats/wires';
import { Browser } from '../../harness/background';

describe.each(['deck', 'hand'])('a game that shows the %s', (shows) => {
  test.each(Object.keys(WIRES))('in %s is checked, then verified, and a stacked hand is caught', async (format) => {
    const browser = new Browser('https://cards.example');
    const page = browser.open();
    const play = async (name, stacked = false) => {
      const steps = gameOf(`${format} ${name}`, { shows, stacked });
      await WIRES[format](page, steps);
      const audit = await browser.shown();
      expect(audit.serverSeed, `${name}: ${audit.verdict} ${audit.codes}`).toBe(steps.at(-1).answer.serverSeed);
      return audit;
    };

    const first = await play('first');
    expect(first.verdict, `first: ${first.codes}`).toMatch(/^(?:reproduced|verified)$/);
    const second = await play('second');
    expect(second.verdict, `second: ${second.codes}`).toBe('verified');
    expect([first.rounds.matched, second.rounds.matched]).toEqual([2, 2]);
    expect([browser.accusations, browser.alerts]).toEqual([[], []]);

    const stacked = await play('stacked', true);
    expect(stacked).toMatchObject({ verdict: 'mismatch', rounds: { matched: 1, mismatched: 1 } });
  });
});
