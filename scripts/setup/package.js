// Writes the two extension zips and the source archive to .output/packages, the same bytes for the same commit.
import './build.js';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ROOT } from './programs.js';

const { default: JSZip } = await import('jszip');
const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const FOLDER = join(ROOT, '.output/packages');
const FIXED_DATE = new Date('2000-01-01T00:00:00Z');

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'));

const trackedFiles = () =>
  execFileSync('git', ['ls-files', '-z'], { cwd: ROOT, encoding: 'utf8' }).split('\0').slice(0, -1);

async function pack(kind, folder, paths) {
  const zip = new JSZip();
  for (const path of paths.sort())
    zip.file(path, readFileSync(join(folder, path)), { date: FIXED_DATE, createFolders: false });
  const bytes = await zip.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
  const file = `${name}-${version}-${kind}.zip`;
  writeFileSync(join(FOLDER, file), bytes);
  return `${createHash('sha256').update(bytes).digest('hex')}  ${file}\n`;
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER);
let sums = '';
for (const browser of ['chrome', 'firefox']) {
  const folder = join(ROOT, `.output/${browser}-mv3`);
  sums += await pack(browser, folder, filesUnder(folder));
}
// An unpacked source archive has no git folder, and needs no archive of itself.
if (existsSync(join(ROOT, '.git'))) sums += await pack('source', ROOT, trackedFiles());
writeFileSync(join(FOLDER, 'SHA256SUMS'), sums);
process.stdout.write(sums);
