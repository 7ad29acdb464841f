import fc from 'fast-check';
import protobuf from 'protobufjs';
import { expect, it } from 'vitest';
import { bcGameFrame } from '../../../core/decode/formats/bcgame';
import { OPERATOR_PROFILES } from '../../../core/read/operators';
import session from '../../fixtures/bcgame-session.json';
import { Browser } from '../../harness/background';
import { BcGame } from '../../operators/bcgame';
import { PRIVATE } from '../../operators/casino';
import { sha256 } from '../../operators/rules';

const REAL_FRAMES = session.frames.map(([way, text]) => [way, new Uint8Array(Buffer.from(text, 'base64'))]);

function visit() {
  const browser = new Browser('https://bc.test', OPERATOR_PROFILES);
  const page = browser.open();
  const play = (...exchanges) => {
    for (const [way, bytes] of exchanges.flat()) page[way === 'out' ? 'send' : 'push'](bytes);
  };
  const openRecord = async (record) => {
    page.http('/api/game/support/bet-log', {}, record);
    return (await browser.audits()).find(({ commitment }) => commitment === record.data.seedHistory.serverSeedHash);
  };
  const retire = (site) => {
    play(site.rotate(`my own seed ${site.retired.length}`));
    return openRecord(site.record(site.bets.at(-1)));
  };
  return { browser, play, openRecord, retire };
}

it('verifies two hands of a real session', async () => {
  const { play, openRecord } = visit();
  play(REAL_FRAMES);
  expect(await openRecord({ data: session.record })).toMatchObject({ verdict: 'verified', rounds: { matched: 2 } });
});

it('verifies a real round of baccarat', async () => {
  const { play, openRecord } = visit();
  const serverSeed = 'a61537e0c99e75dac5a301df0ef9691b49d98a2e6c3b4959e25817686f41d82a';
  const seedHistory = { serverSeed, serverSeedHash: sha256(serverSeed), clientSeed: 'pfbcbac16nov2026pair1' };
  const gv = { players: [173, 196, 163], bankers: [182, 205] };
  const site = new BcGame('baccarat', '/g/baccarats/98');
  site.pair = { hash: seedHistory.serverSeedHash, clientSeed: seedHistory.clientSeed };
  const writer = protobuf.Writer.create().uint32(10).string('1882030457102450980').uint32(42).fork();
  for (const [at, cards] of [gv.players, gv.bankers].entries())
    cards.reduce((list, card) => list.sint32(card), writer.uint32(10 + 8 * at).fork()).ldelim();
  play(site.look(), site.exchange('bet', [], { data: writer.ldelim().finish() }));
  const audit = await openRecord({ data: { gameUnique: 'baccarat', betLog: { nonce: 0, gv }, seedHistory } });
  expect(audit).toMatchObject({ verdict: 'verified', rounds: { matched: 1 } });
});

it('follows two tables at once, pair after pair, and keeps no amount or balance', async () => {
  const { browser, play, retire } = visit();
  const tables = [new BcGame('one'), new BcGame('two', '/g/vp/96')];
  for (const table of tables) play(table.look());
  for (const _ of ['first pair', 'second pair']) {
    for (const table of [...tables, ...tables]) play(table.bet());
    for (const table of tables)
      expect(await retire(table)).toMatchObject({ verdict: 'verified', rounds: { matched: 2 } });
  }
  expect([...browser.accusations, ...browser.alerts]).toEqual([]);
  expect(await browser.dump({ ever: true })).not.toContain(PRIVATE.balance);
});

it('keeps the bets of a game whose pair it has not seen off another game’s pair', async () => {
  const { browser, play, retire } = visit();
  const [site, dice] = [new BcGame('poker'), new BcGame('dice', '/g/cd/98')];
  play(site.look(), site.bet(), dice.bet().slice(0, 3), site.bet());
  expect(await retire(site)).toMatchObject({ verdict: 'verified', rounds: { matched: 2 } });
  expect(browser.accusations).toEqual([]);
});

it('accuses nobody after a change of seeds on another device', async () => {
  const { browser, play, openRecord, retire } = visit();
  const site = new BcGame('elsewhere');
  play(site.look(), site.bet());
  site.rotate('from my phone');
  play(site.bet(), site.bet());
  await retire(site);
  expect((await openRecord(site.record(site.bets[0]))).verdict).toBe('incomplete');
  expect(browser.accusations).toEqual([]);
});

it.each([
  ['a stacked draw', (site) => site.cheats.add('outcome') && site.bet()],
  ['a hold that was not the one asked for', (site) => site.bet([0, 4])],
])('finds %s', async (_, cheat) => {
  const { play, retire } = visit();
  const site = new BcGame('rigged');
  play(site.look(), site.bet(), cheat(site), site.bet());
  const { verdict, findings } = await retire(site);
  expect([verdict, findings[0]]).toMatchObject(['mismatch', { code: 'outcome-mismatch', round: 1 }]);
});

it('takes a bet with an error code for refused', async () => {
  const { play, retire } = visit();
  const site = new BcGame('refused');
  play(site.look(), site.bet(), site.refusedBet(), site.bet());
  const { verdict, findings } = await retire(site);
  expect([verdict, findings.map(({ code }) => code)]).toEqual(['verified', expect.arrayContaining(['bet-refused'])]);
});

it('gives a frame or nothing, however a real one is damaged', () => {
  const damaged = fc.tuple(fc.constantFrom(...REAL_FRAMES), fc.nat(220), fc.nat(255), fc.nat(260));
  const kinds = new Set();
  const property = fc.property(damaged, ([[, bytes], at, byte, length]) => {
    kinds.add(bcGameFrame(bytes.with(at % bytes.length, byte).subarray(0, length))?.bcGameFrame);
  });
  fc.assert(property, { seed: 3, numRuns: 3000 });
  expect(kinds).toEqual(new Set([undefined, 'other', 'request', 'reply']));
});
