import { allSchemes } from '../../../core/schemes/registry';
import { startWorkers } from '../hashing/workers';
import { figure, ratio, type Section } from '../section';

const ORDINARY = 500;

export default {
  title: `The whole audit of each scheme on one thread, at ${figure(ORDINARY)} rounds and at ten times that`,
  async run(extension) {
    const { call } = await startWorkers(extension);
    async function seconds(id, count) {
      await call(1, 'prepareScheme', id, count);
      return Math.min((await call(1, 'auditPrepared')).result, (await call(1, 'auditPrepared')).result);
    }
    const rows = [];
    for (const { id } of allSchemes()) {
      const large = await seconds(id, 10 * ORDINARY);
      const small = await seconds(id, ORDINARY);
      rows.push({
        Scheme: id,
        'Rounds a second': figure((10 * ORDINARY) / large),
        'Time for ten times the rounds': ratio(large / small),
      });
    }
    return rows;
  },
} satisfies Section;
