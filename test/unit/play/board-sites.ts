// Mines and plinko sites, with results from node:crypto.
import { createHmac } from 'node:crypto';
import { Browser } from '../../harness/background';
import { sha256, upTo } from '../../sites/random';

export const pairOf = (name) => {
  const serverSeed = sha256(`seed ${name}`);
  return { serverSeed, serverSeedHash: sha256(serverSeed), clientSeed: sha256(`client ${name}`).slice(0, 16) };
};
export const digest = ({ serverSeed, clientSeed }, rest, hash = 'sha256') =>
  createHmac(hash, serverSeed)
    .update(clientSeed + rest)
    .digest();
export const floats = (pair, nonce, count) =>
  upTo(count).map((at) => digest(pair, `:${nonce}:${at >> 3}`).readUInt32BE((at % 8) * 4) / 2 ** 32);
export function minesOf(pair, nonce, count = 3) {
  const tiles = upTo(25);
  return floats(pair, nonce, count).map((float) => tiles.splice(Math.floor(float * tiles.length), 1)[0]);
}
/** The player's own choice, which no seed gives. */
export const choice = (name, range) => Number.parseInt(sha256(`choice ${name}`).slice(0, 8), 16) % range;

export function openSite() {
  const browser = new Browser('https://boards.test');
  Object.assign(browser, { burst: 32, search: { rarest: 3 } });
  return { browser, page: browser.open() };
}

/** A site with a seed pair. `bet` places one, and is given the cheat in the fourth of a series. */
export function siteWith(bet) {
  const { browser, page } = openSite();
  let pairs = 0;
  const shown = ({ serverSeedHash, clientSeed }, nonce = 0) => ({ serverSeedHash, clientSeed, nonce });
  page.http('/api/fairness', undefined, shown(pairOf(0)));
  async function play(rounds = 12, cheat?) {
    const [pair, next] = [pairOf(pairs), pairOf(++pairs)];
    for (const nonce of upTo(rounds)) {
      const gameId = sha256(`game ${pairs} ${nonce}`).slice(0, 20);
      bet({ page, pair, nonce, gameId, fair: shown(pair, nonce), cheat: nonce === 3 ? cheat : undefined });
    }
    const reply = { previous: { ...pair, nonce: rounds }, current: shown(next) };
    page.http('/api/fairness/rotate', { clientSeed: next.clientSeed }, reply);
    return (await browser.audits()).findLast(({ serverSeed }) => serverSeed);
  }
  return { browser, play };
}
