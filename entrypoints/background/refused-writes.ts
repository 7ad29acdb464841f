import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { isPair } from '../../core/assemble/series-state';
import type { Transaction } from '../../core/assemble/transaction';
import type { Visit } from '../../core/model/site-state';
import { readVisit } from '../../core/store/records';

const KEY = 'refusedBatches';
const MOST_KEPT = 200;

/** A batch that the store refused. Its page sends it again, unless the page has gone. */
const Refused = z.object({ origin: z.string(), visit: z.string(), tab: z.number(), batch: z.number() });
type Refused = z.infer<typeof Refused>;

let held: Refused[] | undefined;

// A full disk refuses the one and a restart empties the other, so the list goes to both.
const areas = (): (typeof browser.storage.local | typeof browser.storage.session)[] => [
  browser.storage.session,
  browser.storage.local,
];

async function read(): Promise<Refused[]> {
  held ??=
    (await Promise.all(areas().map((area) => area.get(KEY))))
      .map((stored) => z.array(Refused).safeParse(stored[KEY]).data)
      .find(Boolean) ?? [];
  return held;
}

async function keep(list: Refused[]): Promise<void> {
  if (list.length === held?.length) return;
  held = list;
  await Promise.allSettled(areas().map((area) => (list.length > 0 ? area.set({ [KEY]: list }) : area.remove(KEY))));
}

export async function noteRefusedWrite(refused: Refused): Promise<void> {
  const list = await read();
  if (list.length < MOST_KEPT && !list.some(({ visit, batch }) => visit === refused.visit && batch === refused.batch))
    await keep([...list, refused]);
}

export async function forgetRefusedWrites(origin: string): Promise<void> {
  await keep((await read()).filter((refused) => refused.origin !== origin));
}

/**
 * Takes the pass from the games that a refused batch may have been about, once it is too late for that batch: its tab
 * has another page, or a seed has come.
 */
export async function markLostWrites(transaction: Transaction, visit: Visit, hasSeed: boolean): Promise<void> {
  const { site } = transaction;
  for (const refused of (await read()).filter((each) => each.origin === site.origin && each.visit !== visit.id)) {
    const stored = await readVisit(refused.visit);
    const isStored = stored !== undefined && (refused.batch < stored.batches || stored.ahead.includes(refused.batch));
    if (!isStored && !hasSeed && refused.tab !== visit.tab) continue;
    const states = await Promise.all(site.inPlay.map(({ id }) => transaction.get(id)));
    const exposed = states.filter(
      (state, at) => state && !state.status.overflow && (site.inPlay[at]?.tab === refused.tab || isPair(state)),
    );
    for (const state of isStored ? [] : new Set(exposed))
      if (state) transaction.record(state, { kind: 'status', seq: ++site.seq, time: Date.now(), overflow: true });
    transaction.afterStoring.push(async () => keep((await read()).filter((each) => each !== refused)));
  }
}
