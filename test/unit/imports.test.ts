import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup/programs.js';

const EXAMINING = ['model', 'schemes', 'assemble', 'learn', 'judge'];

/** What each part of core/ may import, besides itself and packages. Entry points may import any part. */
const ALLOWED = {
  model: [],
  decode: ['model'],
  schemes: ['model'],
  stamps: ['model'],
  read: ['model', 'decode', 'schemes'],
  assemble: ['model', 'schemes'],
  judge: ['model', 'schemes', 'assemble'],
  learn: ['model', 'schemes', 'assemble', 'judge'],
  examine: EXAMINING,
  exports: [...EXAMINING, 'decode', 'stamps', 'read', 'examine', 'unread'],
  unread: [...EXAMINING, 'decode', 'read'],
  chain: ['model', 'schemes', 'read', 'assemble'],
  store: ['model', 'assemble', 'the extension API'],
  ui: ['model'],
  'ui/actions': ['any part', 'the extension API'],
};

const IMPORT = /(?:\bfrom |\bimport[ (]|\bnew URL\((?='\.))'([^'\s]+)'/g;
const EXTENSION_PACKAGE = /^(?:wxt|@wxt-dev|webextension-polyfill)\b/;
const EXTENSION_GLOBAL = /(?<![\w./-])(?:chrome|browser)\.[a-z]\w*\.\w/;

function partOf(path) {
  const [top, name = ''] = path.replace(/\.tsx?$/, '').split('/');
  if (top !== 'core') return `${top}/${name}`;
  return path.startsWith('core/ui/actions/') ? 'ui/actions' : name;
}

function usedBy(path, source) {
  const imported = [...source.matchAll(IMPORT)].flatMap(([, name]) => {
    if (name.endsWith('/package.json')) return [];
    if (name.startsWith('.')) return partOf(posix.join(path, '..', name));
    if (name.startsWith('node:')) return 'Node';
    return EXTENSION_PACKAGE.test(name) ? 'the extension API' : [];
  });
  return [...new Set([...imported, ...(EXTENSION_GLOBAL.test(source) ? ['the extension API'] : [])])];
}

function mayUse(part, used) {
  const allowed = part.startsWith('entrypoints/') ? ['any part', 'the extension API', 'Node'] : (ALLOWED[part] ?? []);
  return used === part || allowed.includes(used) || (allowed.includes('any part') && used in ALLOWED);
}

const forbidden = (path, source) => usedBy(path, source).filter((used) => !mayUse(partOf(path), used));

const FILES = ['core', 'entrypoints']
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((path) => `${top}/${path}`))
  .map((path) => path.replaceAll(sep, '/'))
  .filter((path) => /\.tsx?$/.test(path));

test('the table has a row for each part of core, and no other', () => {
  const parts = new Set(FILES.filter((path) => path.startsWith('core/')).map(partOf));
  expect([...parts].sort()).toEqual(Object.keys(ALLOWED).sort());
});

test('every import goes in an allowed direction', () => {
  const faults = FILES.flatMap((path) =>
    forbidden(path, readFileSync(join(ROOT, path), 'utf8')).map((used) => `${path} uses ${used}`),
  );
  expect(faults).toEqual([]);
});

test.each([
  ['core/judge/a.ts', "import type { A } from '../learn/a';", 'learn'],
  ['core/model/a.ts', "export * from '../examine';", 'examine'],
  ['core/ui/popup/a.tsx', "await import('../actions/a');", 'ui/actions'],
  ['core/ui/actions/a.ts', "import '../../../entrypoints/app/a';", 'entrypoints/app'],
  ['core/store/a.ts', "import { join } from 'node:path';", 'Node'],
  ['core/read/a.ts', "import { browser } from 'wxt/browser';", 'the extension API'],
  ['core/read/a.ts', 'chrome.storage.local.get();', 'the extension API'],
  ['entrypoints/app/a.ts', "new Worker(new URL('../popup/a.ts', import.meta.url));", 'entrypoints/popup'],
])('%s may not say %s', (path, source, used) => {
  expect(forbidden(path, source)).toEqual([used]);
});
