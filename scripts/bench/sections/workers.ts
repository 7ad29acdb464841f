// What watching costs a page that keeps its workers and its storage busy.
import { figure, type Section } from '../section';

/** Each gives the milliseconds of the page's thread for one frame's work, over three seconds of frames. */
const WORK = {
  'Post a small object': `worker.postMessage({ type: 'step', frame, bodies: [1, 2, 3] })`,
  'Post 2,000 objects': 'worker.postMessage(bodies)',
  'Transfer 4 MB': 'const pixels = new ArrayBuffer(4e6); worker.postMessage({ pixels }, [pixels])',
  'Store a small state': `localStorage.setItem('game', JSON.stringify({ frame, phase: 'playing' }))`,
  'Store 100 kB of state': `localStorage.setItem('game', JSON.stringify({ frame, phase: 'playing', bodies }))`,
};

function timeFrames(page, work: string): Promise<number> {
  return page.evaluate(`(async () => {
    const worker = new Worker(URL.createObjectURL(new Blob([''])));
    const bodies = Array.from({ length: 2000 }, () => ({ x: Math.random(), y: Math.random() }));
    let total = 0;
    // The first second uses up the bursts.
    for (let frame = -60; frame < 180; frame++) {
      await new Promise((resolve) => setTimeout(resolve, 16));
      const start = performance.now();
      ${work};
      // Storage is read in a microtask.
      await null;
      if (frame >= 0) total += performance.now() - start;
    }
    worker.terminate();
    return total / 180;
  })()`);
}

export default {
  title: 'Workers and storage: milliseconds a frame in the page’s thread',
  async run(extension) {
    await extension.enable('https://watched.test');
    const times = [];
    for (const host of ['plain.test', 'watched.test']) {
      await extension.serve(host, () => '<title>Busy</title>');
      const page = await extension.open(`https://${host}`);
      const each = [];
      for (const work of Object.values(WORK)) each.push(await timeFrames(page, work));
      times.push(each);
      await page.close();
    }
    return Object.keys(WORK).map((name, index) => ({
      'Every frame': name,
      'Site off': figure(times[0][index]),
      'Site on': figure(times[1][index]),
    }));
  },
} satisfies Section;
