// Checks what a user gets: that packages are reproducible, and that both ways of installing give a working product.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Extension } from '../../test/harness/extension';
import { hashOf, newSeed, shuffleV2, swap } from '../practice-table/fairness';
import { ROOT } from '../setup/programs.js';

const scratch = mkdtempSync(join(tmpdir(), 'fair-witness-packages-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const run = (cwd, program, args, env = {}) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } });

/** A repository of the files as they are now, so that uncommitted work is checked too. */
function snapshot() {
  const folder = join(scratch, 'repository');
  for (const path of run(ROOT, 'git', ['ls-files', '-z']).split('\0').slice(0, -1))
    cpSync(join(ROOT, path), join(folder, path));
  run(folder, 'git', ['init', '--quiet']);
  run(folder, 'git', ['add', '--all']);
  run(folder, 'git', [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.test',
    'commit',
    '--quiet',
    '-m',
    'Snapshot',
  ]);
  return folder;
}

function packageSums(folder, env?) {
  run(folder, 'npm', ['run', 'package'], env);
  return readFileSync(join(folder, '.output/packages/SHA256SUMS'), 'utf8');
}

async function checkInstall(way, source) {
  const project = join(scratch, way);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, 'npm', ['install', '--no-audit', '--no-fund', source]);

  const serverSeed = newSeed();
  const round = { scheme: 'suited/shuffle-v2', serverSeed, commitment: hashOf(serverSeed), clientSeed: way, nonce: 0 };
  const status = (outcome) =>
    spawnSync(join(project, 'node_modules/.bin/fair-witness'), ['verify', '-'], {
      input: JSON.stringify({ ...round, outcome }),
    }).status;
  assert.equal(status(shuffleV2(serverSeed, way, 0)), 0);
  assert.equal(status(swap(shuffleV2(serverSeed, way, 0), 3, 30)), 1);

  const built = join(project, 'node_modules/fair-witness/.output');
  assert.ok(existsSync(join(built, 'firefox-mv3/manifest.json')));
  const extension = await Extension.launch({ path: join(built, 'chrome-mv3') });
  await extension.enable('http://installed.test');
  await extension.close();
  console.log(`Installed from ${way}: the command verifies, and the extension runs`);
}

const repository = snapshot();
const sums = packageSums(ROOT);
assert.equal(sums.trim().split('\n').length, 3);
assert.equal(packageSums(repository, { TZ: 'Pacific/Chatham' }), sums);
console.log(`A build in a bare clone, in another folder and time zone, is identical:\n${sums}`);

run(repository, 'npm', ['pack', '--pack-destination', scratch]);
const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
await checkInstall('a tarball', join(scratch, `${name}-${version}.tgz`));
await checkInstall('a git URL', `git+${pathToFileURL(repository)}`);
