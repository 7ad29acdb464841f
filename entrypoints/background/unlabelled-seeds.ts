import { adoptClientSeed, searchClientSeed } from '../../core/learn/unlabelled-client-seed';
import type { LooseString } from '../../core/model/reading';
import type { SiteState } from '../../core/model/site-state';
import { loadSeries } from '../../core/store/read';
import { readKnowledge } from '../../core/store/records';
import { afterJudging, judgeStale } from './judging';
import { Update } from './update';
import { inTurn } from './writer';

async function search(id: string, site: SiteState, strings: readonly LooseString[]): Promise<void> {
  const [series, { known }] = await Promise.all([loadSeries(id), readKnowledge(site.origin)]);
  const found = series && (await searchClientSeed({ ...series, known }, site, strings));
  if (!found) return;
  await inTurn(async (): Promise<void> => {
    const update = await Update.open(site.origin);
    await adoptClientSeed(update.transaction, id, found);
    await update.store();
  });
}

/** Tries unlabelled strings as the client seed of a series that has none. They stay in memory unless one is. */
export function findClientSeed(id: string, site: SiteState, strings: readonly LooseString[]): void {
  afterJudging(() => search(id, site, strings)).catch(console.error);
  judgeStale();
}
