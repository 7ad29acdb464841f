import { build } from 'vite';

const RELAY = `onmessage = async ({ data: [name, ...args] }) => {
  try { postMessage({ result: await trials[name](...args) }); } catch (error) { postMessage({ error: error.stack }); }
};`;

async function bundleTrials() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    // The old @noble/hashes imports itself by a name that the new one has here.
    resolve: { alias: { '@noble/hashes/crypto': 'noble-hashes-1/crypto' } },
    build: { write: false, lib: { entry: `${import.meta.dirname}/trials.ts`, formats: ['iife'], name: 'trials' } },
  });
  return output[0].code;
}

/** A worker with trials.ts on each core. `call` runs one export on the first `count` of them at once. */
export async function startWorkers(extension) {
  const script = `${await bundleTrials()};${RELAY}`;
  await extension.serve('bench.test', () => '<!doctype html>');
  const page = await extension.open('https://bench.test/');
  const cores = await page.evaluate((source) => {
    const url = URL.createObjectURL(new Blob([source]));
    globalThis.workers = Array.from({ length: navigator.hardwareConcurrency }, () => new Worker(url));
    return workers.length;
  }, script);

  const call = (count: number, ...message) =>
    page.evaluate(
      async ([some, data]) => {
        const start = performance.now();
        const replies = await Promise.all(
          workers.slice(0, some).map(
            (worker) =>
              new Promise((resolve) => {
                worker.addEventListener('message', resolve, { once: true });
                worker.postMessage(data);
              }),
          ),
        );
        const failure = replies.find((reply) => reply.data.error);
        if (failure) throw new Error(failure.data.error);
        return { result: replies[0].data.result, seconds: (performance.now() - start) / 1000 };
      },
      [count, message],
    );
  return { cores, call };
}
