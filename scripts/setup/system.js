import { readFileSync } from 'node:fs';
import { runTool } from './dependencies.js';
import { findOnPath, run } from './programs.js';

const canUseApt = () => process.getuid?.() === 0 && findOnPath('apt-get') !== undefined;
// Ubuntu's browser packages only point at snaps.
const isDebian = () => /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

function aptInstall(name) {
  console.log(`Installing ${name}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', name], { env });
}

export async function installChromium() {
  const { findChromium } = await import('./browsers.js');
  if (findChromium()) return;
  if (canUseApt() && isDebian()) return aptInstall('chromium');
  const libraries = canUseApt() ? ['--with-deps'] : [];
  runTool('@playwright/test', 'playwright', ['install', '--no-shell', ...libraries, 'chromium']);
}

/** The time-stamp and report tests take their expected values from openssl. */
export function installOpenssl() {
  if (findOnPath('openssl')) return;
  if (canUseApt()) return aptInstall('openssl');
  console.error('The tests need openssl on PATH. Install it with your system’s package manager.');
  process.exit(1);
}
