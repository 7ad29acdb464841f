import { readFileSync } from 'node:fs';
import { hasAlert } from '../../core/model/findings';
import { MODES } from '../../scripts/practice-table/modes';
import { ALL_HANDS, playGame, playPair, press, shown } from '../../scripts/practice-table/player';
import { expect } from '../harness';
import { expectShown, expectTooltip, including, test } from '../harness/table';

// Rummy's modes need a site whose way of dealing is known, so rummy.spec.ts plays them.
const LISTED = MODES.filter(({ game }) => ['cards', 'roulette'].includes(game));
const ROW = /\| `(?<mode>[\w-]+)` \| (?:`(?<code>[\w-]+)` )?\| (?<verdict>\w+)(?<alert>, alert)? \|$/gm;
const manual = readFileSync(new URL('../../docs/cheats.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
const rows = [...manual.matchAll(ROW)].map(({ groups }) => ({
  ...LISTED.find(({ id }) => id === groups.mode),
  ...groups,
}));

async function playTwice({ page }) {
  await playGame(page);
  await playGame(page);
}

/** Modes that take more than one ordinary game. */
const SCRIPTS = {
  'old-seed': playTwice,
  'bottom-deal': playTwice,
  'history-again': playTwice,
  challenge: playTwice,
  rematch: playTwice,
  'reordered-replies': ({ page }) => playPair(page, ['both', 'both']),
  async 'two-tabs'({ extension, page }) {
    const other = await extension.open(page.url());
    for (const button of ['new-game', ...ALL_HANDS, 'finish'])
      for (const tab of [page, other]) await press(tab, button);
    await expectShown(extension, other, { verdict: 'verified', serverSeed: await shown(other, 'Server seed') });
  },
  async reload({ page }) {
    await press(page, 'new-game', 'deal');
    await page.reload();
    await press(page, 'deal', 'deal', 'finish');
  },
  async 'enabled-late'({ extension, page }) {
    await extension.disable(page.url());
    await page.reload();
    await press(page, 'new-game', 'deal');
    await extension.enable(page.url());
    await page.reload();
    await press(page, 'deal', 'deal', 'finish');
  },
};

/** Plays a mode, and waits for the audit of its last game. The seed shows that this is the audit after the reveal. */
async function play({ extension, page, visit }, { game, mode, code, verdict, alert }, via) {
  await visit({ game, mode, via });
  await (SCRIPTS[mode]?.({ extension, page }) ?? (game === 'cards' ? playGame : playPair)(page));
  const serverSeed =
    mode === 'rotated-elsewhere'
      ? expect.any(String)
      : await shown(page, game === 'cards' ? 'Server seed' : 'Previous server seed');
  const audit = {
    verdict: verdict.toLowerCase(),
    ...(code && { findings: including({ code }) }),
    ...(serverSeed && { serverSeed }),
  };
  const { findings } = (await expectShown(extension, page, audit)).audit;
  if (verdict !== 'Mismatch') expect(hasAlert(findings)).toBe(alert !== undefined);
  await expectTooltip(extension, page, verdict);
}

test('the manual has one row for every mode, and a mode for every detected cheat', () => {
  const modes = LISTED.filter(({ kind }) => kind !== 'honest');
  expect(rows.map(({ mode }) => mode).sort()).toEqual(modes.map(({ id }) => id).sort());
  expect(manual.match(/\| Detected \|/g)).toHaveLength(modes.filter(({ kind }) => kind === 'rigged').length);
});

// A reply is tied to its request over HTTP, and has to be inferred over a socket, so each mode is played both ways.
for (const via of ['fetch', 'websocket']) {
  for (const row of rows.filter(({ kind }) => kind === 'rigged')) {
    test(`${row.mode} over ${via} gives ${row.code}`, async ({ extension, page, visit }) => {
      await play({ extension, page, visit }, row, via);
    });
  }

  for (const row of rows.filter(({ kind }) => kind === 'twin')) {
    test(`${row.mode} over ${via} is no mismatch`, async ({ extension, page, visit }) => {
      await play({ extension, page, visit }, row, via);
      const entries = await extension.storedEntries(page.url());
      expect(entries.filter(({ audit, unseen }) => audit.verdict === 'mismatch' || (unseen && !row.alert))).toEqual([]);
    });
  }
}
