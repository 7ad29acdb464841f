// Builds, makes sure of a browser, and runs the TypeScript program named by the first argument.
import './build.js';
import { runTool } from './dependencies.js';
import { installChromium } from './system.js';

await installChromium();
runTool('tsx', 'tsx', process.argv.slice(2));
