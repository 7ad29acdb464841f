import type { Transaction } from '../../core/assemble/transaction';
import type { Stamp } from '../../core/model/events';
import type { SeriesState } from '../../core/model/site-state';
import { readRecord } from '../../core/store/records';
import { NO_SUCH_GAME } from '../../core/ui/sentences/background';
import { settled } from './judging';
import { Update } from './update';
import { inTurn } from './writer';

/** Adds to one stored series, and waits until it has been judged again. */
export async function amend<T>(
  id: string,
  change: (transaction: Transaction, state: SeriesState, stamp: Stamp) => T | Promise<T>,
): Promise<T> {
  const result = await inTurn(async (): Promise<T> => {
    const update = await Update.open((await readRecord(id))?.origin ?? '');
    const { transaction } = update;
    const state = await transaction.get(id);
    if (!state) throw new Error(NO_SUCH_GAME);
    const changed = await change(transaction, state, { seq: ++transaction.site.seq, time: Date.now() });
    await update.store();
    return changed;
  });
  await settled();
  return result;
}
