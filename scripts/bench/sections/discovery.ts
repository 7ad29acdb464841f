import { honestHands, randomHands } from '../../../test/rules/hands';
import { randomListResults, randomListSite } from '../../../test/rules/lists';
import { numberSite } from '../../../test/rules/numbers';
import { startWorkers } from '../hashing/workers';
import { figure, median, type Section } from '../section';

const SITES = 15;
/** Other sites on each run. */
let next = Date.now();

function randomNumbers(kind: string) {
  for (;;) {
    const site = numberSite(next++, { random: true, rounds: 96 });
    if (site.kind === kind) return site.samples;
  }
}

const WITH_A_RULE = {
  'A number': () => numberSite(next++, { rounds: 96 }).samples,
  'A whole deck': () => randomListSite(next++, { rounds: 4, game: 'deck' }).samples,
  'Any list': () => randomListSite(next++, { rounds: 16 }).samples,
  'Hands seen in part': () => honestHands(next++, { deals: 12 }).samples,
};

const WITH_NONE = {
  'Random dice': () => randomNumbers('10,000 results or more'),
  'Random roulette': () => randomNumbers('37 results'),
  'Random coins': () => randomNumbers('2 results'),
  'Random multipliers': () => randomNumbers('multiplier'),
  'Random decks': () => randomListResults(next++, { rounds: 16, game: 'deck' }),
  'Random mines': () => randomListResults(next++, { rounds: 16, game: 'mines' }),
  'Random hands': () => randomHands(next++, { deals: 12 }),
};

export default {
  title: 'The search for a rule, on one thread',
  async run(extension) {
    const { call } = await startWorkers(extension);
    const search = async (samples) => (await call(1, 'search', samples)).result;
    const rows = [];
    for (const [work, make] of Object.entries(WITH_A_RULE)) {
      const runs = [];
      for (let site = 0; site < SITES; site++) runs.push(await search(make()));
      const seconds = runs.filter(({ settled }) => settled).map((run) => run.seconds);
      rows.push({
        Rounds: work,
        Found: `${seconds.length} of ${SITES}`,
        Seconds: figure(median(seconds)),
        'At most': figure(Math.max(...runs.map((run) => run.seconds))),
        'Longest step, ms': figure(Math.max(...runs.map(({ longestStep }) => longestStep))),
      });
    }
    for (const [work, make] of Object.entries(WITH_NONE)) {
      const { settled, seconds, tried, atTwoSeconds, longestStep } = await search(make());
      if (settled) throw new Error(`${work} gave a rule.`);
      rows.push({
        Rounds: work,
        Seconds: figure(seconds),
        'Longest step, ms': figure(longestStep),
        'Candidates in 2 s': figure(atTwoSeconds),
        'In all': figure(tried),
      });
    }
    return rows;
  },
} satisfies Section;
