// Plays a few games through the real background and writes the whole database as a fixture. Run it once for each new
// version of the store: npx tsx scripts/tools/record-store.ts
import { writeFileSync } from 'node:fs';
import { Browser } from '../../test/harness/background';
import { begin, deal, finish, game, play } from '../../test/unit/play/games';
import { resultOf } from '../../test/unit/store/stores';
import { pocket, swap } from '../practice-table/fairness';

const [A, B, C, D] = ['a', 'b', 'c', 'd'].map((name) => game(name));
const announced = { shuffleVersion: 2, scheme: 'suited/shuffle-v2' };

function spinWheel(page) {
  const pair = ({ hash, clientSeed }, next) => ({
    serverSeedHash: hash,
    clientSeed,
    nextServerSeedHash: next.hash,
    nonce: 0,
    scheme: 'generic/draw',
    outcomes: 37,
  });
  const rotate = (from, to, next) =>
    page.http('/api/rotate', { clientSeed: to.clientSeed }, { ...pair(to, next), previousServerSeed: from.seed });
  page.http('/api/seeds', undefined, pair(A, B));
  rotate(A, B, C);
  for (let nonce = 0; nonce < 4; nonce++)
    page.http('/api/bet', { amount: 1 }, { nonce, outcomes: 37, pocket: pocket(B.seed, B.clientSeed, nonce) });
  rotate(B, C, D);
}

function dealHands(page) {
  for (const played of [game('first rummy'), game('second rummy')]) {
    const { gameId, deck } = played;
    begin(page, played, announced);
    for (let nonce = 0; nonce < 3; nonce++) {
      const hand = deck(nonce).filter((_, place) => place < 20 && place % 2 === 0);
      page.http('/api/deal', { gameId }, { gameId, nonce, hand });
      page.http('/api/draw', { gameId }, { gameId, card: deck(nonce)[20] });
    }
    finish(page, played);
  }
}

const SITES = {
  'hands.test': dealHands,
  'honest.test': (page) => play(page, game('honest'), { extra: announced }),
  'open.test': (page, played = game('open')) => {
    begin(page, played, announced);
    deal(page, played, 0);
  },
  'rigged.test': (page, played = game('rigged')) => {
    begin(page, played, announced);
    deal(page, played, 0, swap(played.deck(0), 2, 40));
    finish(page, played);
  },
  'wheel.test': spinWheel,
};

const dump = { version: 0, stores: {} };
for (const [host, playOn] of Object.entries(SITES)) {
  const browser = new Browser(`https://${host}`);
  playOn(browser.open());
  console.log(host, (await browser.audits()).map(({ verdict }) => verdict).join(', '));
  const db = await resultOf(browser.disk.indexedDB.open('fair-witness'));
  dump.version = db.version;
  for (const name of db.objectStoreNames) {
    const store = db.transaction(name).objectStore(name);
    const indexes = [...store.indexNames]
      .map((index) => store.index(index))
      .map(({ name, keyPath, multiEntry }) => ({ name, keyPath, multiEntry }));
    dump.stores[name] ??= { keyPath: store.keyPath, indexes, records: [] };
    dump.stores[name].records.push(...(await resultOf(store.getAll())));
  }
}
const path = new URL(`../../test/fixtures/formats/store-v${dump.version}.json`, import.meta.url);
writeFileSync(path, `${JSON.stringify(dump)}\n`, { flag: 'wx' });
