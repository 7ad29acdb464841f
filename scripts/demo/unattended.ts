import { copyFileSync, mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fairWitness } from '../../test/harness/command';
import { Extension } from '../../test/harness/extension';
import { until } from '../../test/harness/wait';
import { playGame, shown } from '../practice-table/player';
import { ROOT } from '../setup/programs.js';

const FOLDER = join(ROOT, '.output/demo');
const GAMES = [
  { name: 'honest', mode: 'honest', expected: 'Verified' },
  { name: 'rigged', mode: 'stacked-hand', expected: 'Mismatch' },
];

async function play(extension, page, { name, expected }) {
  await playGame(page);
  const seed = await shown(page, 'Server seed');
  await until('the audit', async () =>
    (await extension.storedEntries()).some(({ audit }) => audit.serverSeed === seed),
  );
  const popup = await extension.openPopup(page);
  const [proof, screenshot] = [join(FOLDER, `${name}.json`), join(FOLDER, `${name}.png`)];
  const button = popup.getByRole('button', { name: 'Export proof' });
  await button.waitFor();
  await popup.screenshot({ path: screenshot });
  copyFileSync(await extension.download(() => button.click()), proof);

  const [tooltip] = (await extension.tooltip(page)).split('\n');
  const { verdict } = JSON.parse(fairWitness(['verify', proof, '--json']).stdout);
  console.log(`
The ${name} game
  Toolbar      ${tooltip}
  Popup        ${relative(ROOT, screenshot)}
  Proof        ${relative(ROOT, proof)} (fair-witness verify: ${verdict})`);
  if (!tooltip.startsWith(expected)) throw new Error(`The ${name} game should have ended ${expected}.`);
  await extension.closePopup();
}

/** Plays an honest and a rigged game in a headless browser, and keeps what a player would have seen. */
export async function playUnattended(table) {
  console.log('\nThere is no display, so two games will be played at the practice table without one.');
  mkdirSync(FOLDER, { recursive: true });
  const extension = await Extension.launch();
  try {
    const page = await extension.open(table.url());
    await extension.enableFromPopup(page);
    await extension.closePopup();
    for (const game of GAMES) {
      await page.goto(table.url({ mode: game.mode }));
      await play(extension, page, game);
    }
  } finally {
    await extension.close();
  }
  console.log(
    '\nA proof is at best Reproduced: its arithmetic can be redone, but its order of events was seen elsewhere.',
  );
}
