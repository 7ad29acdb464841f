import { allSchemes } from '../../../core/schemes/registry';
import { startWorkers } from '../hashing/workers';
import { figure, ratio, type Section } from '../section';

const PROBE_ROUNDS = 20;
const SECONDS_EACH = 0.1;
const MOST_ROUNDS = 20_000;

export default {
  title: 'The whole audit of each scheme on one thread. Growth: one long series against ten of a tenth of its length',
  async run(extension) {
    const { call } = await startWorkers(extension);
    async function seconds(id, count, length) {
      await call(1, 'prepareScheme', id, count, length);
      return Math.min((await call(1, 'auditPrepared')).result, (await call(1, 'auditPrepared')).result);
    }
    // Warms the compiler, so that the first scheme is not sized by a cold probe.
    await seconds('suited/shuffle-v2', 5000, 500);
    const rows = [];
    for (const { id, usesNonce, commitment } of allSchemes()) {
      const probe = await seconds(id, PROBE_ROUNDS, PROBE_ROUNDS);
      const count = Math.min(MOST_ROUNDS, 100 * Math.ceil((PROBE_ROUNDS * SECONDS_EACH) / probe / 100));
      const long = await seconds(id, count, count);
      const growth = usesNonce && !commitment.chained ? ratio(long / (await seconds(id, count, count / 10))) : '';
      rows.push({ Scheme: id, Rounds: figure(count), 'Rounds a second': figure(count / long), Growth: growth });
    }
    return rows;
  },
} satisfies Section;
