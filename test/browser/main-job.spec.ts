import { shuffleV2 } from '../../scripts/practice-table/fairness';
import { ALL_HANDS, playGame, playPair, press, shown } from '../../scripts/practice-table/player';
import { expect } from '../harness';
import { fairWitness } from '../harness/command';
import { allMatched, codesOf, expectShown, expectTooltip, including, test } from '../harness/table';

const ofKind = ({ events }, kind) => events.filter((event) => event.kind === kind);

function spoken(card) {
  const [rank, suit] = [card.slice(0, -1), card.at(-1)];
  const ranks = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' };
  return new RegExp(`^${ranks[rank] ?? rank} of ${suit}`, 'i');
}

async function exportAndVerify(extension, popup) {
  const file = await extension.download(() => popup.getByRole('button', { name: 'Export proof' }).click());
  const { status, stdout } = fairWitness(['verify', file, '--json']);
  return { status, ...JSON.parse(stdout) };
}

test('a site is off until the popup enables it, and can be turned off again', async ({ extension, page, newSite }) => {
  const url = newSite();
  await page.goto(url);
  await playGame(page);

  const popup = await extension.enableFromPopup(page);
  await Promise.all([page.waitForEvent('load'), popup.getByRole('button', { name: 'Reload the page' }).click()]);
  await playGame(page);
  await expectShown(extension, page, { verdict: 'verified' });

  await (await extension.openPopup(page)).getByRole('button', { name: 'Turn off' }).click();
  await extension.untilWatching(url, false);
  await playGame(page);
  expect(await extension.storedEntries(url)).toHaveLength(1);
});

for (const via of ['fetch', 'xhr', 'websocket', 'eventsource', 'screen']) {
  test.describe(`over ${via}`, () => {
    test('an honest game waits for its seed, is verified, and exports', async ({ extension, page, visit }) => {
      const url = await visit({ via });
      await press(page, 'new-game', ...ALL_HANDS);
      const commitment = await shown(page, 'Server seed hash');
      await expectShown(extension, page, { verdict: 'waiting', commitment, rounds: { unchecked: 3 } });
      await expectTooltip(extension, page, 'Waiting');

      await press(page, 'finish');
      await expectTooltip(extension, page, 'Verified');
      const series = await expectShown(extension, page, { rounds: allMatched(3), findings: [] });
      const source = { via: via === 'screen' ? 'screen' : 'network' };
      expect(ofKind(series, 'commitment')).toMatchObject([{ hash: commitment, ...source }]);
      expect(ofKind(series, 'reveal')).toMatchObject([{ seed: await shown(page, 'Server seed'), ...source }]);
      expect(await extension.storedEntries(url)).toHaveLength(1);

      const checked = await exportAndVerify(extension, await extension.openPopup(page));
      expect(checked).toMatchObject({ status: 0, verdict: 'reproduced', rounds: allMatched(3) });
    });

    test('a swapped seed with a rewritten hash is a mismatch', async ({ extension, page, visit }) => {
      await visit({ via, mode: 'swapped-seed' });
      await press(page, 'new-game');
      const commitment = await shown(page, 'Server seed hash');
      await press(page, ...ALL_HANDS, 'finish');
      expect(await shown(page, 'Server seed hash')).not.toBe(commitment);
      await expectShown(extension, page, { commitment, findings: including({ code: 'seed-mismatch' }) });
      await expectTooltip(extension, page, 'Mismatch');

      const checked = await exportAndVerify(extension, await extension.openPopup(page));
      expect(checked).toMatchObject({ status: 1, findings: including({ code: 'seed-mismatch' }) });
    });

    test('a card swapped in a later hand is a mismatch, and is marked', async ({ extension, page, visit }) => {
      await visit({ via, mode: 'stacked-hand' });
      await playGame(page);
      await expectTooltip(extension, page, 'Mismatch');
      const finding = { code: 'outcome-mismatch', nonce: 1, positions: ['2', '40'] };
      await expectShown(extension, page, { rounds: { matched: 2, mismatched: 1 }, findings: [finding] });

      const deck = shuffleV2(await shown(page, 'Server seed'), await page.inputValue('#seed'), 1);
      const popup = await extension.openPopup(page);
      const cards = popup
        .getByRole('list', { name: 'Cards that differ' })
        .getByRole('listitem')
        .first()
        .getByRole('img');
      await expect(cards.first()).toHaveAccessibleName(spoken(deck[40]));
      await expect(cards.last()).toHaveAccessibleName(spoken(deck[2]));
      expect(await exportAndVerify(extension, popup)).toMatchObject({ status: 1, findings: including(finding) });
    });

    test('roulette is verified pair by pair, and a wrong pocket is a mismatch', async ({ extension, page, visit }) => {
      await visit({ via, game: 'roulette' });
      for (const bets of [['red', 'black', 'red'], ['black']]) {
        await playPair(page, bets);
        const serverSeed = await shown(page, 'Previous server seed');
        await expectShown(extension, page, {
          verdict: 'verified',
          serverSeed,
          rounds: allMatched(bets.length),
          findings: [],
        });
      }
      await expectTooltip(extension, page, 'Verified');

      await visit({ via, game: 'roulette', mode: 'wrong-pocket' });
      await playPair(page);
      await expectShown(extension, page, { verdict: 'mismatch', findings: [{ code: 'outcome-mismatch', nonce: 1 }] });
    });
  });
}

test('with cards only on screen, one game teaches the layout and the next is held to it', async ({
  extension,
  page,
  visit,
}) => {
  const url = await visit({ via: 'screen-only' });
  for (const verdict of ['reproduced', 'verified']) {
    await playGame(page);
    await expectShown(extension, page, {
      verdict,
      serverSeed: await shown(page, 'Server seed'),
      rounds: allMatched(3),
    });
  }
  await page.goto(url.replace('honest', 'stacked-hand'));
  await playGame(page);
  await expectShown(extension, page, {
    verdict: 'mismatch',
    findings: including({ code: 'outcome-mismatch', round: 1 }),
  });
});

test('a shuffle that the site does not name is learned in one game, then judged in full', async ({
  extension,
  page,
  visit,
}) => {
  await visit({ mode: 'unnamed-scheme' });
  await playGame(page);
  expect(codesOf(await expectShown(extension, page, { verdict: 'reproduced' }))).toEqual(['scheme-inferred']);
  await playGame(page);
  await expectShown(extension, page, { verdict: 'verified', serverSeed: await shown(page, 'Server seed') });
});

test('a mismatch stays on the badge in every tab until it is seen', async ({ freshExtension: extension, newSite }) => {
  const url = newSite({ mode: 'stacked-hand' });
  await extension.enable(url);
  const page = await extension.open(url);
  const elsewhere = await extension.open('about:blank');
  expect(await extension.badge(elsewhere)).toBe('');
  await playGame(page);
  await expect.poll(() => extension.badge(elsewhere)).not.toBe('');
  const alarm = await extension.badge(elsewhere);

  await page.goto(url.replace('stacked-hand', 'honest'));
  await playGame(page);
  await expectTooltip(extension, page, 'Verified');
  await extension.stopWorker();
  const popup = await extension.openPopup(page);
  await expect(popup.getByText('A game did not match')).toBeVisible();
  expect([await extension.badge(page), await extension.badge(elsewhere)]).toEqual([alarm, alarm]);

  await popup.getByRole('button', { name: 'Show it' }).click();
  await expect.poll(() => extension.badge(elsewhere)).toBe('');
  await expect.poll(() => extension.badge(page)).not.toBe(alarm);
});
