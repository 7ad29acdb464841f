import { Browser } from '../../harness/background';
import { upTo } from '../../sites/random';
import { begin, finish, game } from './games';

export const CARDS = 'https://cards.test';
export const LAST = game('last');
export const RUMMY = upTo(10).map((turn) => 2 * turn);
export const at = (deck, places) => places.map((place) => deck[place]);

/** Honest games of two hands, then one whose second hand may be rigged. `hand` plays one. */
export function sitting(rigged, hand, { honestGames = 2, origin = CARDS } = {}) {
  const browser = new Browser(origin);
  const page = browser.open();
  for (const played of [...upTo(honestGames).map((name) => game(name)), LAST]) {
    begin(page, played);
    for (const nonce of [0, 1]) {
      const ask = (verb, body, reply) =>
        page.http(`/api/${verb}`, { gameId: played.gameId, ...body }, { gameId: played.gameId, nonce, ...reply });
      hand({ page, ask, nonce, played, deck: played.deck(nonce), rigged: rigged && played === LAST && nonce === 1 });
    }
    finish(page, played);
  }
  return browser;
}
