import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/setup/browsers.js';
import { ROOT } from '../../scripts/setup/programs.js';

export const BUILT_EXTENSION = join(ROOT, '.output/chrome-mv3');

/** Starts Chromium with the extension. Every name under .test is loopback, and no other name resolves. */
export function launchChromium(profile: string, { path = BUILT_EXTENSION, headless = true, offline = true } = {}) {
  return chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    headless,
    viewport: headless ? { width: 1280, height: 860 } : null,
    // A window that a person may browse in keeps the sandbox, which cannot start as root.
    chromiumSandbox: !headless && process.getuid?.() !== 0,
    args: [
      `--load-extension=${path}`,
      `--disable-extensions-except=${path}`,
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      ...(headless ? ['--enable-unsafe-extension-debugging', '--remote-debugging-port=0'] : []),
      ...(offline ? ['--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] : []),
    ],
  });
}

/** Playwright never attaches to a toolbar popup by itself, but a new connection finds one that is open. */
export function connectAgain(profile: string) {
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  return chromium.connectOverCDP(`http://127.0.0.1:${port}`, { noDefaults: true });
}
