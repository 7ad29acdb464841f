import { join } from 'node:path';
import { build } from 'vite';
import { ROOT } from '../../scripts/setup/programs.js';

const bundles = new Map<string, Promise<string>>();

/** A module of the project as a script that leaves its exports in `globalThis[name]`. */
export function bundle(file: string, name: string) {
  const key = `${name} ${file}`;
  if (!bundles.has(key)) bundles.set(key, compile(file, name));
  return bundles.get(key);
}

async function compile(file: string, name: string) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    root: ROOT,
    build: { write: false, lib: { entry: join(ROOT, file), formats: ['iife'], name: 'bundled' } },
  });
  return `(() => { ${output[0].code}; globalThis.${name} = bundled; })()`;
}
