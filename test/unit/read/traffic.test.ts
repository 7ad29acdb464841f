import { expect, test } from 'vitest';
import { assemble } from '../../../core/assemble/record';
import { knownSite } from '../../../core/model/known-sites';
import { Reading } from '../../../core/model/reading';
import { Journal } from '../../../core/read/traffic/journal';
import { Traffic } from '../../../core/read/traffic/traffic';
import { Browser } from '../../harness/background';
import { deal, sha256 } from './deal';

const [S, S2] = [sha256('one'), sha256('two')];
const [H, H2] = [sha256(S), sha256(S2)];
const [D0, D1] = [deal(S, 'c', 0), deal(S, 'c', 1)];

function open(origin = 'https://cards.test') {
  const readings = [];
  const send = (reading) => readings.push(Reading.parse(reading));
  const journal = new Journal({ now: () => 1000, url: () => origin, send });
  const traffic = new Traffic(journal, [], origin);
  const text = (body) => (typeof body === 'string' ? body : (JSON.stringify(body) ?? ''));
  const tap = (kind, id, body?, detail = '', path = '/ws') =>
    traffic.take({ kind, id: String(id), detail, url: origin + path, text: text(body) });
  let id = 0;
  return {
    readings,
    journal,
    tap,
    last: () => readings.at(-1),
    rounds: () => readings.flatMap(({ statements }) => statements.flatMap(({ rounds }) => rounds ?? [])),
    send: (body) => tap('send', 0, body),
    push: (body) => tap('frame', 0, body),
    http(path, body, reply, status = 200) {
      tap('request', ++id, body, body === undefined ? 'GET' : 'POST', path);
      tap('status', id, '', String(status));
      if (reply) tap('reply', id, reply);
    },
  };
}

test.each([
  ['https://suitedgames.com', 'suitedgames.com'],
  ['https://play.suitedgames.com', 'suitedgames.com'],
  ['https://notsuitedgames.com', undefined],
  ['https://suitedgames.com.evil.test', undefined],
])('%s is known as %s, by its origin and not by the reader', (origin, host) => {
  const page = open(origin);
  page.push({ commitment: H });
  expect(page.last().operator).toBeUndefined();
  expect(knownSite({ origin })?.host).toBe(host);
});

test('a reply names its request, and the ids in it', () => {
  const page = open();
  page.http('/api/games/g7/deal?token=abc12345', { clientSeed: 'c', nonce: 0 }, { deck: D0 });
  const [sent, received] = page.readings;
  expect(sent).toMatchObject({ direction: 'sent', statements: [{ clientSeed: 'c' }] });
  expect(sent.request).toMatchObject({ tick: sent.tick, time: 1000, intent: 'bet', numbered: true });
  expect(received.request).toEqual(sent.request);
  expect(received.mentions).toEqual(['api', 'games', 'g7', 'deal']);
});

test('every message that may be a bet is a reading, and a pushed one names no request', () => {
  const page = open();
  for (const type of ['ping', 'join', 'stake', 'deal']) page.send({ type });
  page.push({ commitment: H });
  page.push({ deck: D0 });
  expect(page.readings.map(({ direction, request }) => [direction, request && (request.intent ?? 'unclear')])).toEqual([
    ['sent', 'join'],
    ['sent', 'unclear'],
    ['sent', 'bet'],
    ['received', undefined],
    ['received', undefined],
  ]);
});

test('a socket’s reply names the request whose id it repeats', () => {
  const page = open();
  for (const requestId of [1, 2]) page.send({ type: 'bet', requestId });
  page.push({ requestId: 1, nonce: 0, pocket: 5 });
  expect(page.last().request).toEqual(page.readings[0].request);
});

test('requests are told apart by digests, which ids and values do not change', () => {
  const page = open();
  page.http('/alice/1/bet', { colour: 'red', betId: 1 });
  page.http('/alice/2/bet', { colour: 'black' });
  page.http('/alice/3/bet', { sides: 6 });
  page.http('/alice/4/spin', { colour: 'red' });
  const [first, again, die, spin] = page.readings.map(({ request: { verb, form } }) => ({ verb, form }));
  expect(again).toEqual(first);
  expect([die.verb === first.verb, die.form === first.form, spin.verb === first.verb]).toEqual([true, false, false]);
  expect(JSON.stringify(page.readings)).not.toContain('alice');
});

test.each([
  [402, { error: 'funds' }, true],
  [200, { ok: false }, true],
  [502, undefined, false],
  [0, undefined, false],
])('a bet that gets status %i and %j is refused: %s', (status, reply, refused) => {
  const page = open();
  page.http('/bet', {}, reply, status);
  const [{ request }, ...rest] = page.readings;
  expect(rest).toMatchObject(refused ? [{ refused, request }] : []);
});

test('bets in flight together each get their own reply', () => {
  const page = open();
  for (const id of [1, 2]) page.tap('request', id, {}, 'POST', '/bet');
  for (const id of [2, 1]) page.tap('reply', id, { nonce: id, result: 5 });
  expect(page.readings.map(({ request }) => request.tick)).toEqual([1, 2, 2, 1]);
});

test('a page that chatters is cut short, and a bet never', () => {
  const page = open();
  for (const type of ['cursor', 'bet']) for (let count = 0; count < 100; count++) page.send({ type });
  expect(page.readings).toHaveLength(104);
});

/** What the whole way from the reader makes of these pushed messages. */
async function roundsAfter(messages) {
  const browser = new Browser('https://cards.test');
  const page = browser.open();
  for (const message of [{ commitment: H, clientSeed: 'c' }, ...messages]) page.push(message);
  return (await browser.series()).flatMap((series) => assemble(series).rounds);
}

