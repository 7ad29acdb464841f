import { setTimeout } from 'node:timers/promises';
import { storeDice } from '../../../test/harness/popup';
import { figure, median, ratio, type Section } from '../section';

const OPENINGS = 9;
const SETTLE_MS = 1500;
const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);

/** The popup draws nothing until it has the verdict, so its first paint is the verdict's. */
async function timeToPaint(extension, page, hasVerdict: boolean) {
  const times = [];
  for (let opening = 0; opening < OPENINGS; opening++) {
    // Attaching to the popup, or polling it, would take the cores that it is starting on.
    const session = await extension.clickButton(page);
    await setTimeout(SETTLE_MS);
    await session.detach();
    const [time, shown] = await extension.control.evaluate(() => {
      const [{ performance, document }] = chrome.extension.getViews({ type: 'popup' });
      return [
        performance.getEntriesByName('first-contentful-paint')[0].startTime,
        document.querySelector('.verdict') !== null,
      ];
    });
    if (shown !== hasVerdict) throw new Error('The popup did not show what was being timed');
    times.push(time);
  }
  await extension.closePopup();
  return median(times);
}

export default {
  title: 'The popup, from the start of its page to its first paint (median)',
  async run(extension) {
    const page = await extension.open('about:blank');
    const empty = await timeToPaint(extension, page, false);
    const rows = [{ Store: 'Empty', Milliseconds: figure(empty), 'To empty': ratio(1) }];
    for (const rounds of [3, ROUNDS]) {
      await storeDice(extension, page, rounds);
      const time = await timeToPaint(extension, page, true);
      rows.push({
        Store: `A game of ${figure(rounds)} rounds`,
        Milliseconds: figure(time),
        'To empty': ratio(time / empty),
      });
    }
    return rows;
  },
} satisfies Section;
