import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { audit } from '../../../core/examine';
import { namedAs } from '../../../core/exports/pooling/unnamed';
import { readInput } from '../../../core/exports/read';
import { hashOf } from '../../../scripts/practice-table/fairness';
import { dialogOf, LANGUAGES, UNKNOWN_LANGUAGES } from '../../fixtures/dialogs';
import { CLIENT, codes, deckRow, diceRow, drawRow, HASH, many, SEED, swapped, tally, verify } from './samples';

const wrapped = (value) => (/^\w{40,}$/.test(value) ? `${value.slice(0, 37)}\n${value.slice(37)}` : value);
const eachRow = (write) => (rows, copy) => rows.map(([label, value]) => write(label, value, copy)).join('\n');
const LAYOUTS = {
  colon: eachRow((label, value) => `${label}: ${value}`),
  'caption after': eachRow((label, value, copy) => `${label}: ${value} ${copy}`),
  'caption glued': eachRow((label, value, copy) => `${label}\n${value}${copy}`),
  'caption by the label': eachRow((label, value, copy) => `${label} ${copy}\n${value}`),
  'caption below': eachRow((label, value, copy) => `${label}\n${value}\n${copy}`),
  tabs: eachRow((label, value, copy) => `${label}\t${value}\t${copy}`),
  spaces: eachRow((label, value) => `${label} ${value} 📋`),
  wrapped: eachRow((label, value) => `${label}\n\n${wrapped(value)}\n`),
  paragraph: (rows, copy) =>
    `${rows.map(([label, value]) => `${label}: ${value}`).join(' ')}${/[CDHS]$/.test(rows[4][1]) ? ` ${copy}` : ''}`,
  'one line': (rows) => rows.map(([label, value]) => `${label}: ${value}`).join(' · '),
};

function copied(layout, language, row) {
  const { rows, copy, close, title } = dialogOf(language, row);
  return `${title}\nSeeds\nVerify\n${LAYOUTS[layout](rows, copy)}\n${close}`;
}

/** What the form makes of the text, with this game chosen. */
function read(text, scheme) {
  const { series, problems, notes } = readInput(text, { scheme });
  const audits = series.map((each) => audit(scheme ? namedAs(each, scheme, []) : each));
  const rounds = series.flatMap(({ events }) => events.filter(({ kind }) => kind === 'round'));
  return { ...audits[0], count: series.length, nonce: rounds[0]?.nonce, problems: codes(problems), ...notes[0] };
}

const CASES = Object.keys(LAYOUTS).flatMap((layout) => Object.keys(LANGUAGES).map((language) => [layout, language]));

describe.each(CASES)('%s, in %s', (layout, language) => {
  const isKnown = !UNKNOWN_LANGUAGES.includes(language);
  const seeds = [hashOf(layout + language), `me-${language}-42`];
  const roll = diceRow(7, ...seeds);
  const values = { count: 1, commitment: roll.commitment, serverSeed: seeds[0], clientSeed: seeds[1], nonce: 7 };

  test('an honest deal and an honest roll pass', () => {
    const passes = { ...values, verdict: 'reproduced', problems: [], isUnsure: false };
    expect(read(copied(layout, language, deckRow(7, ...seeds)))).toMatchObject(passes);
    expect(read(copied(layout, language, roll), 'stake/dice')).toMatchObject(passes);
  });

  test('a swapped card is a mismatch, and so is another roll or seed unless the labels are unknown', () => {
    const deal = deckRow(7, ...seeds);
    const stacked = read(copied(layout, language, { ...deal, outcome: swapped(deal.outcome) }));
    expect(stacked).toMatchObject({ ...values, verdict: 'mismatch' });
    const rigged = read(copied(layout, language, { ...roll, outcome: diceRow(7).outcome }), 'stake/dice');
    expect(rigged).toMatchObject({ ...values, verdict: isKnown ? 'mismatch' : 'incomplete', isUnsure: !isKnown });
    const other = read(copied(layout, language, { ...roll, serverSeed: SEED }), 'stake/dice');
    expect(other).toMatchObject(isKnown ? { verdict: 'mismatch', serverSeed: SEED } : { problems: ['text-unsure'] });
  });
});

const ROLL = diceRow(7);
const PAIR = `Server seed hash: ${HASH}\nServer seed: ${SEED}`;
const BET = `Nonce: 7\nRoll: ${ROLL.outcome}`;
const NEXT = hashOf('the next');

