import { bundle } from '../../harness/bundle';

const RELAY = `onmessage = async ({ data: [name, ...args] }) => {
  try { postMessage({ result: await trials[name](...args) }); } catch (error) { postMessage({ error: error.stack }); }
};`;

/** A worker with trials.ts on each core. `call` runs one export on the first `count` of them at once. */
export async function startWorkers(extension) {
  const script = `${await bundle('test/bench/hashing/trials.ts', 'trials')};${RELAY}`;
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
