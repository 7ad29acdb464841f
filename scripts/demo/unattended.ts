import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fairWitness } from '../../test/harness/command';
import { Extension } from '../../test/harness/extension';
import { playRigged, playUntilVerified, STRAY_AMONG } from '../../test/harness/rummy';
import { ROOT } from '../setup/programs.js';

const FOLDER = join(ROOT, '.output/demo');

/** Saves the game's proof and a picture of the popup, and says where they are. */
async function keep(extension, page, name, { popup, stray }) {
  const [proof, screenshot] = [join(FOLDER, `${name}.json`), join(FOLDER, `${name}.png`)];
  const button = popup.getByRole('button', { name: 'Export proof' });
  await button.waitFor();
  // The foot sticks to the window, and would lie across the cards in a picture of the whole page.
  await popup.locator('nav').evaluate((nav) => nav.style.setProperty('position', 'static'));
  await popup.screenshot({ path: screenshot, fullPage: true });
  copyFileSync(await extension.download(() => button.click()), proof);
  await extension.closePopup();

  const [tooltip] = (await extension.tooltip(page)).split('\n');
  const { verdict } = JSON.parse(fairWitness(['verify', proof, '--json']).stdout);
  console.log(`
${name}
  Toolbar      ${tooltip}${stray ? `\n  Marked       ${stray}` : ''}
  Popup        ${relative(ROOT, screenshot)}
  Proof        ${relative(ROOT, proof)} (fair-witness verify: ${verdict})`);
}

/** Plays honest and rigged rummy in a headless browser, and keeps what a player would have seen. */
export async function playUnattended(table) {
  console.log(`
There is no display, so rummy will be played at the practice table without one.
The table names no scheme and sends only the player's cards. How it deals is learned from the first game.`);
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const extension = await Extension.launch();
  try {
    const page = await extension.open(table.url({ game: 'rummy' }));
    await extension.enableFromPopup(page);
    await extension.closePopup();
    await page.reload();
    await playUntilVerified(extension, page, async (number) =>
      keep(extension, page, `honest-${number}`, { popup: await extension.openPopup(page) }),
    );
    for (const mode of Object.keys(STRAY_AMONG)) {
      await page.goto(table.url({ game: 'rummy', mode }));
      await keep(extension, page, mode, await playRigged(extension, page, mode));
    }
  } finally {
    await extension.close();
  }
  console.log(
    '\nA proof is at best Reproduced: its arithmetic can be redone, but its order of events was seen elsewhere.',
  );
}