test.each([
  "Seed hasn't been revealed yet",
  'Noch nicht aufgedeckt',
  'Versteckt',
  '••••••••',
  `${SEED.slice(0, 8)}…${SEED.slice(-8)}`,
])('“%s” is no seed', (words) => {
  for (const gap of [': ', '\n']) {
    const result = read(`Server seed hash${gap}${HASH}\nServer seed${gap}${words}\nClient seed${gap}${CLIENT}`);
    expect(result).toMatchObject({ verdict: 'waiting', serverSeed: undefined, clientSeed: CLIENT });
  }
});

test('captions alone are no game', () => {
  expect(read('Seeds\nVerify\nClose')).toMatchObject({ count: 0 });
});

test.each([
  `Active client seed: other\nActive server seed (hashed): ${NEXT}\nPrevious server seed: ${SEED}\nPrevious server seed hash: ${HASH}\nPrevious client seed: ${CLIENT}\n${BET}`,
  `Active seed pair\nServer seed hash: ${NEXT}\nClient seed: other\nNonce: 0\nPrevious seed pair\n${PAIR}\nClient seed: ${CLIENT}\n${BET}`,
  `${BET}\nActive server seed (hashed): ${NEXT}\nClient seed: ${CLIENT}\nPrevious server seed: ${SEED}\nPrevious server seed hash: ${HASH}`,
  `${PAIR}\nClient seed: ${CLIENT}\nNext server seed (hashed): ${NEXT}\n${BET}`,
])('a roll goes to the pair that gives it, and the other hash is named: %#', (text) => {
  const result = read(text, 'stake/dice');
  expect(result).toMatchObject({ count: 1, verdict: 'reproduced', commitment: HASH, problems: [] });
  expect(result.unused.map(({ value }) => value)).toContain(NEXT);
});

test('a roll that may be of the pair in play accuses nobody', () => {
  const text = `Active server seed (hashed): ${NEXT}\nPrevious server seed: ${SEED}\nPrevious server seed hash: ${HASH}\nPrevious client seed: ${CLIENT}\nNonce: 7\nRoll: 1.11`;
  expect(read(text, 'stake/dice')).toMatchObject({ verdict: 'incomplete', isUnsure: true });
});

test('a second hash of the revealed seed does not stand in for the commitment', () => {
  const text = `Commitment: ${NEXT}\nServer seed: ${SEED}\nHash of the revealed seed: ${HASH}\nClient seed: ${CLIENT}\n${BET}`;
  expect(read(text, 'stake/dice').problems).toEqual(['text-unsure']);
});

test.each([
  'my lucky seed',
  'Copy cat Copy',
  'seed',
  'Seed123',
  'nonce:0',
  'ends in a space ',
  'a · b',
  '12345',
  'päivä',
])('the client seed is “%s” where that gives the result', (clientSeed) => {
  const { outcome } = diceRow(7, SEED, clientSeed);
  const text = `${PAIR}\nClient seed: ${clientSeed}\nNonce: 7\nRoll: ${outcome}`;
  expect(read(text, 'stake/dice')).toMatchObject({ verdict: 'reproduced', clientSeed });
});

test('one spin cannot choose among readings, so the user is asked', () => {
  const { outcome } = drawRow(7, SEED, 'lucky');
  const text = `${PAIR}\nClient seed: lucky Vaihda\nNonce: 7\nPockets: 37\nResult: ${outcome}`;
  expect(drawRow(7, SEED, 'lucky Vaihda').outcome).not.toBe(outcome);
  expect(read(text, 'generic/draw')).toMatchObject({ clientSeed: 'lucky', isUnsure: true, problems: ['text-unsure'] });
});

test.each([
  `Nonce 7\nRoll Over 50.50\nRoll ${ROLL.outcome}\nPayout 1.98x`,
  `Nonce: #7\nResult: ${ROLL.outcome.replace('.', ',')}`,
  `Nonce\nResult\n7\n${ROLL.outcome}`,
  `Nonce\tBet\tResult\n7\t0.50\t${ROLL.outcome}`,
  `Nonce7Copy\nResult${ROLL.outcome}`,
  `Nonce: 7\nLanded on: ${ROLL.outcome}\nBet amount: 0.50`,
])('the bet is read from: %s', (bet) => {
  expect(read(`${PAIR}\nClient seed: ${CLIENT}\n${bet}`, 'stake/dice')).toMatchObject({
    verdict: 'reproduced',
    nonce: 7,
  });
});

test('values that were not used are named', () => {
  const { unused } = read(`${PAIR}\nClient seed: ${CLIENT}\n${BET}\nBet amount: 0.50\n99`, 'stake/dice');
  expect(unused).toEqual([
    { label: 'Bet amount', value: '0.50' },
    { label: 'Bet amount', value: '99' },
  ]);
});

