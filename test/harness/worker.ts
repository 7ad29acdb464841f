// The background, bundled once and started any number of times. Each start has module state of its own, so one test's
// caches cannot reach the next, and a worker can be stopped as a browser stops it.
import { createHash } from 'node:crypto';
import { compileFunction } from 'node:vm';
import { build } from 'vite';
import { ROOT } from '../../scripts/setup/programs.js';

const ENTRY = `
  export { default as background } from '${ROOT}/entrypoints/background/index.ts';
  export { receiveBatch } from '${ROOT}/entrypoints/background/capture.ts';
  export { settled } from '${ROOT}/entrypoints/background/judging.ts';
  export { searched } from '${ROOT}/entrypoints/background/searching.ts';
  export { countUnseen, listEntries, loadSeries } from '${ROOT}/core/store/read.ts';
  export { readKnowledge, readSite } from '${ROOT}/core/store/records.ts';
  export { readTab } from '${ROOT}/core/store/session.ts';`;
const SEARCH = `${ROOT}/core/learn/search/index.ts`;
/** A search that finds nothing takes seconds, so each goes only as far as its test allows. */
const LIMITED_SEARCH = `
  import { searchRule as unlimited } from '${SEARCH}';
  export * from '${SEARCH}';
  export function* searchRule(samples, options) {
    const limits = searchLimits(samples);
    return limits ? yield* unlimited(samples, { ...options, ...limits }) : { recipes: [], bits: 0, settled: false, tried: 0 };
  }`;
/** Where no search is allowed, no field is found either, and the user has to point. */
const LIMITED_FINDING = `
  import { findResult as unlimited } from '${ROOT}/core/unread/find-result.ts';
  export * from '${ROOT}/core/unread/find-result.ts';
  export const findResult = async (...given) => (searchLimits() ? unlimited(...given) : undefined);`;
const STAND_INS = [
  [/^worker$/, '\0worker'],
  [/^\..*\/search(?:\/index)?$/, '\0search'],
  [/^\..*\/find-result$/, '\0finding'],
];
const SOURCES = { '\0worker': ENTRY, '\0finding': LIMITED_FINDING, '\0search': LIMITED_SEARCH };
/** Libraries without state of ours are loaded once. `idb` is bundled, so that it finds the worker's own `indexedDB`. */
const SHARED = /^(?:wxt\/|zod|@noble\/|@scure\/|@stablelib\/|pkijs|asn1js|ox\b)/;

const { output } = await build({
  configFile: false,
  logLevel: 'error',
  plugins: [
    {
      name: 'entry',
      enforce: 'pre',
      resolveId: (id) => STAND_INS.find(([pattern]) => pattern.test(id))?.[1],
      load: (id) => SOURCES[id],
    },
  ],
  build: {
    write: false,
    minify: false,
    modulePreload: false,
    target: 'esnext',
    rolldownOptions: {
      input: 'worker',
      external: SHARED,
      preserveEntrySignatures: 'strict',
      output: { format: 'cjs', codeSplitting: false },
    },
  },
});
const [{ code, imports }] = output;
const libraries = { 'wxt/utils/define-background': { defineBackground: (definition) => definition } };
for (const name of imports) if (!name.startsWith('wxt/')) libraries[name] = await import(/* @vite-ignore */ name);

const GLOBALS = [
  'exports',
  'require',
  'indexedDB',
  'Date',
  'BroadcastChannel',
  'navigator',
  'console',
  'fetch',
  'crypto',
  'searchLimits',
];
const run = compileFunction(code, GLOBALS, { filename: 'background.js' });

/** Node's own goes through a pool of threads, which takes longer than the hashing. */
const crypto = { subtle: { digest: async (_, bytes) => createHash('sha256').update(bytes).digest() } };

class Unheard {
  postMessage() {}
  close() {}
}

export function startWorker({ api, indexedDB, now, onError, searchLimits }) {
  const worker = {};
  const require = (name) => (name === 'wxt/browser' ? { browser: api } : libraries[name]);
  const clock = new Proxy(Date, { get: (real, key) => (key === 'now' ? now : real[key]) });
  const navigator = { locks: { request: async (_, task) => task() } };
  const fetch = () => Promise.reject(new Error('The background has no network here.'));
  run(
    worker,
    require,
    indexedDB,
    clock,
    Unheard,
    navigator,
    { ...console, error: onError },
    fetch,
    crypto,
    searchLimits,
  );
  worker.background.main();
  return worker;
}
