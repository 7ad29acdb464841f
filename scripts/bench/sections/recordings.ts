import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUILT_COMMAND } from '../../../test/harness/command';
import { Recorder } from '../../../test/harness/recorder';
import { game, play } from '../../../test/unit/play/games';
import { figure, type Section } from '../section';

const REPORT_USAGE = `process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`;
const SCRIPT = 'function f(a){return a.b("c",`d`)+"\\n"}\n'.repeat(25_000);

/** `assets`: how many images, and as many scripts, of about a megabyte each. */
function recordingOf(games: number, hands: number, assets: number) {
  const recorder = new Recorder();
  const page = recorder.open();
  for (let count = 0; count < assets; count++) {
    recorder.answer(recorder.add(`/${count}.png`), randomBytes(750_000), 200, 'image/png');
    recorder.answer(recorder.add(`/${count}.js`), SCRIPT, 200, 'text/javascript');
  }
  for (let count = 0; count < games; count++) {
    recorder.wait(5000);
    play(page, game(count), { hands });
  }
  return recorder.text();
}

export default {
  title: 'Recordings of whole decks',
  async run(extension) {
    const folder = mkdtempSync(join(tmpdir(), 'fair-witness-bench-'));
    const [har, usage] = ['play.har', 'usage.cjs'].map((name) => join(folder, name));
    writeFileSync(usage, REPORT_USAGE);

    async function measure(games: number, hands: number, assets: number) {
      writeFileSync(har, recordingOf(games, hands, assets));
      const run = spawnSync(process.execPath, ['-r', usage, BUILT_COMMAND, 'verify', har, '--json'], {
        maxBuffer: 2 ** 28,
      });
      if (run.status !== 0 || JSON.parse(`${run.stdout}`).rounds.matched !== games * hands)
        throw new Error(`${run.stderr}`);
      const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(`${run.stderr}`);

      const page = await extension.context.newPage();
      await page.goto(extension.url('app.html#check'));
      const began = performance.now();
      await page.locator('input[type=file]').setInputFiles(har);
      await page.locator('.verdict h2', { hasText: 'Reproduced' }).waitFor({ timeout: 300_000 });
      const seconds = (performance.now() - began) / 1000;
      await page.close();
      return {
        Games: figure(games),
        Hands: figure(games * hands),
        'File, MB': figure(statSync(har).size / 1e6),
        'verify, CPU seconds': figure((userCPUTime + systemCPUTime) / 1e6),
        'Peak MB': figure(maxRSS / 1024),
        'The form, seconds': figure(seconds),
      };
    }

    try {
      return [await measure(2, 3, 0), await measure(20, 3, 45), await measure(1, 10_000, 0), await measure(2000, 1, 0)];
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
} satisfies Section;
