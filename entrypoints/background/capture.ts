import type { Browser } from 'wxt/browser';
import { emptyVisit, type Head, type Visit } from '../../core/model/ledger';
import { type CaptureMessage, type CaptureReply, parseReading } from '../../core/model/messages';
import type { Reading } from '../../core/model/reading';
import { isEnabled } from '../../core/store/hosts';
import { readVisit } from '../../core/store/records';
import { Hearing } from '../../core/witness/hearing';
import { witness } from '../../core/witness/witness';
import { Sitting } from './sitting';
import { noteSeries } from './tabs';
import { claimTimeStamps } from './time-stamps';
import { inTurn, reportFault } from './writer';

type Batch = Omit<CaptureMessage, 'readings'> & { readings: unknown[] };

type Sender = Pick<Browser.runtime.MessageSender, 'origin' | 'url'> & { tab?: Partial<Browser.tabs.Tab> };

/** Where a reading came from, in the browser's words. */
export interface Source {
  origin: string;
  tab: number;
  url: string | undefined;
  /** The origin of the tab's page, where the browser tells it. */
  top: string | undefined;
}

export function sourceOf(
  origin: string,
  tab: number,
  frameUrl: string | undefined,
  tabUrl: string | undefined,
): Source {
  const page = URL.parse(frameUrl ?? '');
  const url = page?.origin === origin ? origin + page.pathname : undefined;
  return { origin, tab, url, top: URL.parse(tabUrl ?? '')?.origin };
}

/** Whether this batch is news. If so, the visit now counts it. */
function admit(visit: Visit, batch: number): boolean {
  if (batch < visit.batches || visit.ahead.includes(batch)) return false;
  visit.ahead.push(batch);
  while (visit.ahead.includes(visit.batches)) visit.batches++;
  visit.ahead = visit.ahead.filter((other) => other > visit.batches);
  return true;
}

/** Witnesses the readings and stores what they add. Says whether the loose strings are wanted again. */
export async function hear(
  sitting: Sitting,
  visit: Visit,
  readings: Reading[],
  source: Source,
  via?: 'user',
): Promise<boolean> {
  const concerned = new Set<Head>();
  let recall = false;
  for (const reading of readings) {
    const hearing = new Hearing(sitting.docket, visit, reading, source.url, via);
    await witness(hearing).catch((error: unknown): Promise<void> => {
      // A failed read of the store is worth a retry. Any other fault would only come again, and block the page for good.
      if (error instanceof DOMException) throw error;
      console.error(error);
      return witness(new Hearing(sitting.docket, visit, { ...UNREAD, time: reading.time }, source.url));
    });
    if (hearing.visit.revealed?.seq === hearing.stamp.seq) await sitting.learn();
    for (const head of hearing.concerned) concerned.add(head);
    recall ||= hearing.recall;
  }
  const stamp = await claimTimeStamps(sitting.docket, [...concerned]);
  await sitting.store(visit);
  stamp();
  await noteSeries(
    source,
    [...concerned].map(({ header }) => header.id),
  );
  return recall;
}

/** A reading that cannot be parsed still leaves its mark: the games in play cannot pass. */
const UNREAD: Omit<Reading, 'time'> = {
  tick: 0,
  direction: 'received',
  statements: [],
  overflow: true,
  recalled: true,
};

async function storeBatch({ document, batch, readings }: Batch, source: Source): Promise<CaptureReply> {
  const id = `${source.origin} ${document}`;
  const [sitting, held] = await Promise.all([Sitting.open(source.origin), readVisit(id)]);
  const { site } = sitting.docket;
  const visit = held ?? emptyVisit(id, source.tab, site.seq, Date.now());
  visit.time = Date.now();
  const parsed = readings.map((value) => parseReading(value) ?? { ...UNREAD, time: Date.now() });
  const recall = admit(visit, batch) && (await hear(sitting, visit, parsed, source));
  return { status: 'stored', places: site.places, ...(recall && { recall }) };
}

export function receiveBatch(message: Batch, sender: Sender): Promise<CaptureReply> {
  // The turn is taken before anything is awaited, so that batches are stamped in the order that they came.
  return inTurn(async (): Promise<CaptureReply> => {
    const { origin, tab, url } = sender;
    // A tab goes on sending after its site is switched off.
    if (origin === undefined || tab?.id === undefined || tab.incognito || !(await isEnabled(origin)))
      return { status: 'disabled' };
    try {
      return await storeBatch(message, sourceOf(origin, tab.id, url, tab.url));
    } catch (error) {
      await reportFault(error);
      return { status: 'retry' };
    }
  });
}
