import { expect, test } from 'vitest';
import { gameOf } from '../../formats/game';
import { WIRES } from '../../formats/wires';
import { Browser } from '../../harness/background';
import { Recorder, record, verifyTexts } from '../../harness/recorder';
import { DiceHouse } from '../../sites/dice-house';
import { upTo } from '../../sites/random';

test.each(Object.keys(WIRES))(
  'recorded in %s, an honest game is reproduced and a stacked hand is caught',
  async (format) => {
    const recorder = new Recorder('https://cards.example');
    const page = recorder.open();
    for (const stacked of [false, true]) await WIRES[format](page, gameOf(`${format} ${stacked}`, { stacked }));
    const { series, problems } = await verifyTexts(recorder.text());
    expect([problems, series.map(({ verdict, rounds }) => [verdict, rounds.matched])]).toEqual([
      [],
      [
        ['reproduced', 2],
        ['mismatch', 1],
      ],
    ]);
  },
);

test.each(upTo(6))('a recording of dice site %i has its bets and none of its lobby', async (site) => {
  const house = new DiceHouse(site);
  // The house has opened a page already. It starts again in a browser that is being recorded.
  const browser = new Browser('https://dice.test');
  const recorder = record(browser);
  Object.assign(house, { browser, page: browser.open(), lobbySeed: undefined });
  house.broadcast();
  house.askForHash();
  for (const cheat of [undefined, undefined, 'roll']) await house.sitting(cheat);

  const live = new Map((await browser.audits()).map(({ commitment, verdict }) => [commitment, verdict]));
  const { series, findings } = await verifyTexts(recorder.text());
  expect(series.map(({ commitment, verdict }) => [commitment, verdict])).toEqual(
    house.played.map(({ hash }) => [hash, live.get(hash).replace('verified', 'reproduced')]),
  );
  expect(findings[0].code).toBe('outcome-mismatch');
});
