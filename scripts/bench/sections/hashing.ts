import { startWorkers } from '../hashing/workers';
import { figure, median, ratio, type Section } from '../section';

const REPEATS = 5;
const WORK = [
  ['Dice rounds', 'prepareGame', 'dice', 100_000],
  ['52-card shuffles', 'prepareGame', 'shuffle', 15_000],
  ['Chain links over bytes', 'prepareChain', 'bytes', 500_000],
  ['Chain links over hex text', 'prepareChain', 'text', 200_000],
] as const;

export default {
  title: `The whole audit against public verifiers' loops: items a second, median of ${REPEATS} runs on fresh seeds`,
  async run(extension) {
    const { cores, call } = await startWorkers(extension);
    const rows = [];
    for (const [work, prepare, name, count] of WORK) {
      const runs = [];
      // The first run only warms the compiler.
      for (let run = 0; run <= REPEATS; run++) {
        const baselines = (await call(1, prepare, name, count)).result;
        const one = count / (await call(1, 'auditPrepared')).result;
        if (run > 0) runs.push({ baselines, one, fastest: Math.max(...Object.values(baselines)) });
      }
      const row = {
        Work: work,
        Baselines: Object.keys(runs[0].baselines)
          .map((by) => `${by} ${figure(median(runs.map(({ baselines }) => baselines[by])))}`)
          .join(', '),
        'One thread': figure(median(runs.map(({ one }) => one))),
        Ratio: ratio(median(runs.map(({ one, fastest }) => one / fastest))),
      };
      // A chain cannot be split. For rounds, each core audits a series of its own, and the clock is the page's.
      if (prepare === 'prepareGame') {
        const rates = [];
        for (let run = 0; run <= REPEATS; run++) {
          await call(cores, prepare, name, count);
          rates.push((cores * count) / (await call(cores, 'auditPrepared')).seconds);
        }
        const all = median(rates.slice(1));
        row[`${cores} threads`] = figure(all);
        row['Ratio, all cores'] = ratio(all / median(runs.map(({ fastest }) => fastest)));
      }
      rows.push(row);
    }
    return rows;
  },
} satisfies Section;