test('a seed that was selected in part is a question', () => {
  const result = read(`Server seed hash: ${HASH}\nServer seed: ${SEED.slice(2)}`);
  expect(result).toMatchObject({ verdict: 'waiting', problems: ['text-unsure'] });
});

test('every bet of a copied table is checked', async () => {
  const rows = many(12, (nonce) => `${nonce}\t${nonce === 5 ? '1.11' : diceRow(nonce).outcome}`);
  const result = await verify(`${PAIR}\nClient seed: ${CLIENT}\nNonce\tResult\n${rows.join('\n')}`);
  expect(result).toMatchObject({ verdict: 'mismatch', rounds: tally(11, 1) });
});

test('a row of values with captions, under a row of labels', () => {
  const text = `Server seed hash\tServer seed\tClient seed\tNonce\tResult\n${HASH} Copy\t${SEED} Copy\t${CLIENT} Copy\t7\t${ROLL.outcome}`;
  expect(read(text, 'stake/dice')).toMatchObject({ verdict: 'reproduced' });
});

test('a deck with a card that cannot be read does not pass', () => {
  const deck = deckRow(7).outcome.with(30, 'XX');
  expect(read(`${PAIR}\nClient seed: ${CLIENT}\nNonce: 7\nDeck: ${deck.join(' ')}`).problems).toEqual(['bad-card']);
});

const OTHER = ((Number(ROLL.outcome) + 40) % 100).toFixed(2);
const SEEDS = `${PAIR}\nClient seed: ${CLIENT}\nNonce: 7`;
const withBets = (write) => many(6, (nonce) => write(nonce, diceRow(nonce).outcome)).join('\n');
const told = (text) => {
  const { verdict, isUnsure, problems } = read(text, 'stake/dice');
  return verdict !== 'mismatch' && (problems.includes('text-unsure') || (isUnsure && verdict !== 'reproduced'))
    ? 'question'
    : verdict;
};

test.each([
  ['question', `${SEEDS}\nResult: ${OTHER} (target ${ROLL.outcome})`],
  ['mismatch', `${SEEDS}\nTarget: ${ROLL.outcome}\nResult: ${OTHER}`],
  ['question', `${SEEDS}\nGame result: ${OTHER}\nCalculated result: ${ROLL.outcome}`],
  ['question', `${SEEDS}\nYour number: ${ROLL.outcome}\nLanded on: ${OTHER}`],
  ['question', `${SEEDS}\nTavoite: ${ROLL.outcome}\nTulos: ${OTHER}`],
  ['question', `${SEEDS}\nYou rolled: ${OTHER}\nResult: ${ROLL.outcome}`],
  ['question', `${SEEDS}\nTarget\nResult\n${ROLL.outcome}\n${OTHER}`],
  [
    'question',
    `${PAIR}\nClient seed: ${CLIENT}\nNonce\tOma\tResult\n${withBets((at, roll) => `${at}\t${at === 3 ? '1.11' : roll}\t${roll}`)}`,
  ],
  [
    'question',
    `${PAIR}\nClient seed: ${CLIENT}\nNonce\tRoll\n${withBets((at, roll) => `${at}\t${roll}`)}\nYesterday\n6\t1.11`,
  ],
  ['question', `Dice\n${OTHER}\n${SEEDS}\nResult\n${ROLL.outcome}`],
  ['question', `Payout\n0.00000000\n${OTHER}\n${SEEDS}\nResult\n${ROLL.outcome}`],
  ['question', `${SEEDS}\nRoll: ${ROLL.outcome}\nThe next bet (nonce 8) came up 1.11`],
  ['question', `Promise: ${NEXT}\n${SEEDS}\nRoll: ${ROLL.outcome}`],
  ['question', `${PAIR}\nYour client seed: mine\nClient seed used: ${CLIENT}\n${BET}`],
  ['question', `Server seed: ${SEED}\nHash: ${NEXT}\nClient seed: ${CLIENT}\n${BET}`],
  ['mismatch', `Server-Seed\n${SEED}\nServer-Seed (gehasht)\n${NEXT}`],
])('a value that the seeds give does not hide one that they do not: %s %#', (verdict, text) => {
  expect(told(text)).toBe(verdict);
});

