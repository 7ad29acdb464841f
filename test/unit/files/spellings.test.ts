import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { CLIENT, codes, diceRow, drawRow, HASH, SEED, tally, verify } from './samples';

const coin = createHmac('sha256', SEED).update(`${CLIENT}:0:0`).digest()[0] < 128 ? 'Heads' : 'Tails';

test.each([
  { ...diceRow(), outcome: Number(diceRow().outcome) * (1 + Number.EPSILON) },
  { ...diceRow(), outcome: `${diceRow().outcome}x` },
  { ...diceRow(), outcome: ` ${diceRow().outcome.replace('.', ',')}` },
  { ...diceRow(), scheme: 'housebets/coinflip', outcome: [coin] },
  { ...diceRow(), scheme: 'housebets/coinflip', outcome: coin.toUpperCase() },
])('an outcome written as $outcome is the same outcome', async (row) => {
  expect(await verify(JSON.stringify(row))).toMatchObject({ verdict: 'reproduced', rounds: tally(1) });
});

test('a roll that is no number is a fault of the file', async () => {
  const { verdict, problems } = await verify(JSON.stringify({ ...diceRow(), outcome: 'n/a' }));
  expect([verdict, codes(problems)]).toEqual(['incomplete', ['bad-field']]);
});

test.each(['outcomes=37', 'rows=8; outcomes=37', 'outcomes=37&rows=8'])('parameters may be %s', async (params) => {
  const cells = ['generic/draw', SEED, HASH, CLIENT, 0, params, drawRow().outcome];
  const text = `scheme,serverSeed,commitment,clientSeed,nonce,params,outcome\n${cells}\n`;
  expect(await verify(text)).toMatchObject({ verdict: 'reproduced', rounds: tally(1) });
});
