import { storeDice, verdictOf } from '../../harness/popup';
import { figure, median, ratio, type Section } from '../section';

const OPENINGS = 9;
const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);

/** The popup draws nothing until it has the verdict, so its first paint is the verdict's. */
async function timeToPaint(extension, page, hasVerdict: boolean) {
  const times = [];
  for (let opening = 0; opening < OPENINGS; opening++) {
    const popup = await extension.openPopup(page);
    if (hasVerdict) await verdictOf(popup).waitFor();
    const paint = await popup.waitForFunction(
      () => performance.getEntriesByName('first-contentful-paint')[0]?.startTime,
    );
    times.push(await paint.jsonValue());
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