test.each([
  ['question', `${SEEDS}\nTarget\nResult\n50.50\n${ROLL.outcome}`],
  [
    'question',
    `${PAIR}\nClient seed: ${CLIENT}\n${withBets((at, roll) => `Nonce: ${at}\nTarget\nResult\n50.50\n${roll}`)}`,
  ],
  ['question', `${ROLL.outcome}\nResult\n50.50\nTarget\n${SEEDS}`],
  ['question', `${SEEDS}\nResult: ${(Math.floor(Number(ROLL.outcome) * 10 + 0.95) / 10).toFixed(1)}`],
  ['question', `${PAIR}\nClient seed: ${CLIENT}\nNonce: 250\nBet number: 7\nRoll: ${ROLL.outcome}`],
  ...['luck****', '(none)', 'one space'].map((shown) => ['question', `${PAIR}\nClient seed: ${shown}\n${BET}`]),
  ['question', `Server seed hash: ${NEXT}\nClient seed: ${CLIENT}\nNonce: 0\nRevealed server seed: ${SEED}`],
  ['question', `$2.00\nBet amount\n${ROLL.outcome}\nResult\n50.50\nRoll over\n${SEEDS}`],
  ['question', `${SEEDS}\nResult\n${ROLL.outcome.replace('.', '\n.')}`],
  ['reproduced', `${PAIR}\nClient seed: ${CLIENT}\nNonce\nIncreases by 1 with every bet\n7\nResult\n${ROLL.outcome}`],
  ['waiting', `Server seed: ${HASH}\nServer seed hash: ${HASH}`],
  [
    'reproduced',
    `Server seed: ${SEED.match(/.{8}/g).join(' ')}\nServer seed hash: ${HASH}\nClient seed: ${CLIENT}\n${BET}`,
  ],
  [
    'reproduced',
    `服务器种子：${SEED}\n服务器种子哈希：${HASH}\n客户端种子：${CLIENT}\n随机数：7\n结果：${ROLL.outcome}`,
  ],
  ['reproduced', `Roll: > 50.50\nOutcome: ${ROLL.outcome}\n${SEEDS}`],
  ['reproduced', `${SEEDS}\nZiel: 50,50\nErgebnis: ${ROLL.outcome}`],
])('an honest game is not accused on a guess: %s %#', (verdict, text) => {
  expect(told(text)).toBe(verdict);
});

test('the words of a client seed that were not used are named', () => {
  const { unused } = read(`${PAIR}\nClient seed: ${CLIENT} seven\n${BET}`, 'stake/dice');
  expect(unused).toEqual([{ label: 'Client seed', value: 'seven' }]);
});

/** Draws without putting back, by Stake's published rule. */
function drawn(pool, count) {
  const bytes = Buffer.concat(
    [0, 1].map((block) => createHmac('sha256', SEED).update(`${CLIENT}:7:${block}`).digest()),
  );
  return many(count, (at) => pool.splice(Math.floor((bytes.readUInt32BE(4 * at) / 2 ** 32) * pool.length), 1)[0]);
}

test('a list with a line to each number ends at the footer', () => {
  const balls = drawn(
    many(40, (at) => at + 1),
    10,
  );
  expect(read(`${SEEDS}\nResult\n${balls.join('\n')}\n© 2027 LuckyStar`, 'stake/keno').verdict).toBe('reproduced');
});

test('cards are held to the chosen game, and a hand after the draw is not accused', () => {
  const ranks = [2, 3, 4, 5, 6, 7, 8, 9, 10, 'J', 'Q', 'K', 'A'];
  const cards = drawn(
    ranks.flatMap((rank) => [...'DHSC'].map((suit) => rank + suit)),
    10,
  );
  const given = (line) => read(`${SEEDS}\n${line}`, 'stake/videopoker');
  expect(given(`Cards: ${cards.join(' ')}`).verdict).toBe('reproduced');
  expect(given(`Cards: ${cards.with(2, cards[9]).with(9, cards[2]).join(' ')}`).verdict).toBe('mismatch');
  expect(given(`Result: ${[0, 1, 5, 6, 7].map((at) => cards[at]).join(' ')}`)).toMatchObject({
    verdict: 'incomplete',
    isUnsure: true,
  });
  const hand = deckRow(7).outcome.slice(0, 13).join(' ');
  expect(read(`${SEEDS}\nResult: ${hand}`, 'suited/shuffle-v2').verdict).toBe('reproduced');
});

test('a second result that differs does not pass under a rule that only the search finds', async () => {
  const rollOf = (nonce) => createHmac('sha256', SEED).update(`${CLIENT}-${nonce}`).digest().readUInt32BE() % 1_000_000;
  const blocks = (shownOf) =>
    many(12, (at) => `Nonce: ${at}\nYou got: ${shownOf(at)}\nResult: ${rollOf(at)}`).join('\n');
  const checked = (shownOf) => verify(`${PAIR}\nClient seed: ${CLIENT}\n${blocks(shownOf)}`);
  expect(await checked(rollOf)).toMatchObject({ verdict: 'reproduced', problems: [] });
  const rigged = await checked((at) => (at === 3 ? 123_456 : rollOf(at)));
  expect(rigged.verdict).toBe('incomplete');
});
