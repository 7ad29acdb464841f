import type { Head, Stamp } from '../../core/model/ledger';
import { readRecord } from '../../core/store/records';
import { NO_SUCH_GAME } from '../../core/ui/sentences/background';
import type { Docket } from '../../core/witness/docket';
import { Sitting } from './sitting';
import { inTurn } from './writer';

/** Adds to one stored series, and audits it again. */
export function amend<T>(id: string, change: (docket: Docket, head: Head, stamp: Stamp) => T | Promise<T>): Promise<T> {
  return inTurn(async (): Promise<T> => {
    const sitting = await Sitting.open((await readRecord(id))?.origin ?? '');
    const { docket } = sitting;
    const head = await docket.head(id);
    if (!head) throw new Error(NO_SUCH_GAME);
    const result = await change(docket, head, { seq: ++docket.site.seq, time: Date.now() });
    await sitting.store();
    return result;
  });
}
