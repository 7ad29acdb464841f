import './build.js';
import { runTool } from './dependencies.js';
import { installChromium, installOpenssl } from './system.js';

await installChromium();
installOpenssl();
runTool('vitest', 'vitest', ['run', '--config', 'test/vitest.config.ts']);
runTool('@playwright/test', 'playwright', ['test', '--config', 'test/playwright.config.ts']);
