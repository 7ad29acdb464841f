import { expect, test } from 'vitest';
import { Reading } from '../../../core/model/reading';
import { Journal } from '../../../core/read/traffic/journal';
import { Traffic } from '../../../core/read/traffic/traffic';
import { deal, sha256 } from './deal';

const [S, S2] = [sha256('one'), sha256('two')];
const [H, H2] = [sha256(S), sha256(S2)];
const [D0, D1] = [deal(S, 'c', 0), deal(S, 'c', 1)];

function open(origin = 'https://cards.test') {
  const readings = [];
  const journal = new Journal({ now: () => 1000, send: (reading) => readings.push(Reading.parse(reading)) }, origin);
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
  ['https://suitedgames.com', 'suited'],
  ['https://play.suitedgames.com', 'suited'],
  ['https://notsuitedgames.com', undefined],
  ['https://suitedgames.com.evil.test', undefined],
])('%s has the operator %s', (origin, operator) => {
  const page = open(origin);
  page.push({ commitment: H });
  expect(page.last().operator).toBe(operator);
});

test('a reply names its request, and the ids in it', () => {
  const page = open();
  page.http('/api/games/g7/deal?token=abc12345', { clientSeed: 'c', nonce: 0 }, { deck: D0 });
  const [sent, received] = page.readings;
  expect(sent).toMatchObject({ direction: 'sent', statements: [{ clientSeed: 'c' }] });
  expect(received.request).toEqual({ tick: sent.tick, time: 1000, intent: 'bet', numbered: true });
  expect(received.mentions).toEqual(['api', 'games', 'g7', 'deal']);
});

test('a hash that arrives after the bet is later than the start of its round', () => {
  const page = open();
  page.send({ type: 'deal' });
  page.push({ commitment: H });
  page.push({ deck: D0 });
  expect(page.last().request.tick).toBeLessThan(page.readings[0].tick);
  page.push({ deck: D1 });
  expect(page.last().request).toBeUndefined();
});

test('joining a table starts no round', () => {
  const page = open();
  page.send('42["join",{"clientSeed":"c"}]');
  page.push({ commitment: H });
  page.push({ deck: D0 });
  expect(page.last().request).toBeUndefined();
});

test('a bet without a result is counted once, and a refused one only before a later round', () => {
  const page = open();
  page.http('/bet', {}, { error: 'funds' }, 402);
  page.http('/bet', {}, undefined, 502);
  page.http('/bet', {}, { ok: false });
  page.http('/bet', {}, { nonce: 2, result: 5 });
  page.http('/bet', {}, { nonce: 3, result: 6 });
  page.http('/bet', {}, undefined, 0);
  page.http('/bet', {}, { error: 'funds' }, 402);
  page.http('/rotate', {}, { previousServerSeed: S, serverSeedHash: H2 });
  expect(page.readings.map(({ unanswered }) => unanswered)).toEqual([3, undefined, 1]);
});

test('bets in flight together are not unanswered', () => {
  const page = open();
  for (const id of [1, 2]) page.tap('request', id, {}, 'POST', '/bet');
  for (const id of [2, 1]) page.tap('reply', id, { nonce: id, result: 5 });
  expect(page.readings.map(({ request, unanswered }) => [request.tick, unanswered])).toEqual([
    [2, undefined],
    [1, undefined],
  ]);
});

test('only the opening deal of each hand is a round', () => {
  const page = open();
  const hands = [
    D0.slice(0, 7),
    D0.slice(0, 7).toSorted(),
    D0.slice(0, 8),
    D0.slice(1, 8),
    D0.slice(6, 8),
    D1.slice(0, 7),
  ];
  for (const hand of hands) page.push({ type: 'state', hand });
  expect(page.rounds().map(({ outcome }) => outcome)).toEqual([hands[0], hands[5]]);
});

test('a hand that changes card by card is never a new deal', () => {
  const page = open();
  page.push({ type: 'deal', hand: D0.slice(0, 7) });
  for (let turn = 1; turn < 9; turn++) page.push({ type: 'discard', hand: D0.slice(turn, turn + 7) });
  page.push({ type: 'state', hand: D0.slice(8, 15) });
  expect(page.rounds()).toHaveLength(1);
});

test('decks told again with the reveal are not further hands', () => {
  const page = open();
  page.push({ commitment: H, nonce: 0, deck: D0 });
  page.push({ serverSeed: S, deck: D0 });
  expect(page.last().statements).toEqual([{ serverSeed: S }]);
});

test('a stranger’s bet is not the answer to ours', () => {
  const page = open();
  page.push({ serverSeedHash: H, clientSeed: 'c' });
  page.send({ type: 'bet' });
  page.push({ player: 'bob', serverSeedHash: H2, nonce: 1, result: 3 });
  page.push({ player: 'me', nonce: 0, result: 4 });
  expect(page.rounds()).toEqual([{ nonce: 0, outcome: 4 }]);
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
  expect(page.last()).toMatchObject({ recalled: true, tick: page.readings[0].tick, loose: [{ text }] });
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
    expect(page.readings.flatMap(({ statements }) => statements)).toEqual([{ commitment: H }, { serverSeed: S }]);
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