test('only the opening deal of each hand begins a round', async () => {
  const hands = [
    D0.slice(0, 7),
    D0.slice(0, 7).toSorted(),
    D0.slice(0, 8),
    D0.slice(1, 8),
    D0.slice(6, 8),
    D1.slice(0, 7),
  ];
  const rounds = await roundsAfter(hands.map((hand) => ({ type: 'state', hand })));
  expect(rounds.map(({ cards }) => cards.zones[0].piles[0])).toEqual([hands[0], hands[5]]);
});

test('a hand that changes card by card is never a new deal', async () => {
  const types = ['deal', ...Array(8).fill('discard'), 'state'];
  const hand = (turn) => D0.slice(Math.min(turn, 8)).slice(0, 7);
  expect(await roundsAfter(types.map((type, turn) => ({ type, hand: hand(turn) })))).toHaveLength(1);
});

test('decks told again with the reveal are not further hands', async () => {
  const messages = [
    { nonce: 0, deck: D0 },
    { serverSeed: S, deck: D0 },
  ];
  expect(await roundsAfter(messages)).toHaveLength(1);
});

test('a stranger’s bet is not the answer to ours', () => {
  const page = open();
  page.push({ serverSeedHash: H, clientSeed: 'c' });
  page.send({ type: 'bet' });
  page.push({ player: 'bob', serverSeedHash: H2, nonce: 1, result: 3 });
  page.push({ player: 'me', nonce: 0, result: 4 });
  expect(page.rounds()).toEqual([{ nonce: 0, outcome: 4, vague: true }]);
});

test('a score at a card table is no draw', () => {
  const page = open();
  page.push({ nonce: 0, deck: D0 });
  page.push({ type: 'hand_end', nonce: 0, result: 2 });
  expect(page.rounds()).toHaveLength(1);
});

test('a pushed bet with a name on it is a stranger’s', () => {
  const page = open();
  page.push({ serverSeedHash: H });
  page.push({ type: 'bet', user: 'bob', serverSeedHash: H2, serverSeed: S2, clientSeed: 'b', nonce: 1, result: 3 });
  expect(page.last().statements).toEqual([{ serverSeed: S2, foreign: true }]);
  page.push({ type: 'bet', user: 'me', serverSeedHash: H, nonce: 1, result: 3 });
  expect(page.rounds()).toHaveLength(1);
});

test('a hash that follows a request for a rematch starts a new game', () => {
  const page = open();
  page.push({ gameId: 'g', commitment: H });
  page.send({ type: 'rematch' });
  page.push({ gameId: 'g', commitment: H2 });
  expect(page.last().statements).toEqual([{ gameId: 'g', commitment: H2, fresh: true }]);
});

test('the site’s calculator is not play', () => {
  const page = open();
  page.http('/api/verify', { serverSeed: S, clientSeed: 'typo', commitment: H }, { commitment: H, nonce: 0, deck: D1 });
  expect(page.readings.flatMap(({ statements }) => statements)).toEqual([]);
});

test('unlabelled strings are loose until their place is learned, and secrets never are', () => {
  const page = open();
  const start = (prüfsumme) => ({ prüfsumme, sessionToken: S2, user: { code: S2 }, kontakt: 'a@b.test' });
  page.http('/spiel/11/start', {}, start(H));
  const [{ text, where }, ...others] = page.last().loose;
  expect([text, others]).toEqual([H, []]);
  page.journal.recall();
  expect(page.last()).toMatchObject({ recalled: true, tick: page.readings[1].tick, loose: [{ text }] });
  page.journal.places = { [where]: 'commitment' };
  page.http('/spiel/12/start', {}, start(H2));
  expect(page.last().statements).toEqual([{ commitment: H2 }]);
});

test.each([
  `data: {"commitment":"${H}"}\r\n\r\nevent: reveal\ndata: {"seed":"${S}"}\n\n`,
  `{"commitment":"${H}"}\n{"serverSeed":"${S}"}\n`,
])('a stream gives each message before its end, however it is cut', (body) => {
  for (const size of [1, 7, 100, 1000]) {
    const page = open();
    page.tap('request', 1, undefined, 'GET', '/stream');
    for (let at = 0; at < body.length; at += size) page.tap('chunk', 1, body.slice(at, at + size));
    expect(page.readings.flatMap(({ statements }) => statements)).toMatchObject([{ commitment: H }, { serverSeed: S }]);
  }
});

test('input past a limit overflows only if it may hold fairness data', () => {
  const nested = (inner) => `${'{"a":'.repeat(200)}${inner}${'}'.repeat(200)}`;
  const cases = [
    [JSON.stringify({ pad: 'x'.repeat(3e6) }), false],
    [JSON.stringify({ pad: 'x'.repeat(3e6), serverSeed: S }), true],
    [nested('1'), false],
    [nested(`{"commitment":"${H}"}`), true],
    [JSON.stringify(Array.from({ length: 600 }, (_, n) => ({ commitment: sha256(`${n}`) }))), true],
  ];
  for (const [text, overflows] of cases) {
    const page = open();
    page.push(text);
    expect(page.readings.some(({ overflow }) => overflow)).toBe(overflows);
  }
});

test('a flood of unlabelled hashes is cut short and hides no labelled one', () => {
  const page = open();
  for (let n = 0; n < 5000; n++) page.push({ x: sha256(`${n}`) });
  page.push({ commitment: H });
  expect(page.readings).toHaveLength(201);
  expect(page.last().statements).toEqual([{ commitment: H }]);
});
