import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './programs.js';

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

/** Runs a command of an installed package, whether or not npm has put it on PATH. */
export function runTool(packageName, command, args, options) {
  const { bin } = readJson(`node_modules/${packageName}/package.json`);
  run(process.execPath, [join(ROOT, 'node_modules', packageName, bin[command] ?? bin), ...args], options);
}

function isCurrent(name, locked) {
  const folder = `node_modules/${name}`;
  if (!existsSync(join(ROOT, folder, 'package.json'))) return false;
  return readJson(`${folder}/package.json`).version === locked[folder]?.version;
}

/** Installs the lockfile's packages unless they are there already. None of them needs an install script. */
export function installDependencies() {
  const locked = readJson('package-lock.json').packages;
  if (Object.keys(readJson('package.json').devDependencies).every((name) => isCurrent(name, locked))) return;
  console.log('Installing dependencies…');
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  // When npm prepares a git dependency, the outer install's settings reach this one through the environment.
  const local = ['--global=false', '--location=project', '--dry-run=false'];
  run('npm', [...args, ...local], { shell: process.platform === 'win32' });
}
