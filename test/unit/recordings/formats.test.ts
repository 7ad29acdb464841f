import { expect, test } from 'vitest';
import { gameOf } from '../../formats/game';
import { WIRES } from '../../formats/wires';
import { Recorder, record, verifyTexts } from '../../harness/recorder';
import { DiceHouse } from '../../sites/dice-house';
import { upTo } from '../../sites/random';

// Inline flight data is in the document, which these wires do not write.
const FORMATS = Object.keys(WIRES).filter((format) => !format.includes('inline'));

test.each(FORMATS)('recorded in %s, an honest game is reproduced and a stacked hand is caught', async (format) => {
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
});

test.each(upTo(14))('a recording of dice site %i has its bets and none of its lobby, and shows a cheat', async (site) => {
  const house = new DiceHouse(site);
  const recorder = record(house.browser);
  house.page = house.browser.open();
  for (const _ of upTo(3)) await house.sitting();
  const { series } = await verifyTexts(recorder.text());
  const awaitsSeed = (at) => house.flow.seedComes === 'with next result' && at === house.played.length - 1;
  expect(series.map(({ commitment, verdict }) => [commitment, verdict])).toEqual(
    house.played.map(({ hash }, at) => [hash, awaitsSeed(at) ? 'waiting' : 'reproduced']),
  );
  await house.sitting('roll');
  expect((await verifyTexts(recorder.text())).findings[0].code).toBe('outcome-mismatch');
});
