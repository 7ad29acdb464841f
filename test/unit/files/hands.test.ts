import { expect, test } from 'vitest';
import { codes, deckRow, many, tally, verify } from './samples';

const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

test.each([
  ['the top of the deck', (deck) => deck.slice(0, 13)],
  ['every fourth card', (deck) => deck.filter((_, place) => place % 4 === 1)],
  ['the first five cards', (deck) => deck.slice(0, 5)],
])('twenty hands of %s pass, and one altered card is the only mismatch', async (_, handOf) => {
  const rows = many(20, (nonce) => ({ ...deckRow(nonce), outcome: handOf(deckRow(nonce).outcome) }));
  expect(await verify(lines(rows))).toMatchObject({ verdict: 'reproduced', rounds: tally(20) });
  rows[7].outcome[3] = deckRow(7).outcome[50];
  const altered = await verify(lines(rows));
  expect(altered).toMatchObject({ verdict: 'mismatch', rounds: tally(19, 1) });
  expect(altered.findings[0]).toMatchObject({ code: 'outcome-mismatch', nonce: 7, got: [rows[7].outcome[3]] });
});

test.each([1, 4097, 52.5])('a deck size of %d is refused by name', async (deckSize) => {
  const { problems } = await verify(lines([{ ...deckRow(), params: { deckSize } }]));
  expect(codes(problems)).toEqual(['bad-field']);
  expect(problems[0].field).toBe('deckSize');
});
