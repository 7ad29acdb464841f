// Plays at the practice table by its buttons, in a Playwright or Puppeteer page.
import { HANDS } from './dealer';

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

/** The value that the page shows beside a label. */
export function shown(page, label: string): Promise<string> {
  return page.evaluate(
    (text) => [...document.querySelectorAll('dt')].find((term) => term.textContent === text)?.nextSibling.textContent,
    label,
  );
}
