// Plays at the practice table by its buttons, in a Playwright or Puppeteer page.
import { HANDS } from './dealer';
import { RUMMY_HANDS } from './rummy-dealer';

export async function ready(page) {
  await page.waitForSelector('main[aria-busy="false"]');
}

/** Clicks each button in turn, and waits for the house's answer to each. */
export async function press(page, ...buttons: string[]) {
  await page.bringToFront();
  for (const button of buttons) {
    await ready(page);
    await page.click(`#${button}`);
  }
  await ready(page);
}

export const ALL_HANDS = Array(HANDS).fill('deal');

export const playGame = (page) => press(page, 'new-game', ...ALL_HANDS, 'finish');

/** Takes a seed pair of the player's own, bets on it, and retires it. */
export const playPair = (page, bets = ['red', 'black', 'red', 'black']) => press(page, 'rotate', ...bets, 'rotate');

/** A turn of rummy: draws from the `stock` or the `discard` pile, and discards the last of the cards held before. */
export const takeTurn = (page, from) => press(page, `draw-${from}`, 'player > :last-child');

/** Deals a hand of rummy, takes a turn for each of `draws`, and knocks. The bot never knocks within four turns. */
export async function playRummyHand(page, draws = ['stock', 'discard', 'stock']) {
  await press(page, 'deal');
  for (const from of draws) await takeTurn(page, from);
  await press(page, 'knock');
}

/** Plays a whole game of rummy, and returns its seeds. */
export async function playRummy(page, draws?) {
  await press(page, 'new-game');
  for (let hand = 0; hand < RUMMY_HANDS; hand++) await playRummyHand(page, draws);
  await press(page, 'finish');
  const clientSeed = await page.$eval('#seed', (field) => field.value);
  return { serverSeed: await shown(page, 'Server seed'), clientSeed };
}

/** The value that the page shows beside a label. */
export function shown(page, label: string): Promise<string> {
  return page.evaluate(
    (text) => [...document.querySelectorAll('dt')].find((term) => term.textContent === text)?.nextSibling.textContent,
    label,
  );
}
