import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findOnPath } from './programs.js';

/** Branded Chrome is left out: it ignores --load-extension. */
export function findChromium() {
  return (
    process.env.CHROMIUM ||
    findOnPath('chromium', 'chromium-browser') ||
    [chromium.executablePath()].find((path) => existsSync(path))
  );
}

export function findFirefox() {
  return process.env.FIREFOX || findOnPath('firefox-esr', 'firefox');
}
