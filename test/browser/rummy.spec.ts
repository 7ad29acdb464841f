import { shuffleV2 } from '../../scripts/practice-table/fairness';
import { playRummy } from '../../scripts/practice-table/player';
import { TRANSPORTS } from '../../scripts/practice-table/transports';
import { expect } from '../harness';
import { playRigged, playUntilVerified, STRAY_AMONG } from '../harness/rummy';
import { test } from '../harness/table';

for (const via of Object.keys(TRANSPORTS)) {
  test(`over ${via}, honest rummy comes to be verified, and then a swapped card and a rigged draw are marked`, async ({
    extension,
    page,
    table,
    visit,
  }) => {
    test.slow();
    const host = new URL(await visit({ game: 'rummy', via })).hostname;
    await playUntilVerified(extension, page);
    for (const mode of Object.keys(STRAY_AMONG)) {
      await page.goto(table.url({ host, game: 'rummy', mode, via }));
      await playRigged(extension, page, mode);
      await extension.closePopup();
    }
  });
}

const EVEN = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18];
const ODD = EVEN.map((place) => place + 1);
const FIRST_HAND = { dealt: EVEN, turned: 20, drawn: [21, 24] };
const SECOND_HAND = { dealt: ODD, turned: 20, drawn: [22, 25] };

for (const [mode, secondHand] of Object.entries({
  honest: SECOND_HAND,
  'swapped-card': { ...SECOND_HAND, dealt: [1, 3, 7, 9, 11, 13, 15, 17, 19, 46] },
  'rigged-draw': { ...SECOND_HAND, drawn: [50, 25] },
})) {
  test(`the table, when ${mode}, names no scheme and deals from the places that it should`, async ({
    page,
    newSite,
  }) => {
    const messages = [];
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => messages.push(JSON.parse(payload))));
    await page.goto(newSite({ game: 'rummy', mode, via: 'websocket' }));
    const { serverSeed, clientSeed } = await playRummy(page);
    const places = [0, 1].map((nonce) => {
      const placeOf = (card) => shuffleV2(serverSeed, clientSeed, nonce).indexOf(card);
      const [{ hand, upcard }, ...moves] = messages.filter((message) => message.nonce === nonce);
      const draws = moves.filter(({ type, from }) => type === 'card-drawn' && from === 'stock');
      const dealt = hand.map(placeOf).sort((a, b) => a - b);
      return { dealt, turned: placeOf(upcard), drawn: draws.map(({ card }) => placeOf(card)) };
    });
    expect(places).toEqual([FIRST_HAND, secondHand]);
    expect(JSON.stringify(messages) + (await page.innerText('#facts'))).not.toMatch(/scheme|shuffle|version|"deck"/i);
  });
}
