import { installDependencies, runTool } from './dependencies.js';

installDependencies();
// Progress goes to standard error, so that `npm pack` prints only its file's name.
const options = { stdio: ['ignore', 2, 2] };
runTool('wxt', 'wxt', ['build', '--browser', 'chrome'], options);
runTool('wxt', 'wxt', ['build', '--browser', 'firefox'], options);
runTool('vite', 'vite', ['build', '--config', 'entrypoints/cli/vite.config.ts'], options);
